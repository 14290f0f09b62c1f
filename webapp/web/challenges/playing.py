"""A challenge's page, its picture, and its buttons: Start and Rematch."""

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.challenges import access, entering, making, standings
from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadSave
from webapp.errors import Refusal, TooMany, UserError, WrongTime
from webapp.web.challenges import presenter
from webapp.web.challenges.picture import covered_board
from webapp.web.errors import page
from webapp.web.forms import request_key
from webapp.web.games.presenter import started
from webapp.web.leaderboards import top_and_own
from webapp.web.polling import polled
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player
from webapp.web.urls import public_url

blueprint = Blueprint("playing", __name__, url_prefix="/c/<token:token>")


@blueprint.get("")
def show(token: str, error: UserError | None = None) -> Response:
    player, visit = current_player(), presenter.visit_in_turn(token)
    table, score = standings.table(player, visit), standings.running_score(player, visit)
    whole = "all" in request.args or len(table.standings) <= standings.CROWD

    def answer(etag: str) -> Response:
        if wants_json() and not error:
            return json_response(presenter.challenge_json(visit, table, score))
        own_id = visit.own.id if visit.own else ""
        return page(
            "challenges/challenge.html",
            error,
            **visit._asdict(),
            unlocked=visit.unlocked,
            game=GAMES[visit.challenge.game],
            shown=table.standings if whole else top_and_own(table.standings, own_id),
            entries=table.entries,
            score=score if whole else top_and_own(score, player.id),
            own_session=player.id,
            nickname=presenter.name_sent(),
            link=presenter.link_to(token),
            picture=public_url(".picture", token=token),
            live_url=url_for(".show", token=token, all=1 if "all" in request.args else None),
            etag=etag,
        )

    return polled((visit, table.digest), answer)


@blueprint.get("/picture.png")
def picture(token: str) -> Response:
    challenge = access.visit(current_player(), token).challenge
    png = covered_board(challenge.game, challenge.width, challenge.height)
    return Response(png, mimetype="image/png", headers={"Cache-Control": "public, max-age=86400"})


@blueprint.post("/play")
def play(token: str) -> Response:
    name, key = presenter.name_sent(), request_key(request.form)
    try:
        return started(entering.play(current_player(), token, name, key))
    except (Refusal, TooMany, WrongTime) as error:
        return _refused(token, error)


@blueprint.post("/rematch")
def rematch(token: str) -> Response:
    try:
        return presenter.made(making.rematch(current_player(), token))
    except (Refusal, TooMany, WrongTime) as error:
        return _refused(token, error)


@blueprint.get("/<any(play, rematch):button>")
def back_to_page(token: str, button: str) -> Response:
    """A refusal leaves this address in the bar."""
    return redirect(presenter.page_url(token))


def _refused(token: str, error: UserError) -> Response:
    if wants_json() or isinstance(error, BadSave):
        raise error
    return show(token, error)
