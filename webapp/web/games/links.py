"""Routes for shared boards. Looking at one stores nothing."""

from flask import Blueprint
from werkzeug.wrappers import Response

from webapp.engine import links
from webapp.engine.board import Drawn
from webapp.engine.errors import BadLink
from webapp.errors import Missing
from webapp.games import new_games
from webapp.sentences import msg
from webapp.web.errors import error_response
from webapp.web.games.presenter import game_json, game_page
from webapp.web.responses import attachment, json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("links", __name__)


@blueprint.get("/b/", defaults={"code": ""})
@blueprint.get("/b/<path:code>")
def show(code: str) -> Response:
    game = new_games.preview(current_player(), links.decode(code))
    return json_response(game_json(game)) if wants_json() else game_page(game)


@blueprint.get("/b/<code>/layout.txt")
def download(code: str) -> Response:
    board = links.decode(code)
    if not isinstance(board, Drawn):
        dealt = msg("Only a drawn board has a layout to download. Share this one by its link.")
        raise Missing(dealt, code="no_such_page")
    return attachment(f"{board.game}-layout.txt", board.layout.text + "\n", "text/plain")


@blueprint.errorhandler(BadLink)
def bad_link(error: BadLink) -> Response:
    return error_response(error, 404, "games/bad_link.html")
