"""The host's routes for seats: the list with its seat codes, a roster, renaming and removing."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom import access, seating
from webapp.classroom.models import Class
from webapp.classroom.round_terms import read_switch
from webapp.errors import Missing, Refusal, UserError, WrongTime
from webapp.web.classroom.presenter import HOST, Json, host_url, join_url, seat_json
from webapp.web.errors import page
from webapp.web.responses import accepted, json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("seats", __name__, url_prefix=f"{HOST}/students")


@blueprint.get("")
def show(host_key: str, error: UserError | None = None, editing: str = "") -> Response:
    class_ = access.as_host(current_player(), host_key)
    if wants_json() and not error:
        return json_response(_seats_json(class_))
    return page(
        "classroom/seats.html",
        error,
        class_=class_,
        seats=seating.all_seats(current_player(), class_),
        join_url=join_url(class_),
        editing=editing,
        added=request.args.get("added", type=int),
    )


@blueprint.post("")
def enrol(host_key: str) -> Response:
    player, form = current_player(), request.form
    class_ = access.as_host(player, host_key)
    try:
        added = seating.enrol(
            player, class_, form.get("roster", ""), lock_class=read_switch(form, "locked")
        )
    except (Refusal, WrongTime) as error:
        return show(host_key, error)
    return accepted(
        host_url(class_, ".show", added=added), _seats_json(class_) | {"added": added}, 201
    )


@blueprint.post("/<token:seat_id>/rename")
def rename(host_key: str, seat_id: str) -> Response:
    player, form = current_player(), request.form
    class_ = access.as_host(player, host_key)
    try:
        name = None if read_switch(form, "generate") else form.get("name", "")
        seating.rename(player, class_, seat_id, name)
    except (Refusal, Missing) as error:
        return show(host_key, error, editing=seat_id)
    return accepted(host_url(class_, ".show"), _seats_json(class_))


@blueprint.post("/<token:seat_id>/remove")
def remove(host_key: str, seat_id: str) -> Response:
    player = current_player()
    class_ = access.as_host(player, host_key)
    try:
        seating.remove(player, class_, seat_id)
    except Missing as error:
        return show(host_key, error)
    return accepted(host_url(class_, ".show"), _seats_json(class_))


def _seats_json(class_: Class) -> Json:
    return {"students": list(map(seat_json, seating.all_seats(current_player(), class_)))}
