"""Routes that give help during a game: hints and odds. Either marks the game as assisted."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, redirect, request, url_for
from werkzeug.exceptions import Conflict
from werkzeug.wrappers import Response

from webapp.coach.protocol import Hint
from webapp.engine import links
from webapp.engine.errors import BadLink
from webapp.engine.text import quoted, tidy, whole_number
from webapp.errors import Refusal
from webapp.store import games
from webapp.web import rates
from webapp.web.board import cell_id
from webapp.web.coaching.answers import hint_for, odds_for
from webapp.web.coaching.marks import LOOK, MOVE, STEPS, hint_marks
from webapp.web.coaching.overlay import coached_page
from webapp.web.coaching.prose import advice
from webapp.web.links import bad_link
from webapp.web.playing import add_game, request_key
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session, site
from webapp.web.sitting import Sitting, load_game, lock_game

blueprint = Blueprint("assist", __name__)
blueprint.register_error_handler(BadLink, bad_link)
blueprint.add_app_template_filter(advice)


@blueprint.post("/games/<token:game_id>/<any(hint, odds):kind>")
def in_game(game_id: str, kind: str) -> Response:
    return _help(load_game(game_id), kind)


@blueprint.post("/b/<code>/<any(hint, odds):kind>")
def on_shared_board(code: str, kind: str) -> Response:
    """Like a first move, this makes the board the visitor's own game."""
    board = links.decode(code)
    rates.spend_a_game()
    return _help(Sitting(site().solvers.begin(board)), kind)


@blueprint.get("/games/<token:game_id>/<any(hint, odds):kind>")
def back_to_game(game_id: str, kind: str) -> Response:
    """A refusal leaves this address in the bar."""
    return redirect(url_for("games.show", game_id=game_id))


@blueprint.get("/b/<code>/<any(hint, odds):kind>")
def back_to_shared_board(code: str, kind: str) -> Response:
    return redirect(url_for("links.show", code=code))


def _help(sitting: Sitting, kind: str) -> Response:
    give: Callable[[Sitting], Response] = _give_hint if kind == "hint" else _switch_odds
    try:
        return give(sitting)
    except (Refusal, Conflict) as error:
        if wants_json():
            raise
        if isinstance(error, Conflict):
            return coached_page(sitting, 409, coach_error=error.description)
        return coached_page(sitting, 422, coach_error=str(error))


def _give_hint(sitting: Sitting) -> Response:
    _check_allowed(sitting)
    turn, step = sitting.play.turn, _asked_step(sitting)
    hint = hint_for(sitting.play.board.game, sitting.view)
    game_id = _mark_assisted(sitting)
    if wants_json():
        return json_response({"id": game_id, "turn": turn, **_hint_json(hint)})
    return _to_game(game_id, _hinted_link(hint, step), hint=step, turn=turn)


def _switch_odds(sitting: Sitting) -> Response:
    show, odds = tidy(request.form.get("show", "")) or "on", None
    if show not in ("on", "off"):
        raise Refusal(f"For show, give on or off, not {quoted(show)}.")
    if show == "on":
        _check_allowed(sitting)
        odds = odds_for(sitting.play.board.game, sitting.view)
        game_id = _mark_assisted(sitting, shows_odds=True)
    else:
        game_id = _hide_odds(sitting)
    if wants_json():
        return json_response({"id": game_id, "turn": sitting.play.turn, "odds": odds})
    return _to_game(game_id, "coach")


def _check_allowed(sitting: Sitting) -> None:
    sitting.check_round_is_open()
    if not sitting.takes_moves:
        raise Conflict("This game is over, so there are no hints or odds to give.")
    if not sitting.allows_hints:
        raise Conflict("Your teacher has switched off hints and odds for this round.")


def _asked_step(sitting: Sitting) -> int:
    """A later step of a hint for some other turn starts again from the first."""
    text, seen = request.form.get("step", "").strip() or str(LOOK), request.form.get("turn", "")
    step = whole_number(text)
    if step is None or step not in STEPS:
        raise Refusal(f"A hint has steps 1, 2 and 3, and no step {quoted(text)}.")
    return step if whole_number(seen) in (None, sitting.play.turn) else LOOK


def _mark_assisted(seen: Sitting, **more: Any) -> str:
    with session.write() as tx:
        if seen.record is None:
            key = request_key(request.form)
            record = add_game(tx, seen.play, key).record
        else:
            # The coach thought with no lock held, so the game or its round may have changed.
            now = lock_game(tx, seen.record.id)
            _check_allowed(now)
            record = now.record
        assert record is not None
        changed = record._replace(assisted=True, **more)
        if changed != record:
            games.save(tx, changed)
    return record.id


def _hide_odds(seen: Sitting) -> str:
    if seen.record is None:
        raise Refusal("A shared board shows no odds, so there are none to switch off.")
    with session.write() as tx:
        record = lock_game(tx, seen.record.id).record
        if record and record.shows_odds and record.status == "playing":
            games.save(tx, record._replace(shows_odds=False))
    return seen.record.id


def _hinted_link(hint: Hint, step: int) -> str:
    """The id of a cell amid this step's marks, for the page to open on."""
    cells = [hint.target] if step == MOVE and hint.target else sorted(hint_marks(hint, step))
    # "look" names nothing, so the board's autofocus acts. No fragment would keep the form's #coach.
    return cell_id(*cells[len(cells) // 2]) if cells else "look"


def _to_game(game_id: str, anchor: str, **query: Any) -> Response:
    return redirect(url_for("games.show", game_id=game_id, _anchor=anchor, **query), 303)


def _hint_json(hint: Hint) -> dict[str, Any]:
    return {
        "move": str(hint.move),
        "risk": hint.risk,
        "look": hint.look,
        "reason": hint.reason,
        "action": hint.action,
        "technique": hint.technique,
        "clues": hint.clues,
        "hazards": hint.hazards,
        "target": hint.target,
        "risks": dict(hint.risks),
    }
