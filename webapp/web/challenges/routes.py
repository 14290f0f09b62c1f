"""Routes to make a challenge, to play it, and for its maker to look after it."""

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response

from webapp.challenges import service, standings
from webapp.engine.errors import BadSave
from webapp.errors import Refusal, TooMany, UserError
from webapp.person.last_choice import last_choice
from webapp.web.challenges.picture import covered_board
from webapp.web.challenges.presenter import (
    challenge_page,
    id_in,
    made,
    name_sent,
    refused_on_the_page,
)
from webapp.web.forms import board_in, request_key
from webapp.web.games.presenter import started
from webapp.web.polling import take_turns
from webapp.web.responses import accepted, page, redirect_gets
from webapp.web.sessions import current_player

_ONE = "/c/<token:token>"

blueprint = Blueprint("challenges", __name__)
take_turns(blueprint, "token")
redirect_gets(blueprint, f"{_ONE}/<any(play, rematch, delete):button>", to="challenges.show")
redirect_gets(blueprint, f"{_ONE}/entries/<token:entry_id>/remove", to="challenges.show")


@blueprint.get("/challenges")
def form(error: UserError | None = None) -> Response:
    choice = last_choice(current_player())
    return page("challenges/new.html", error, nickname=name_sent(), last_choice=choice)


@blueprint.post("/challenges")
def create() -> Response:
    player, fields, key = current_player(), request.form, request_key(request.form)
    try:
        if fields.get("game_id", "").strip():
            return made(service.make_from_game(player, name_sent(), id_in(fields, "game_id")))
        board = board_in(fields, fixed=True)
        # Only a board that the fields name comes out the same twice.
        chosen = board == board_in(fields, fixed=True)
        return made(service.make_on_board(player, name_sent(), board, key, chosen=chosen))
    except BadSave:
        raise
    except (Refusal, TooMany) as error:
        return form(error)


@blueprint.get(_ONE)
def show(token: str) -> Response:
    return challenge_page(token)


@blueprint.get(f"{_ONE}/picture.png")
def picture(token: str) -> Response:
    challenge = service.find_visit(current_player(), token).challenge
    png = covered_board(challenge.game, challenge.width, challenge.height)
    return Response(png, mimetype="image/png", headers={"Cache-Control": "public, max-age=86400"})


@blueprint.post(f"{_ONE}/play")
@refused_on_the_page
def play(token: str) -> Response:
    name, key = name_sent(), request_key(request.form)
    return started(service.play(current_player(), token, name, key))


@blueprint.post(f"{_ONE}/rematch")
@refused_on_the_page
def rematch(token: str) -> Response:
    return made(service.rematch(current_player(), token))


@blueprint.get(f"{_ONE}/manage")
def manage(token: str) -> Response:
    player = current_player()
    visit = service.find_visit(player, token)
    tokens = service.boards_to_look_after(player, visit)
    entries = list(standings.table(player, visit).entries.values())
    return page("challenges/manage.html", challenge=visit.challenge, entries=entries, tokens=tokens)


@blueprint.post(f"{_ONE}/entries/<token:entry_id>/remove")
def remove(token: str, entry_id: str) -> Response:
    removed = service.remove_entry(current_player(), token, entry_id)
    return accepted(url_for(".manage", token=token), {"removed": removed})


@blueprint.post(f"{_ONE}/delete")
def delete(token: str) -> Response:
    service.delete(current_player(), token)
    return accepted(url_for("home.show"), {"deleted": True})
