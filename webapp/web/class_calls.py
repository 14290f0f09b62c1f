"""Calls a student away from an assigned lesson, to the class's question or its live round."""

from typing import NamedTuple

from flask import Blueprint
from werkzeug.wrappers import Response

from webapp.classroom import taking_part
from webapp.classroom.assignments.doing import class_that_set
from webapp.classroom.taking_part import SeatStatus
from webapp.infra import clock
from webapp.web.errors import page
from webapp.web.polling import etag_of, polled
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("calls", __name__, url_prefix="/classes/<code>/calls")


class Calls(NamedTuple):
    class_code: str
    question_id: str | None
    round: int | None
    """The number of a live round that the student has yet to begin."""


class InClass(NamedTuple):
    """What a lesson's pages show of the class that set it."""

    calls: Calls
    etag: str


def calls_in(status: SeatStatus) -> Calls:
    seat, round_, phase, latest, _ = status
    waiting = round_ and phase in ("lobby", "open") and not round_.homework and not latest
    return Calls(seat.class_code, seat.question_id, round_.number if round_ and waiting else None)


def in_class(lesson: str, learner_id: str | None = None) -> InClass | None:
    """None unless the lesson is an open assignment."""
    seat = class_that_set(current_player(), lesson, learner_id)
    if seat is None:
        return None
    calls = _calls_now(seat.class_code)
    return InClass(calls, etag_of(calls, json=False))


@blueprint.get("")
def show(code: str) -> Response:
    calls = _calls_now(code)

    def answer(etag: str) -> Response:
        if wants_json():
            return json_response({"question": calls.question_id, "round": calls.round})
        return page("classroom/calls.html", set_for=InClass(calls, etag))

    return polled(calls, answer)


def _calls_now(code: str) -> Calls:
    return calls_in(taking_part.seat_status(current_player(), code, clock.now()))
