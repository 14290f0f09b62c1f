"""The host's live view of the lesson."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom.classes import service as class_service
from webapp.classroom.live_pages import service as live_pages
from webapp.classroom.questions import service as question_service
from webapp.classroom.rounds import leaderboard
from webapp.classroom.rounds.thumbnails import thumbnails
from webapp.course.lessons import LESSONS
from webapp.engine.text import whole_number
from webapp.errors import Refusal, WrongTime
from webapp.infra import clock
from webapp.web.classroom.blueprint import HOST
from webapp.web.classroom.classes.presenter import class_json, join_url
from webapp.web.classroom.questions.presenter import room_json, room_values
from webapp.web.classroom.rounds.presenter import round_json, standings_json, student_json
from webapp.web.leaderboards import waits_for_marks
from webapp.web.polling import polled
from webapp.web.responses import json_response, page, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("dashboard", __name__, url_prefix=HOST)


@blueprint.get("")
def show(host_key: str, error: Refusal | WrongTime | None = None) -> Response:
    if waits_for_marks():
        leaderboard.wait_for_marks(current_player(), host_key)
    player, now = current_player(), clock.now()
    pulse = live_pages.pulse(player, "host_key", host_key, now)
    class_, round_ = pulse.class_, pulse.round
    asked = question_service.to_the_room(player, class_, host=True)

    def answer(etag: str) -> Response:
        students = leaderboard.students_in(player, class_, round_, now)
        table = leaderboard.standings(students)
        if wants_json() and not error:
            return json_response(
                class_json(class_)
                | {
                    "round": round_json(round_, now),
                    "students": [student_json(one, round_, now) for one in students],
                    "leaderboard": standings_json(table),
                    "question": room_json(player, asked),
                }
            )
        return page(
            "classroom/dashboard.html",
            error,
            class_=class_,
            round=round_,
            now=now,
            etag=etag,
            students=students,
            thumbnails=thumbnails(player, students),
            table=table,
            claims=pulse.claims,
            asked=room_values(player, asked),
            lessons=list(LESSONS.values()),
            repeated=whole_number(request.args.get("repeated", "")),
            remembered=class_service.is_remembered(player, class_),
            join_url=join_url(class_),
            stuck_seconds=leaderboard.STUCK_AFTER // clock.SECOND,
            quiet_minutes=leaderboard.QUIET_AFTER // clock.MINUTE,
        )

    return polled((pulse, asked), answer)
