"""A student's routes to take a seat, to wait for one, and to leave it."""

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom.codes import read_code
from webapp.classroom.seats import service
from webapp.classroom.seats.models import Arrival
from webapp.engine.text import read_switch
from webapp.errors import Missing, Refusal, UserError, WrongTime
from webapp.web.classroom.seats.presenter import held_seat_json
from webapp.web.forms import request_key
from webapp.web.polling import polled
from webapp.web.responses import Json, accepted, json_response, page, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("join", __name__)


@blueprint.get("/join")
def form(error: UserError | None = None, typed_code: str = "") -> Response:
    """The code only fills the form. Looking it up here would let a guesser go uncounted."""
    held = service.held_seats(current_player())
    if wants_json() and not error:
        return json_response({"seats": list(map(held_seat_json, held))})
    return page(
        "classroom/seats/join.html",
        error,
        held=held,
        code=typed_code or read_code(request.args.get("code", "")) or read_code(request.full_path),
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
            keep=read_switch(fields, "keep") if fields.get("keep") else None,
            wait=read_switch(fields, "wait"),
            had_seat=read_switch(fields, "had_seat"),
        )
        seat = service.join(current_player(), sent)
    except (Refusal, WrongTime, Missing) as error:
        return form(error, code)
    if isinstance(seat, Arrival):
        return accepted(url_for(".waiting", code=read_code(code)), _arrival_json(seat), 202)
    return accepted(url_for("own_class.show", code=seat.class_code), held_seat_json(seat), 201)


@blueprint.get("/classes/<token:code>/waiting")
def waiting(code: str) -> Response:
    player = current_player()
    if arrival := service.own_arrival(player, code):
        if wants_json():
            return polled(arrival, lambda _: json_response(_arrival_json(arrival)))
        template = "classroom/seats/waiting.html"
        return polled(arrival, lambda etag: page(template, arrival=arrival, code=code, etag=etag))
    if any(seat.class_code == read_code(code) for seat in service.held_seats(player)):
        return accepted(url_for("own_class.show", code=code), {"waiting": None})
    if wants_json():
        raise service.not_seated()
    return redirect(url_for(".form", code=read_code(code) or None, refused=1))


@blueprint.post("/classes/<token:code>/waiting/stop")
def stop_waiting(code: str) -> Response:
    service.stop_waiting(current_player())
    return accepted(url_for(".form", code=read_code(code) or None), {"waiting": None})


@blueprint.post("/classes/<code>/leave")
def leave(code: str) -> Response:
    left = service.leave(current_player(), code)
    return accepted(url_for("join.form", code=read_code(code) or None, left=1), {"left": left})


def _arrival_json(arrival: Arrival) -> Json:
    return {"waiting": {"name": arrival.name, "number": arrival.number}}
