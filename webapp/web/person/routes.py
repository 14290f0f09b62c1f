"""Routes for the "You" page, and all that it offers."""

from flask import Blueprint, request, url_for
from werkzeug.wrappers import Response

from webapp.daily import service as daily_service
from webapp.engine.text import read_switch
from webapp.errors import Missing, Refusal, TooMany, UserError, WrongTime
from webapp.person import service
from webapp.sentences import msg
from webapp.web.errors import error_response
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


@blueprint.app_template_global()
def has_pass() -> bool:
    return current_player().has_pass


@blueprint.get("/me")
def show(error: UserError | None = None) -> Response:
    player = current_player()
    you = service.summary(player)
    if wants_json() and not error:
        return json_response(presenter.summary_json(you))
    streak = daily_service.streak(player).current
    return page("person/page.html", error, you=you, streak=streak, done=request.args.get("done"))


@blueprint.errorhandler(WrongTime)
def _left_open(error: WrongTime) -> Response:
    return error_response(error) if wants_json() else show(error)


@blueprint.post("/me/pass")
def make_pass() -> Response:
    code = service.make_pass(current_player(), request.form.get("stamp"))
    if wants_json():
        return json_response({"pass_code": code}, 201)
    # A browser sends a link's fragment to no server, so no log or Referer can hold the code.
    response = page("person/pass.html", code=code, address=public_url("person.enter_form"))
    response.status_code = 201
    return response


@blueprint.get("/me/enter")
def enter_form(error: UserError | None = None) -> Response:
    you = service.summary(current_player())
    if wants_json() and not error:
        return json_response(presenter.summary_json(you))
    return page("person/enter.html", error, you=you)


@blueprint.post("/me/enter")
def enter() -> Response:
    player, form = current_player(), request.form
    try:
        service.enter(player, form.get("pass_code", ""), _merge_answer(), form.get("stamp"))
    except (Missing, Refusal, TooMany) as error:
        return enter_form(error)
    answer = presenter.summary_json(service.summary(player))
    return accepted(url_for(".show", done="entered"), answer)


def _merge_answer() -> bool | None:
    if request.form.get("merge", "").strip():
        return read_switch(request.form, "merge")
    # A page that was opened before the work was done has not asked.
    if "stamp" in request.form and not service.summary(current_player()).is_empty:
        raise Refusal(msg("Say whether the work on this browser is yours."))
    return None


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
