"""Routes for walks, pencil marks, and the check after each step.

Each lies under a game's address, or a shared board's. As a first move does, a walk or a mark makes
a shared board the visitor's own game.
"""

from collections.abc import Callable, Mapping
from functools import wraps

from flask import Blueprint, redirect, request
from werkzeug.wrappers import Response

from webapp.engine import actions, links
from webapp.engine.errors import BadLink
from webapp.engine.grid import Cell, index_of
from webapp.engine.text import quoted, tidy
from webapp.errors import Refusal, WrongTime
from webapp.games import moves, new_games
from webapp.games.game import Game, load_game
from webapp.sentences import msg
from webapp.web.boards.drawing import cell_id, changed_cells
from webapp.web.forms import request_key
from webapp.web.games.links import bad_link
from webapp.web.games.patches import first_move_answer, moved_answer
from webapp.web.games.presenter import game_json, game_page, own_url, started
from webapp.web.responses import accepted, json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("controls", __name__)
blueprint.register_error_handler(BadLink, bad_link)

Route = Callable[[str, str], Response]
"""Takes a game's id and a board's code, one of which is empty."""


def _route(method: str, name: str) -> Callable[[Route], None]:
    """Serves it under both kinds of address, and shows a refusal beside the board."""

    def register(route: Route) -> None:
        @wraps(route)
        def view(game_id: str = "", code: str = "") -> Response:
            try:
                return route(game_id, code)
            except (Refusal, WrongTime) as error:
                if wants_json():
                    raise
                return game_page(_look_at(game_id, code), error)

        for address in ("/games/<token:game_id>", "/b/<code>"):
            blueprint.add_url_rule(f"{address}/{name}", view_func=view, methods=[method])

    return register


@_route("GET", "walk")
def plan_walk(game_id: str, code: str) -> Response:
    game, goal = _look_at(game_id, code), request.args.get("cell")
    if wants_json():
        # Even "no way there" tells of the board, which a paused round hides.
        if closed := game.policy.why_no_moves():
            raise closed
        plan = actions.plan_walk(game.play, goal or "", checking=asks_for_checks(request.args))
        answer = {"route": plan.route, "cost": len(plan.moves), "message": plan.message}
        return json_response({"turn": game.play.turn, **answer})
    if goal is None:
        # A refused walk leaves this address in the bar.
        return redirect(own_url(game))
    x, y = actions.cell_on_board(game.play, goal)
    return redirect(f"{own_url(game)}?at={x},{y}#{cell_id(x, y)}")


@_route("POST", "walk")
def walk(game_id: str, code: str) -> Response:
    player, form, key = current_player(), request.form, request_key(request.form)
    action = actions.walk(form.get("cell", ""), checking=asks_for_checks(form))
    if code:
        dealt = new_games.deal(player, links.decode(code))
        return first_move_answer(moves.start_with(player, dealt, lambda _: action, key))
    turn = form.get("turn", "")
    return moved_answer(moves.move(player, game_id, lambda _: action, turn=turn, key=key))


@_route("POST", "pencil")
def pencil(game_id: str, code: str) -> Response:
    player, form = current_player(), request.form
    place, mark = form.get("cell", ""), form.get("mark", "")
    if code:
        dealt = new_games.deal(player, links.decode(code))
        game = moves.start_with_pencil(player, dealt, place, mark, request_key(form))
    else:
        game = moves.pencil(player, game_id, place, mark, turn=form.get("turn", ""))
    cell = actions.cell_on_board(game.play, place)
    if not wants_json():
        return redirect(f"{own_url(game)}#{cell_id(*cell)}", 303)
    if "patch" in form:
        return json_response(_redrawn(game, cell) | {"url": own_url(game)})
    return started(game) if code else json_response(game_json(game))


@_route("POST", "checking")
def set_checking(game_id: str, code: str) -> Response:
    wanted = asks_for_checks(request.form)
    page = own_url(_look_at(game_id, code))
    moves.set_checks_after_steps(current_player(), wanted)
    return accepted(page, {"check": wanted})


@blueprint.get("/games/<token:game_id>/<any(pencil, checking):name>")
@blueprint.get("/b/<code>/<any(pencil, checking):name>")
def back_to_page(name: str, game_id: str = "", code: str = "") -> Response:
    """A refusal leaves this address in the bar."""
    return redirect(own_url(_look_at(game_id, code)))


def asks_for_checks(fields: Mapping[str, str]) -> bool:
    """Only a request's own field counts. The player's preference just fills it in on a page."""
    check = tidy(fields.get("check", "")) or "off"
    if check not in ("on", "off"):
        raise Refusal(msg("For check, give on or off, not {text}.", text=quoted(check)))
    return check == "on"


def _look_at(game_id: str, code: str) -> Game:
    player = current_player()
    return new_games.preview(player, links.decode(code)) if code else load_game(player, game_id)


def _redrawn(game: Game, cell: Cell) -> dict[str, object]:
    """For the page script, which may be asking again and so cannot be told only what changed."""
    mark = dict(game.pencil).get(index_of(cell, game.view.width))
    return {
        "html": changed_cells(game.name, None, game.pencilled_view)[cell_id(*cell)],
        "message": actions.controls_of(game.play).describe_pencil(cell, mark),
    }
