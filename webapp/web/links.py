"""Routes for shared boards. Looking at one stores nothing."""

from flask import Blueprint, Response, abort

from webapp.engine import links
from webapp.engine.board import Drawn
from webapp.engine.errors import BadLink
from webapp.web.errors import error_response
from webapp.web.responses import json_response, wants_json
from webapp.web.showing import game_json, game_page
from webapp.web.site import site
from webapp.web.sitting import Sitting

blueprint = Blueprint("links", __name__)


@blueprint.get("/b/", defaults={"code": ""})
@blueprint.get("/b/<path:code>")
def show(code: str) -> Response:
    board = links.decode(code)
    sitting = Sitting(site().solvers.begin(board))
    return json_response(game_json(sitting)) if wants_json() else game_page(sitting)


@blueprint.get("/b/<code>/layout.txt")
def download(code: str) -> Response:
    board = links.decode(code)
    if not isinstance(board, Drawn):
        abort(404, "Only a drawn board has a layout to download. Share this one by its link.")
    attachment = {"Content-Disposition": f'attachment; filename="{board.game}-layout.txt"'}
    return Response(board.layout.text + "\n", mimetype="text/plain", headers=attachment)


@blueprint.errorhandler(BadLink)
def bad_link(error: BadLink) -> Response:
    return error_response(str(error), 404, "bad_link.html")
