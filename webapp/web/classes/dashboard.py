"""The host's view of the lesson, and the routes that run a round."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom import ranking
from webapp.classroom.errors import WrongTime
from webapp.classroom.lesson import students_in
from webapp.classroom.options import read_options
from webapp.classroom.rounds import CONTROLS, control, open_round
from webapp.engine.text import whole_number
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.store import rounds
from webapp.web.classes import describing, editor
from webapp.web.classes.access import (
    HOST,
    ROUND,
    changing,
    find_class,
    find_round,
    find_student,
    hosted_class,
    sitting_of,
)
from webapp.web.classes.boards import chosen_start
from webapp.web.classes.pictures import thumbnails
from webapp.web.classes.shared import done, host_url, page, polled
from webapp.web.playing import request_key
from webapp.web.responses import json_response, wants_json
from webapp.web.showing import game_json
from webapp.web.site import session

blueprint = Blueprint("dashboard", __name__, url_prefix=HOST)


@blueprint.get("")
def show(host_key: str, error: WrongTime | None = None) -> Response:
    now = clock.now()
    with session.read() as tx:
        class_ = find_class(tx, host_key)
        round_ = rounds.latest(tx, class_.id)
        students = students_in(tx, class_.id, round_, now)

    def answer(etag: str) -> Response:
        table = ranking.standings(students)
        if wants_json() and not error:
            return json_response(
                describing.class_json(class_)
                | {
                    "round": describing.round_json(round_, now),
                    "students": list(map(describing.student_json, students)),
                    "leaderboard": describing.standings_json(table),
                }
            )
        with session.read() as tx:
            pictures = thumbnails(tx, students)
        shown = {"students": students, "pictures": pictures, "table": table}
        return page("dashboard", error, class_=class_, round=round_, now=now, etag=etag, **shown)

    return polled((class_, round_, round_ and round_.phase(now), students), answer)


@blueprint.get("/rounds")
def new_round(host_key: str, error: Refusal | None = None) -> Response:
    now = clock.now()
    with session.read() as tx:
        class_ = find_class(tx, host_key)
        if wants_json() and not error:
            every = rounds.of_class(tx, class_.id)
            return json_response({"rounds": [describing.round_json(one, now) for one in every]})
        return page("new_round", error, class_=class_, round=rounds.latest(tx, class_.id), now=now)


@blueprint.post("/rounds")
def open_(host_key: str) -> Response:
    fields = request.form
    hosted_class(host_key)
    try:
        options, start = read_options(fields, clock.now()), chosen_start()
        with changing(host_key) as (tx, class_):
            round_ = open_round(tx, class_, start, options, request_key(fields))
    except Refusal as refusal:
        return form_again(host_key, refusal)
    return done(host_url(class_, ".show"), describing.round_json(round_, clock.now()), 201)


@blueprint.post(f"/rounds/<any({', '.join(CONTROLS)}):action>")
def steer(host_key: str, action: str) -> Response:
    try:
        with changing(host_key) as (tx, class_):
            round_ = control(tx, class_, action, whole_number(request.form.get("round", "")))
    except WrongTime as error:
        return show(host_key, error)
    return done(host_url(class_, ".show"), describing.round_json(round_, clock.now()))


@blueprint.get(f"{ROUND}/students/<token:seat_id>")
def board(host_key: str, number: int, seat_id: str) -> Response:
    """One student's latest board, as they see it."""
    now = clock.now()
    with session.read() as tx:
        class_ = find_class(tx, host_key)
        round_ = find_round(tx, class_, number)
        student = find_student(tx, round_, seat_id)

    def answer(etag: str) -> Response:
        with session.read() as tx:
            sitting = sitting_of(tx, round_, student.latest) if student.latest else None
        if wants_json():
            game = game_json(sitting) if sitting else None
            return json_response(describing.student_json(student) | {"game": game})
        shown = {
            "student": student,
            "sitting": sitting,
            "message": sitting and sitting.play.message,
        }
        return page("student_board", class_=class_, round=round_, now=now, etag=etag, **shown)

    return polled((class_.name, round_, round_.phase(now), student), answer)


def form_again(host_key: str, refusal: Refusal) -> Response:
    """Back to the form that a refused board came from."""
    if wants_json():
        raise refusal
    if "layout" in request.form:
        return editor.editor_page(host_key, refusal)
    return new_round(host_key, refusal)
