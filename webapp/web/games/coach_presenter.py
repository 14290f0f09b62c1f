"""The coach's part of a game's page."""

from typing import Any

from flask import request

from webapp import games
from webapp.coach.protocol import Hint, Technique
from webapp.engine.text import whole_number
from webapp.games import Game
from webapp.sentences import msg
from webapp.web.board import Marks
from webapp.web.marks import HINT_STEPS, hint_marks, layered, odds_marks
from webapp.web.pointing import Explanation, Part, explain
from webapp.web.sessions import current_player

_WHY = {
    None: msg("Why."),
    Technique.ONE_NUMBER: msg("Why: one number."),
    Technique.TWO_NUMBERS: msg("Why: two overlapping numbers."),
    Technique.TOTAL_COUNT: msg("Why: the total count."),
    Technique.CASES: msg("Why: trying the cases."),
}


def coaching_of(game: Game) -> tuple[Marks, dict[str, Any]]:
    """The marks and the panel's values, for whatever help the player has asked for."""
    step, turn = (whole_number(request.args.get(name, "")) for name in ("hint", "turn"))
    with_hint = step in HINT_STEPS and turn == game.play.turn
    hint, odds, problem = games.help_on_page(current_player(), game, with_hint=with_hint)
    of_odds, unmarked_risk = odds_marks(odds) if odds else ({}, None)
    told = _explained(game, hint, step, of_odds) if hint and step else None
    allows_hints = not game.why_no_hints()
    return told.marks if told else of_odds, {
        "allows_hints": allows_hints,
        "shows_odds": allows_hints and bool(game.row and game.row.shows_odds),
        "hint": hint,
        "hint_step": step,
        "hint_told": told,
        "unmarked_hint": bool(hint and step and not hint_marks(hint, step)),
        "unmarked_risk": unmarked_risk,
        "coach_error": problem,
    }


def _explained(game: Game, hint: Hint, step: int, under: Marks) -> Explanation:
    """The stages asked for so far. Letters go by the order of the words, so none ever changes."""
    stages = (
        Part(msg("Where to look."), hint.look),
        Part(_WHY[hint.technique], hint.reason),
        Part(msg("The move."), hint.action),
    )
    marks = layered(under, hint_marks(hint, step))
    return explain(game.name, game.view, *stages[:step], marks=marks, open_at_last_part=True)
