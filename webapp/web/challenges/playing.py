"""A challenge's page, its picture, and its buttons: Start and Rematch."""

from flask import Blueprint, redirect, request
from werkzeug.wrappers import Response

from webapp.challenges import access, entering, making
from webapp.web.challenges import presenter
from webapp.web.challenges.page import challenge_page, refused_on_the_page
from webapp.web.challenges.picture import covered_board
from webapp.web.forms import request_key
from webapp.web.games.presenter import started
from webapp.web.polling import take_turns
from webapp.web.sessions import current_player

blueprint = Blueprint("playing", __name__, url_prefix="/c/<token:token>")
take_turns(blueprint, "token")


@blueprint.get("")
def show(token: str) -> Response:
    return challenge_page(token)


@blueprint.get("/picture.png")
def picture(token: str) -> Response:
    challenge = access.visit(current_player(), token).challenge
    png = covered_board(challenge.game, challenge.width, challenge.height)
    return Response(png, mimetype="image/png", headers={"Cache-Control": "public, max-age=86400"})


@blueprint.post("/play")
@refused_on_the_page
def play(token: str) -> Response:
    name, key = presenter.name_sent(), request_key(request.form)
    return started(entering.play(current_player(), token, name, key))


@blueprint.post("/rematch")
@refused_on_the_page
def rematch(token: str) -> Response:
    return presenter.made(making.rematch(current_player(), token))


@blueprint.get("/<any(play, rematch):button>")
def back_to_page(token: str, button: str) -> Response:
    """A refusal leaves this address in the bar."""
    return redirect(presenter.page_url(token))
