"""The coach's part of a game's page."""

from typing import Any

from flask import request

from webapp import games
from webapp.engine.text import whole_number
from webapp.games import Game
from webapp.web.board import Marks
from webapp.web.marks import HINT_STEPS, hint_marks, layered, odds_marks
from webapp.web.sessions import current_player


def coaching_of(game: Game) -> tuple[Marks, dict[str, Any]]:
    """The marks and the panel's values, for whatever help the player has asked for."""
    step, turn = (whole_number(request.args.get(name, "")) for name in ("hint", "turn"))
    with_hint = step in HINT_STEPS and turn == game.play.turn
    hint, odds, problem = games.help_on_page(current_player(), game, with_hint=with_hint)
    of_hint = hint_marks(hint, step) if hint and step else {}
    of_odds, unmarked_risk = odds_marks(odds) if odds else ({}, None)
    allows_hints = not game.why_no_hints()
    return layered(of_odds, of_hint), {
        "allows_hints": allows_hints,
        "shows_odds": allows_hints and bool(game.row and game.row.shows_odds),
        "hint": hint,
        "hint_step": step,
        "unmarked_hint": bool(hint and not of_hint),
        "unmarked_risk": unmarked_risk,
        "coach_error": problem,
    }
