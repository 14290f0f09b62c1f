"""The page that a class opens on: its first steps, today, or the live lesson."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom.classes import service as class_service
from webapp.classroom.classes.models import Class
from webapp.classroom.live_pages import service as live_pages
from webapp.classroom.live_pages import today
from webapp.classroom.questions import service as question_service
from webapp.classroom.rounds import leaderboard
from webapp.classroom.rounds.models import Round
from webapp.classroom.rounds.thumbnails import thumbnails
from webapp.course.lessons import LESSONS
from webapp.engine.text import whole_number
from webapp.errors import Refusal, WrongTime
from webapp.infra import clock
from webapp.players.player import Player
from webapp.web.classroom.blueprint import HOST
from webapp.web.classroom.classes.presenter import class_json, join_url
from webapp.web.classroom.questions.presenter import room_json, room_values
from webapp.web.classroom.rounds.presenter import round_json, standings_json, student_json
from webapp.web.leaderboards import waits_for_marks
from webapp.web.polling import etag_of, polled
from webapp.web.responses import json_response, page, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("dashboard", __name__, url_prefix=HOST)

_A_LESSON = clock.HOUR
"""An ended round stays so long for its debrief, and a forgotten one hides today no longer."""


@blueprint.get("")
def show(host_key: str, error: Refusal | WrongTime | None = None) -> Response:
    if waits_for_marks():
        leaderboard.wait_for_marks(current_player(), host_key)
    player, now = current_player(), clock.now()
    pulse = live_pages.pulse(player, "host_key", host_key, now)
    class_, round_ = pulse.class_, pulse.round
    asked = question_service.to_the_room(player, class_, host=True)
    state: tuple[object, ...] = pulse, asked
    figures, round_is_recent = None, False
    if error or not wants_json():
        round_is_recent = round_ is not None and _is_recent(round_, now)
        state += (round_is_recent,)
        is_asking = asked is not None and not asked[0].off_the_wall
        if not (is_asking or (round_ and _is_under_way(round_, now))):
            figures = _today(player, class_, now, state)
            state += (figures.version,)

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
            round=round_ if round_is_recent else None,
            today=figures,
            needy=figures and figures.neediest_first(one.seat for one in students),
            low_score=today.LOW_SCORE,
            days_back=today.DAYS_BACK,
            now=now,
            etag=etag,
            students=students,
            thumbnails=thumbnails(player, students) if round_is_recent else {},
            table=table,
            claims=pulse.claims,
            asked=room_values(player, asked),
            lessons=LESSONS,
            repeated=whole_number(request.args.get("repeated", "")),
            remembered=class_service.is_remembered(player, class_),
            join_url=join_url(class_),
            stuck_seconds=leaderboard.STUCK_AFTER // clock.SECOND,
            quiet_minutes=leaderboard.QUIET_AFTER // clock.MINUTE,
        )

    return polled(state, answer)


def _is_recent(round_: Round, now: int) -> bool:
    return round_.phase(now) != "ended" or now < (round_.ends_at or 0) + _A_LESSON


def _is_under_way(round_: Round, now: int) -> bool:
    return round_.phase(now) != "ended" and now < (round_.started_at or now) + _A_LESSON


def _today(player: Player, class_: Class, now: int, state: tuple[object, ...]) -> today.Today:
    """Kept figures serve only to say "no change". A page that is drawn is always exact."""
    kept = today.as_just_read(class_, now)
    seen = request.headers.get("If-None-Match", "")
    if kept and etag_of((*state, kept.version), json=False) in seen:
        return kept
    return today.read(player, class_, now)
