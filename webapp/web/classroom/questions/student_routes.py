"""A student's routes: the class's question, and answering it."""

from flask import Blueprint, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.classroom.live_pages import service as live_pages
from webapp.classroom.questions import service
from webapp.errors import Missing, Refusal, WrongTime
from webapp.infra import clock
from webapp.web.classroom.questions.presenter import seen_in, student_json, student_values
from webapp.web.classroom.seats.strip import followed_status
from webapp.web.course.forms import cells_said
from webapp.web.polling import polled, take_turns
from webapp.web.responses import json_response, page, redirect_gets, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("own_question", __name__, url_prefix="/classes/<code>/question")
take_turns(blueprint, "code")
redirect_gets(blueprint, "/answer", to="own_question.show")


@blueprint.get("")
def show(code: str, error: Refusal | WrongTime | None = None) -> Response:
    player = current_player()
    try:
        seat = followed_status(code, clock.now()).seat
    except Missing:
        if wants_json():
            raise
        return _to_the_class(code)
    asked = service.to_answer(player, seat)
    if asked is None:
        if wants_json():
            return polled(None, lambda _: json_response({"question": None}))
        return _to_the_class(code)
    question, own = asked

    def answer(etag: str) -> Response:
        shown = service.to_a_student(player, question)
        if wants_json():
            return json_response({"question": student_json(player, shown, own)})
        values = student_values(player, shown, own)
        return page("classroom/questions/student.html", error, seat=seat, etag=etag, **values)

    # Only a removal changes a tally that is on show. Nobody else's doings may reload an open form.
    in_json_or_closed = wants_json() or question.stage != "open"
    return polled((asked, seat.id, in_json_or_closed and seat.results_version), answer)


@blueprint.post("/answer")
def answer(code: str) -> Response:
    player, form = current_player(), request.form
    seat = live_pages.seat_status(player, code, clock.now()).seat
    try:
        service.answer(player, seat, seen_in(form), *cells_said(form))
    except (Refusal, WrongTime) as error:
        if wants_json():
            raise
        return show(code, error)
    return show(code) if wants_json() else redirect(url_for(".show", code=code), 303)


def _to_the_class(code: str) -> Response:
    return redirect(url_for("own_class.show", code=code), 303)
