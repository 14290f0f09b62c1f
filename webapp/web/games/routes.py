"""Routes to start, see and play a game."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.challenges import service as challenge_service
from webapp.engine import actions, links
from webapp.engine.errors import BadLink, BadSave, NoFairBoard
from webapp.engine.text import read_number
from webapp.errors import Missing, Refusal, WrongTime
from webapp.games import chains, moves, new_games
from webapp.games.game import load_game
from webapp.infra.turns import wait_for_turn
from webapp.web.errors import error_json
from webapp.web.forms import board_in, request_key
from webapp.web.games import controls
from webapp.web.games.patches import first_move_answer, moved_answer
from webapp.web.games.presenter import game_json, game_page, started
from webapp.web.guards import TokenConverter
from webapp.web.home import home_page
from webapp.web.responses import json_response, redirect_gets, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("games", __name__)
blueprint.register_blueprint(controls.blueprint)
redirect_gets(blueprint, "/games", to="home.show")
redirect_gets(blueprint, "/games/<token:game_id>/moves", to="games.show")


@blueprint.post("/games")
def start() -> Response:
    player, form, dealt = current_player(), request.form, None
    try:
        dealt = new_games.deal(player, board_in(form))
        if "move" in form:
            moved = moves.start_with(player, dealt, _action_in(form), request_key(form))
            return first_move_answer(moved)
        seen = read_number("turn", form["turn"]) if form.get("turn", "").strip() else None
        replaces = form.get("replaces", "").strip()
        replaces = replaces if re.fullmatch(TokenConverter.regex, replaces) else ""
        game = new_games.start(player, dealt, request_key(form), replaces=replaces, turn=seen)
        # The page script is spared the round trip of a redirect.
        return game_page(game) if "patch" in form else started(game)
    except Refusal as refusal:
        if wants_json() or isinstance(refusal, BadSave):
            raise
        if isinstance(refusal, BadLink) and (token := _challenge_pasted()):
            return redirect(url_for("challenges.show", token=token), 303)
        return game_page(dealt, refusal) if dealt and "code" in form else home_page(refusal)


def _challenge_pasted() -> str | None:
    """The token of a challenge on this site, whose link was given as a board's."""
    pasted = request.form.get("code", "").strip() or request.form.get("layout", "")
    if token := links.challenge_token(pasted):
        with suppress(Missing):
            return challenge_service.find_visit(current_player(), token).challenge.id
    return None


@blueprint.get("/games/<token:game_id>")
def show(game_id: str) -> Response:
    game = load_game(current_player(), game_id)
    if crowd := game.policy.key:
        wait_for_turn(crowd)
    return json_response(game_json(game)) if wants_json() else game_page(game)


@blueprint.post("/games/<token:game_id>/moves")
def move(game_id: str) -> Response:
    player, form = current_player(), request.form
    try:
        if "chain" in form:
            # With one thread, the post that it would wait for could never be served.
            may_wait = bool(request.environ.get("wsgi.multithread"))
            moved = chains.move(
                player, game_id, _action_in(form), _post_in(form), may_wait=may_wait
            )
        else:
            turn, key = form.get("turn", ""), request_key(form)
            moved = moves.move(player, game_id, _action_in(form), turn=turn, key=key)
    except chains.TooEarly:
        return json_response({"early": True})
    except (Refusal, WrongTime) as error:
        if "patch" in form and isinstance(error, NoFairBoard):
            return json_response(error_json(error) | {"offer_classic": True}, 422)
        if wants_json():
            raise
        return game_page(load_game(player, game_id), error)
    return moved_answer(moved)


def _action_in(form: Mapping[str, str]) -> actions.Dealing:
    checking = controls.asks_for_checks(form)
    if "tap" in form:
        return lambda _deal: actions.step_to(form["tap"], checking=checking)
    return partial(actions.move, form.get("move", ""), checking=checking)


def _post_in(form: Mapping[str, str]) -> chains.Post:
    place, turn = (read_number(name, form.get(name, "")) for name in ("place", "turn"))
    return chains.Post(request_key({"key": form["chain"]}) or "", place, turn)
