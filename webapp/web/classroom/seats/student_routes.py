"""A student's routes to take a seat, to wait for one, and to leave it."""

import re
from typing import Any

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom.codes import read_code
from webapp.classroom.seats import cards, lessons, service
from webapp.classroom.seats.models import Arrival, HeldSeat, LessonChoice
from webapp.course.trail.service import wait_for_stars
from webapp.engine.text import read_switch
from webapp.errors import Missing, Refusal, UserError, WrongTime
from webapp.web.classroom.seats.presenter import held_seat_json
from webapp.web.forms import request_key
from webapp.web.polling import polled
from webapp.web.responses import Json, accepted, json_response, page, redirect_gets, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("join", __name__)
redirect_gets(blueprint, "/classes/<code>/lessons", to="own_class.show")

_ASSIGNMENT = re.compile("([0-9A-Z]{6})-([0-9]{1,6})")


@blueprint.url_defaults
def _keep_the_destination(_endpoint: str, values: dict[str, Any]) -> None:
    """From an assignment's page until a seat is taken, each address here names that assignment."""
    if wanted := _wanted_assignment():
        values["assignment"] = "{}-{}".format(*wanted)


def _wanted_assignment() -> tuple[str, int] | None:
    """Its class's code and its number."""
    if request.endpoint == "own_assignments.show" and (address := request.view_args):
        named = f"{read_code(address['code'])}-{address['number']}"
    else:
        named = request.args.get("assignment", "") if request.blueprint == blueprint.name else ""
    found = _ASSIGNMENT.fullmatch(named)
    return (found[1], int(found[2])) if found else None


def _destination(class_code: str) -> str:
    if wanted := _wanted_assignment():
        return url_for("own_assignments.show", code=wanted[0], number=wanted[1])
    return url_for("own_class.show", code=class_code)


@blueprint.get("/join")
def form(error: UserError | None = None, typed_code: str = "") -> Response:
    """The code only fills the form. Looking it up here would let a guesser go uncounted."""
    held, wanted = service.held_seats(current_player()), _wanted_assignment()
    if wants_json() and not error:
        return json_response({"seats": list(map(held_seat_json, held))})
    linked = wanted[0] if wanted else request.args.get("code", "")
    return page(
        "classroom/seats/join.html",
        error,
        held=held,
        offer=lessons.offer(current_player()),
        code=typed_code or read_code(linked) or read_code(request.full_path),
        wanted_class=wanted and wanted[0],
        left="left" in request.args,
        unseated="unseated" in request.args,
        refused="refused" in request.args,
    )


@blueprint.post("/join")
def join() -> Response:
    fields = request.form
    code = fields.get("code", "").strip()
    try:
        sent = service.JoinForm(
            code=code,
            seat_code=fields.get("seat_code", "").strip(),
            name=fields.get("name", ""),
            key=request_key(fields),
            keep=_answer_to("keep"),
            wait=read_switch(fields, "wait"),
            had_seat=read_switch(fields, "had_seat"),
            lessons=_lesson_choice(),
        )
        seat = service.join(current_player(), sent)
    except (Refusal, WrongTime, Missing) as error:
        return form(error, code)
    if isinstance(seat, Arrival):
        return accepted(url_for(".waiting", code=read_code(code)), _arrival_json(seat), 202)
    return _seated(seat)


@blueprint.get("/card/<token:code>/<token:key>")
def card(code: str, key: str) -> Response:
    player = current_player()
    found = cards.find_card(player, code, key)
    if wants_json():
        return json_response({"name": found.seat.name, "code": code, "class": found.class_.name})
    held = service.held_seats(player)
    if any(seat.id == found.seat.id for seat in held):
        return redirect(_destination(code))
    offer = lessons.offer(player, found.seat.id)
    return page("classroom/seats/card.html", card=found, held=held, offer=offer)


@blueprint.post("/card/<token:code>/<token:key>")
def use_card(code: str, key: str) -> Response:
    player = current_player()
    seat_code = cards.find_card(player, code, key).seat.code
    sent = service.JoinForm(keep=_answer_to("keep"), lessons=_lesson_choice())
    return _seated(service.by_seat_code(player, seat_code, sent))


@blueprint.get("/classes/<token:code>/waiting")
def waiting(code: str) -> Response:
    player = current_player()
    if arrival := service.own_arrival(player, code):
        if wants_json():
            return polled(arrival, lambda _: json_response(_arrival_json(arrival)))
        template = "classroom/seats/waiting.html"
        return polled(arrival, lambda etag: page(template, arrival=arrival, code=code, etag=etag))
    if any(seat.class_code == read_code(code) for seat in service.held_seats(player)):
        return accepted(_destination(code), {"waiting": None})
    if wants_json():
        raise service.not_seated()
    return redirect(url_for(".form", code=read_code(code) or None, refused=1))


@blueprint.post("/classes/<token:code>/waiting/stop")
def stop_waiting(code: str) -> Response:
    service.stop_waiting(current_player())
    return accepted(url_for(".form", code=read_code(code) or None), {"waiting": None})


@blueprint.post("/classes/<code>/lessons")
def choose_lessons(code: str) -> Response:
    player = current_player()
    seat = service.choose_lessons(player, code, _lesson_choice())
    offer = lessons.offer(player, seat.id)
    url = url_for("own_class.show", code=seat.class_code, lessons=1, _anchor="own-lessons")
    return accepted(url, {"to_bring": offer.to_bring, "own_pass": offer.kept_here})


@blueprint.post("/classes/<code>/leave")
def leave(code: str) -> Response:
    left = service.leave(current_player(), code, with_pass=_answer_to("keep") is False)
    return accepted(url_for("join.form", code=read_code(code) or None, left=1), {"left": left})


def _answer_to(question: str) -> bool | None:
    return read_switch(request.form, question) if request.form.get(question) else None


def _lesson_choice() -> LessonChoice:
    own_pass = _answer_to("own_pass")
    if own_pass is None and _answer_to("keep") is False:
        # They have said that they are not the last student, whose pass it may be.
        own_pass = False
    if bring := read_switch(request.form, "bring"):
        # Stars are copied once, so one that is awarded a moment later would stay behind.
        wait_for_stars(current_player(), current_player().person_id)
    return LessonChoice(bring, own_pass)


def _seated(seat: HeldSeat) -> Response:
    return accepted(_destination(seat.class_code), held_seat_json(seat), 201)


def _arrival_json(arrival: Arrival) -> Json:
    return {"waiting": {"name": arrival.name, "number": arrival.number}}
