"""Routes to review a finished game, and to try it again from any move."""

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp import games
from webapp.engine.text import read_number
from webapp.sentences import msg
from webapp.web.forms import request_key
from webapp.web.games.presenter import started
from webapp.web.games.review_presenter import review_response
from webapp.web.sessions import current_player

blueprint = Blueprint("review", __name__)


@blueprint.get("/games/<token:game_id>/review")
def show(game_id: str) -> Response:
    return review_response(
        games.load_for_review(current_player(), game_id),
        url=url_for(".show", game_id=game_id),
        back_url=url_for("games.show", game_id=game_id),
        back_words=msg("Back to the game"),
        practice_url=url_for(".practice", game_id=game_id),
    )


@blueprint.post("/games/<token:game_id>/practice")
def practice(game_id: str) -> Response:
    player, form = current_player(), request.form
    original = games.load_for_review(player, game_id)
    turn = read_number("turn", form.get("turn", "").strip() or "0")
    return started(games.practise(player, original, turn, request_key(form)))


@blueprint.get("/games/<token:game_id>/practice")
def back_from_practice(game_id: str) -> Response:
    """A refusal leaves this address in the bar."""
    return redirect(url_for(".show", game_id=game_id))
