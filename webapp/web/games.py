"""Routes to start, see and play a game."""

import secrets

from flask import Blueprint, redirect, request, url_for
from werkzeug.exceptions import Conflict
from werkzeug.wrappers import Response

from webapp.engine.board import SEED_BYTES
from webapp.engine.errors import BadSave, NoFairBoard
from webapp.engine.fields import read_board
from webapp.engine.playthrough import advance, read_move
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.web import rates
from webapp.web.coaching.overlay import coached_page
from webapp.web.pages import home_page
from webapp.web.playing import make_move, request_key, start_game
from webapp.web.responses import json_response, wants_json
from webapp.web.showing import game_json, patch_json, started
from webapp.web.site import site
from webapp.web.sitting import Sitting, load_game

blueprint = Blueprint("games", __name__)


@blueprint.post("/games")
def start() -> Response:
    form, solvers = request.form, site().solvers
    rates.spend_a_game()
    play = None
    try:
        board = read_board(form, secrets.token_bytes(SEED_BYTES))
        play = solvers.begin(board)
        if "move" in form:
            play = advance(play, read_move(play, form["move"]), clock.now(), solvers.layout)
    except Refusal as refusal:
        if wants_json():
            raise
        if play and "code" in form:
            return _refused(Sitting(play), str(refusal), 422)
        return home_page(422, error=str(refusal), offer_classic=isinstance(refusal, NoFairBoard))
    return started(start_game(play, request_key(form)))


@blueprint.get("/games")
def back_from_start() -> Response:
    """A refused start leaves this address in the bar."""
    return redirect(url_for("pages.home"))


@blueprint.get("/games/<token:game_id>")
def show(game_id: str) -> Response:
    sitting = load_game(game_id)
    return json_response(game_json(sitting)) if wants_json() else coached_page(sitting)


@blueprint.post("/games/<token:game_id>/moves")
def move(game_id: str) -> Response:
    form = request.form
    try:
        moved = make_move(game_id, form)
    except (Refusal, Conflict) as error:
        if "patch" in form and isinstance(error, NoFairBoard):
            return json_response({"error": str(error), "offer_classic": True}, 422)
        if wants_json() or isinstance(error, BadSave):
            raise
        if isinstance(error, Conflict):
            return _refused(load_game(game_id), error.description or "", 409)
        unfair = isinstance(error, NoFairBoard)
        return _refused(load_game(game_id), str(error), 422, offer_classic=unfair)
    if not wants_json():
        return redirect(url_for(".show", game_id=game_id), 303)
    return json_response(patch_json(moved) if "patch" in form else game_json(moved.after))


@blueprint.get("/games/<token:game_id>/moves")
def back_from_move(game_id: str) -> Response:
    """A refused move leaves this address in the bar."""
    return redirect(url_for(".show", game_id=game_id))


def _refused(sitting: Sitting, error: str, status: int, *, offer_classic: bool = False) -> Response:
    typed = request.form.get("move", "")
    return coached_page(sitting, status, error=error, typed=typed, offer_classic=offer_classic)
