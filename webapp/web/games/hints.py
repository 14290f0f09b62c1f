"""Routes that give help during a game: hints and odds."""

from typing import Any

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.coach.protocol import Hint
from webapp.engine import links
from webapp.engine.errors import BadLink
from webapp.engine.text import quoted, tidy, whole_number
from webapp.errors import Refusal, WrongTime
from webapp.games import hints, new_games
from webapp.games.game import Game, load_game
from webapp.sentences import msg
from webapp.web.boards.drawing import cell_id
from webapp.web.boards.marks import HINT_STEPS, LOOK
from webapp.web.forms import request_key
from webapp.web.games.links import bad_link
from webapp.web.games.presenter import game_page, hinted_cells
from webapp.web.responses import Json, json_response, redirect_gets, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("hints", __name__)
blueprint.register_error_handler(BadLink, bad_link)
redirect_gets(blueprint, "/games/<token:game_id>/<any(hint, odds):kind>", to="games.show")
redirect_gets(blueprint, "/b/<code>/<any(hint, odds):kind>", to="links.show")

_SENT_AS_THEY_ARE = (
    "risk",
    "look",
    "reason",
    "action",
    "technique",
    "lesson",
    "clues",
    "hazards",
    "target",
)


@blueprint.post("/games/<token:game_id>/<any(hint, odds):kind>")
def in_game(game_id: str, kind: str) -> Response:
    return _help(load_game(current_player(), game_id), kind)


@blueprint.post("/b/<code>/<any(hint, odds):kind>")
def on_shared_board(code: str, kind: str) -> Response:
    """Like a first move, this makes the board the visitor's own game."""
    return _help(new_games.deal(current_player(), links.decode(code)), kind)


def _help(game: Game, kind: str) -> Response:
    try:
        return _hint(game) if kind == "hint" else _odds(game)
    except (Refusal, WrongTime) as error:
        if wants_json():
            raise
        return game_page(game, error, from_coach=True)


def _hint(game: Game) -> Response:
    turn, step = game.play.turn, _asked_step(game)
    game_id, hint = hints.give_hint(current_player(), game, request_key(request.form))
    if wants_json():
        return json_response({"id": game_id, "turn": turn, **_hint_json(hint)})
    return _to_game(game_id, _hinted_link(hint, step), hint=step, turn=turn)


def _odds(game: Game) -> Response:
    show, odds = tidy(request.form.get("show", "")) or "on", None
    if show == "on":
        game_id, odds = hints.show_odds(current_player(), game, request_key(request.form))
    elif show == "off":
        game_id = hints.hide_odds(current_player(), game)
    else:
        raise Refusal(msg("For show, give on or off, not {text}.", text=quoted(show)))
    if wants_json():
        return json_response({"id": game_id, "turn": game.play.turn, "odds": odds})
    return _to_game(game_id, "coach")


def _asked_step(game: Game) -> int:
    """A later step of a hint for some other turn starts again from the first."""
    text, seen = request.form.get("step", "").strip() or str(LOOK), request.form.get("turn", "")
    step = whole_number(text)
    if step is None or step not in HINT_STEPS:
        raise Refusal(msg("A hint has steps 1, 2 and 3, and no step {text}.", text=quoted(text)))
    return step if whole_number(seen) in (None, game.play.turn) else LOOK


def _hinted_link(hint: Hint, step: int) -> str:
    """The id of a marked cell for the page to open on."""
    cells = hinted_cells(hint, step)
    # "look" names nothing, so the board's autofocus acts. No fragment would keep the form's #coach.
    return cell_id(*cells[0]) if cells else "look"


def _to_game(game_id: str, anchor: str, **query: Any) -> Response:
    return redirect(url_for("games.show", game_id=game_id, _anchor=anchor, **query), 303)


def _hint_json(hint: Hint) -> Json:
    fields = {name: getattr(hint, name) for name in _SENT_AS_THEY_ARE}
    return {"move": str(hint.move), **fields, "risks": dict(hint.risks)}
