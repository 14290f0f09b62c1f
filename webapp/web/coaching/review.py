"""Routes to review a finished game, and to try it again from any move."""

from flask import Blueprint, Response, redirect, request, url_for
from werkzeug.exceptions import Conflict
from werkzeug.wrappers import Response as BaseResponse

from webapp.engine.playthrough import rewind
from webapp.engine.text import read_number
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.web import rates
from webapp.web.coaching.review_page import review_page
from webapp.web.playing import add_game, request_key
from webapp.web.showing import started
from webapp.web.site import session, site
from webapp.web.sitting import Sitting, load_game

blueprint = Blueprint("review", __name__)


@blueprint.get("/games/<token:game_id>/review")
def show(game_id: str) -> Response:
    return review_page(
        _reviewable(game_id),
        url=url_for(".show", game_id=game_id),
        back_url=url_for("games.show", game_id=game_id),
        back_words="Back to the game",
        practice_url=url_for(".practice", game_id=game_id),
    )


@blueprint.post("/games/<token:game_id>/practice")
def practice(game_id: str) -> BaseResponse:
    sitting, text = _reviewable(game_id), request.form.get("turn", "").strip() or "0"
    turn = read_number("the turn", text)
    rates.spend_a_game()
    play = site().solvers.run(rewind, sitting.play, turn, clock.now())
    if play.status != "playing":
        raise Refusal(f"At turn {turn} this game was already over. Choose an earlier turn.")
    with session.write() as tx:
        copy = add_game(tx, play, request_key(request.form), practice=True)
    return started(copy)


@blueprint.get("/games/<token:game_id>/practice")
def back_from_practice(game_id: str) -> BaseResponse:
    """A refusal leaves this address in the bar."""
    return redirect(url_for(".show", game_id=game_id))


def _reviewable(game_id: str) -> Sitting:
    sitting = load_game(game_id)
    if sitting.secret:
        raise Conflict("Review and practice open when your teacher ends this round.")
    if not sitting.reviewable:
        raise Conflict("This game is still being played. Finish it, then come back for its review.")
    return sitting
