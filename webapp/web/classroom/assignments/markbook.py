"""The host's routes for the markbook: the grid, one student's page of it, and Export."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from statistics import fmean
from typing import Any, NamedTuple

from flask import redirect, request, session
from werkzeug.wrappers import Response

from webapp.classroom import dates, exports
from webapp.classroom.assignments import scores
from webapp.classroom.assignments.markbook import (
    Markbook,
    StudentRow,
    advice_for,
    grade,
    markbook_of,
    wait_for_class,
    window_of,
    with_places,
)
from webapp.classroom.assignments.models import Assignment
from webapp.classroom.classes.models import Class
from webapp.classroom.live_pages import service as live_pages
from webapp.classroom.rounds import leaderboard
from webapp.course.lessons import LESSONS
from webapp.course.trail import service as trail_service
from webapp.course.trail.journey import MOST_STARS
from webapp.course.trail.stops import STOPS
from webapp.engine.text import quoted, tidy
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.players.player import Player
from webapp.sentences import msg
from webapp.web.classroom.assignments import presenter
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.classroom.classes.presenter import host_url
from webapp.web.classroom.rounds.results import asked_number, results_values
from webapp.web.languages import answer_in
from webapp.web.responses import Json, attachment, json_response, page, wants_json

blueprint = HostBlueprint("markbook", __name__, url_prefix=HOST)

_FORMATS = ("canvas", "scores", "detail")
_SEPARATORS = {"": ",", "comma": ",", ",": ",", "semicolon": ";", ";": ";"}
_LAST_EXPORT = "export"


class _Column(NamedTuple):
    assignment: Assignment
    day: date | None
    """On which it opens, or else on which it is due."""
    given: int
    done: int
    average: int | None


class _Choice(NamedTuple):
    format: str
    separator: str


@blueprint.get("/markbook")
def show(player: Player, class_: Class) -> Response:
    wait_for_class(player, class_)
    now = clock.now()
    if wants_json():
        return json_response(_json(player, markbook_of(player, class_, now), now))
    leaderboard.wait_for_marks(player, class_.host_key)
    markbook, window = window_of(player, class_, now, asked_number("assignment"))
    pulse = live_pages.pulse(player, "host_key", class_.host_key, now)
    return page(
        "classroom/assignments/markbook.html",
        window=window,
        columns=[_column(one, markbook, class_, now) for one in window.shown],
        rules=_rules(window.shown),
        namesakes=Counter(one.seat.name for one in markbook.students),
        techniques=markbook.techniques_met(),
        **results_values(player, pulse, now),
        **_growth_values(player, markbook, now),
    )


@blueprint.get("/markbook/<token:seat_id>")
def student(player: Player, class_: Class, seat_id: str) -> Response:
    wait_for_class(player, class_)
    now = clock.now()
    markbook = markbook_of(player, class_, now).of_one(seat_id)
    records = trail_service.records_of(player, markbook.students[0].seat.id)
    played = [(stop, records[stop.id]) for stop in STOPS.values() if stop.id in records]
    if wants_json():
        stars = {stop.id: one.stars for stop, one in played}
        return json_response(_json(player, markbook, now) | {"stars": stars})
    return page(
        "classroom/assignments/markbook_student.html",
        class_=class_,
        assignments=markbook.in_view(now)[::-1],
        stops=played,
        most_stars=MOST_STARS,
        LESSONS=LESSONS,
        **_growth_values(player, markbook, now),
    )


@blueprint.get("/export")
def export(player: Player, class_: Class, error: Refusal | None = None) -> Response:
    choice = _Choice(*session.get(_LAST_EXPORT, ("canvas", "comma")))
    if wants_json() and not error:
        return json_response(choice._asdict())
    markbook = markbook_of(player, class_, clock.now(), with_work=False)
    return page(
        "classroom/assignments/markbook_export.html",
        error,
        class_=class_,
        choice=choice,
        any_graded=any(one.is_graded for one in markbook.assignments),
        without_id=[one.seat for one in markbook.students if not one.seat.school_id],
        class_size=len(markbook.students),
    )


@blueprint.post("/export")
def choose_export(player: Player, class_: Class) -> Response:
    """A post, since this browser remembers the choice. The file's own address stays the same."""
    try:
        choice = _read_choice(request.form)
    except Refusal as refusal:
        return export(player, class_, refusal)
    session[_LAST_EXPORT] = [form := choice.format or "detail", choice.separator]
    return redirect(host_url(class_, ".download", format=form, separator=choice.separator), 303)


@blueprint.get("/markbook.csv")
def download(player: Player, class_: Class) -> Response:
    form, name = _read_choice(request.args)
    wait_for_class(player, class_)
    now, separator = clock.now(), _SEPARATORS[name]
    markbook = markbook_of(player, class_, now)
    if form == "detail":
        leaderboard.wait_for_marks(player, class_.host_key)
        rounds = leaderboard.every_round(player, class_, now)
        table = exports.detail_csv(with_places(player, markbook), rounds, now, separator)
    elif form:
        # Students read these titles, and a gradebook knows its columns by them, whoever exports.
        answer_in(class_.language)
        table = (exports.canvas_csv if form == "canvas" else exports.scores_csv)(
            markbook, separator
        )
    else:
        table = exports.markbook_csv(with_places(player, markbook), separator)
    return attachment(f"{form or 'markbook'}-{class_.code}.csv", table, "text/csv")


def _read_choice(fields: Mapping[str, str]) -> _Choice:
    form, separator = (tidy(fields.get(name, "")) for name in _Choice._fields)
    if form and form not in _FORMATS:
        raise Refusal(
            msg("For format, give canvas, scores or detail, not {text}.", text=quoted(form))
        )
    if separator not in _SEPARATORS:
        raise Refusal(
            msg("For separator, give comma or semicolon, not {text}.", text=quoted(separator))
        )
    return _Choice(form, "comma" if _SEPARATORS[separator] == "," else "semicolon")


def _column(assignment: Assignment, markbook: Markbook, class_: Class, now: int) -> _Column:
    given = [work for _, work in markbook.given(assignment)]
    grades = [found for work in given if (found := grade(assignment, work)) is not None]
    time = assignment.opens_at if assignment.opens_at > now else assignment.deadline
    return _Column(
        assignment,
        dates.day_in(class_, time) if time else None,
        len(given),
        sum(work.state == "done" for work in given),
        round(fmean(grades)) if grades else None,
    )


def _rules(assignments: Iterable[Assignment]) -> dict[str, list[int]]:
    """Each rule for a score, with the numbers of the assignments that follow it."""
    numbers = defaultdict(list)
    for one in assignments:
        numbers[str(scores.rule(one))].append(one.number)
    return numbers


def _growth_values(player: Player, markbook: Markbook, now: int) -> dict[str, Any]:
    return {
        "students": markbook.students,
        "advice": advice_for(player, markbook, now),
        "unmarked": any(row.unmarked for row in markbook.students),
        "on_boards": markbook.on_boards(),
        "in_lessons": [(LESSONS[lesson], *figures) for lesson, *figures in markbook.in_lessons()],
    }


def _json(player: Player, markbook: Markbook, now: int) -> Json:
    unmarked = any(row.unmarked for row in markbook.students)
    return {
        **presenter.list_json(markbook.assignments, now),
        "students": [_student_json(row, markbook) for row in markbook.students],
        "skills": [
            {"technique": technique} | presenter.growth_json(growth, unmarked=unmarked)
            for technique, growth in markbook.on_boards().items()
        ],
        "lessons": [
            {"id": lesson, "mastered": mastered, "brought": brought}
            | presenter.growth_json(puzzles)
            for lesson, mastered, puzzles, brought in markbook.in_lessons()
        ],
        "next": presenter.advice_json(advice_for(player, markbook, now)),
    }


def _student_json(row: StudentRow, markbook: Markbook) -> Json:
    return {
        "id": row.seat.id,
        "name": row.seat.name,
        "school_id": row.seat.school_id,
        "skills": [
            {"technique": technique, "lessons_mastered": mastered, "lessons": lessons}
            | presenter.growth_json(on_boards, unmarked=row.unmarked)
            for technique, (on_boards, mastered, lessons, _) in row.skills.items()
        ],
        "mastered": [lesson for lesson in LESSONS if row.has_mastered(lesson)],
        "brought": row.brought,
        "assignments": [
            {"number": one.number} | presenter.work_json(row.work[one.id])
            for one in markbook.assignments
            if one.id in row.work
        ],
    }
