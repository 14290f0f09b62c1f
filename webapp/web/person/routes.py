"""Routes for the "You" page, and all that it offers."""

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.challenges import service as challenge_service
from webapp.daily import service as daily_service
from webapp.engine.text import read_switch
from webapp.errors import Refusal, UserError, WrongTime
from webapp.person import service
from webapp.web.errors import error_response
from webapp.web.forms import request_key
from webapp.web.person import presenter
from webapp.web.responses import (
    accepted,
    attachment,
    json_response,
    page,
    redirect_gets,
    wants_json,
)
from webapp.web.sessions import current_player
from webapp.web.urls import public_url

blueprint = Blueprint("person", __name__)
redirect_gets(blueprint, "/me/pass", "/me/leave", to="person.show")

_CHALLENGES_LISTED = 100


@blueprint.app_template_global()
def has_pass() -> bool:
    return current_player().has_pass


@blueprint.get("/me")
def show(error: UserError | None = None) -> Response:
    player = current_player()
    you = service.summary(player)
    if wants_json() and not error:
        return json_response(presenter.summary_json(you))
    return page(
        "person/page.html",
        error,
        you=you,
        streak=daily_service.streak(player).current,
        challenges=challenge_service.latest(player, _CHALLENGES_LISTED),
        done=request.args.get("done"),
    )


@blueprint.errorhandler(WrongTime)
def _left_open(error: WrongTime) -> Response:
    return error_response(error) if wants_json() else show(error)


@blueprint.post("/me/pass")
def make_pass() -> Response:
    try:
        code = service.make_pass(current_player(), _answers())
    except Refusal as error:
        return show(error)
    if wants_json():
        return json_response({"pass_code": code}, 201)
    # A browser sends a link's fragment to no server, so no log or Referer can hold the code.
    response = page("person/pass.html", code=code, address=public_url("person.enter_form"))
    response.status_code = 201
    return response


@blueprint.get("/me/enter")
def enter_form() -> Response:
    you = service.summary(current_player())
    if wants_json():
        return json_response(presenter.summary_json(you))
    return page("person/enter.html", you=you, refused=request.args.get("refused"))


@blueprint.post("/me/enter")
def enter() -> Response:
    player = current_player()
    try:
        service.enter(player, request.form.get("pass_code", ""), _answers())
    except UserError as error:
        if wants_json() or "stamp" not in request.form:
            return error_response(error)
        # A page in answer would keep this post, and so the code, in the tab's history.
        return redirect(url_for(".enter_form", refused=error.code), 303)
    answer = presenter.summary_json(service.summary(player))
    return accepted(url_for(".show", done="entered"), answer)


def _answers() -> service.Answers:
    form = request.form
    merge, own_seats = (
        read_switch(form, name) if form.get(name, "").strip() else None
        for name in ("merge", "own_seats")
    )
    ticket = request_key({"key": form.get("ticket", "")})
    return service.Answers(merge, own_seats, form.get("seat", ""), form.get("stamp"), ticket)


@blueprint.post("/me/leave")
def leave() -> Response:
    service.leave(player := current_player(), request.form.get("stamp"))
    return accepted(url_for(".show", done="left"), presenter.summary_json(service.summary(player)))


@blueprint.get("/me/export")
def export() -> Response:
    body = json_response(presenter.export_json(current_player())).get_data()
    return attachment("burrow.json", body, "application/json")


@blueprint.get("/me/delete")
def confirm_delete() -> Response:
    you = service.summary(current_player())
    if wants_json():
        return json_response({"would_delete": presenter.deletion_json(you)})
    return page("person/delete.html", you=you)


@blueprint.post("/me/delete")
def delete() -> Response:
    service.delete(current_player(), request.form.get("stamp"))
    return accepted(url_for(".show", done="deleted"), {"deleted": True})
