"""The host's routes for seats: the list of students, and the waiting list."""

from flask import request
from werkzeug.wrappers import Response

from webapp.classroom.classes.models import Class
from webapp.classroom.live_pages import service as live_pages
from webapp.classroom.seats import service, waiting_list
from webapp.classroom.seats.models import Seat
from webapp.engine.text import read_switch
from webapp.errors import Missing, Refusal, UserError, WrongTime
from webapp.infra import clock
from webapp.players.player import Player
from webapp.sentences import msg
from webapp.web import guards
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.classroom.classes.presenter import host_url, join_url
from webapp.web.classroom.seats.presenter import claim_json, listed_seat_json
from webapp.web.polling import polled
from webapp.web.responses import Json, accepted, json_response, page, wants_json
from webapp.web.sessions import current_player

blueprint = HostBlueprint("seats", __name__, url_prefix=HOST)


@blueprint.get("/students")
def show(host_key: str, error: UserError | None = None, editing: str = "") -> Response:
    pulse = live_pages.pulse(current_player(), "host_key", host_key, clock.now())
    class_ = pulse.class_
    if wants_json() and not error:
        return json_response(seats_json(class_))

    def answer(etag: str) -> Response:
        return page(
            "classroom/seats/list.html",
            error,
            class_=class_,
            etag=etag,
            claims=pulse.claims,
            seats=service.all_seats(current_player(), class_),
            join_url=join_url(class_),
            editing=editing,
            most_upload_bytes=guards.MAX_UPLOAD_BYTES,
            file_too_large=guards.FILE_TOO_LARGE,
            added=request.args.get("added", type=int),
            skipped=request.args.get("skipped", type=int),
            removed=request.args.get("removed", type=int),
        )

    return polled((class_, pulse.presence, pulse.claims), answer)


@blueprint.post("/students/<token:seat_id>/rename")
def rename(player: Player, class_: Class, seat_id: str) -> Response:
    form = request.form
    try:
        name = None if read_switch(form, "generate") else form.get("name", "")
        service.rename(player, class_, seat_id, name)
    except (Refusal, Missing) as error:
        return show(class_.host_key, error, editing=seat_id)
    return accepted(host_url(class_, ".show"), seats_json(class_))


@blueprint.post("/students/<token:seat_id>/remove")
def remove(player: Player, class_: Class, seat_id: str) -> Response:
    try:
        service.remove(player, class_, seat_id)
    except Missing as error:
        return show(class_.host_key, error)
    return accepted(host_url(class_, ".show"), seats_json(class_))


@blueprint.get("/students/remove")
def removal_form(player: Player, class_: Class, error: Refusal | None = None) -> Response:
    return removal_page(class_, service.all_seats(player, class_), error)


@blueprint.post("/students/remove")
def remove_many(player: Player, class_: Class) -> Response:
    """The page asks for a `preview` first, which says how many have work to lose."""
    chosen = set(request.form.getlist("student"))
    if not chosen:
        return removal_form(player, class_, Refusal(msg("Choose at least one student to remove.")))
    if read_switch(request.form, "preview"):
        seats = [seat for seat in service.all_seats(player, class_) if seat.id in chosen]
        if wants_json():
            return json_response({"students": list(map(listed_seat_json, seats))})
        return removal_page(class_, seats, confirming=True)
    removed = service.remove_many(player, class_, chosen)
    url = host_url(class_, ".show", removed=removed)
    return accepted(url, seats_json(class_) | {"removed": removed})


def removal_page(
    class_: Class,
    seats: list[Seat],
    error: Refusal | None = None,
    *,
    confirming: bool = False,
    added: int | None = None,
) -> Response:
    """With `added`, it follows a class list that lacked these students."""
    return page(
        "classroom/seats/remove.html",
        error,
        class_=class_,
        seats=seats,
        with_work=service.with_work(current_player(), class_),
        tick=request.args.get("tick"),
        confirming=confirming,
        added=added,
    )


def seats_json(class_: Class) -> Json:
    return {"students": list(map(listed_seat_json, service.all_seats(current_player(), class_)))}


# Those who wait to be let in.


@blueprint.get("/waiting")
def waiting(player: Player, class_: Class) -> Response:
    return _list_again(class_)


@blueprint.get("/waiting/<token:arrival_id>")
def choose_seat(player: Player, class_: Class, arrival_id: str) -> Response:
    """For a student who typed another name than their seat's."""
    try:
        claim = waiting_list.find_claim(player, class_, arrival_id)
    except Missing as error:
        return show(class_.host_key, error)
    if wants_json():
        return json_response(claim_json(claim))
    every = service.all_seats(player, class_)
    return page("classroom/seats/choose_seat.html", class_=class_, claim=claim, seats=every)


@blueprint.post("/waiting/<token:arrival_id>/admit")
def admit(player: Player, class_: Class, arrival_id: str) -> Response:
    try:
        waiting_list.let_in(player, class_, arrival_id, request.form.get("student"))
    except (Missing, Refusal, WrongTime) as error:
        return show(class_.host_key, error)
    return _list_again(class_)


@blueprint.post("/waiting/admit")
def admit_all(player: Player, class_: Class) -> Response:
    try:
        waiting_list.let_all_in(player, class_, request.form.getlist("waiting"))
    except WrongTime as error:
        return show(class_.host_key, error)
    return _list_again(class_)


@blueprint.post("/waiting/refuse")
def refuse(player: Player, class_: Class) -> Response:
    waiting_list.turn_away(player, class_, request.form.getlist("waiting"))
    return _list_again(class_)


def _list_again(class_: Class) -> Response:
    back = "dashboard.show" if request.form.get("back") == "lesson" else "seats.show"
    waiting = list(map(claim_json, waiting_list.claims(current_player(), class_)))
    return accepted(host_url(class_, back), {"waiting": waiting})
