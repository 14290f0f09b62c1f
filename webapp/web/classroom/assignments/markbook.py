"""The host's routes for the markbook: the grid, one student's page of it, and its file."""

from collections import Counter
from functools import cache

from flask import request
from werkzeug.wrappers import Response

from webapp.classroom.assignments.markbook import (
    Markbook,
    StudentRow,
    advice_for,
    markbook_csv,
    markbook_of,
    wait_for_class,
    with_places,
)
from webapp.classroom.classes.models import Class
from webapp.course.lessons import LESSONS
from webapp.course.trail import service as trail_service
from webapp.course.trail.journey import MOST_STARS
from webapp.course.trail.models import Record
from webapp.course.trail.stops import STOPS, Stop
from webapp.engine.text import quoted, tidy
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.players.player import Player
from webapp.sentences import msg
from webapp.web.classroom.assignments import presenter
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.responses import Json, attachment, json_response, page, wants_json

blueprint = HostBlueprint("markbook", __name__, url_prefix=HOST)

_SEPARATORS = {"": ",", "comma": ",", ",": ",", "semicolon": ";", ";": ";"}


@blueprint.get("/markbook")
def show(player: Player, class_: Class) -> Response:
    now = clock.now()
    wait_for_class(player, class_)
    return _answer("classroom/assignments/markbook.html", class_, markbook_of(player, class_, now))


@blueprint.get("/markbook/<token:seat_id>")
def student(player: Player, class_: Class, seat_id: str) -> Response:
    now = clock.now()
    wait_for_class(player, class_)
    markbook = markbook_of(player, class_, now).of_one(seat_id)
    records = trail_service.records_of(player, markbook.students[0].seat.id)
    played = [(stop, records[stop.id]) for stop in STOPS.values() if stop.id in records]
    template = "classroom/assignments/markbook_student.html"
    return _answer(template, class_, markbook, played)


@blueprint.get("/markbook.csv")
def download(player: Player, class_: Class) -> Response:
    asked = tidy(request.args.get("separator", ""))
    wait_for_class(player, class_)
    if asked not in _SEPARATORS:
        raise Refusal(
            msg("For separator, give comma or semicolon, not {text}.", text=quoted(asked))
        )
    markbook = with_places(player, markbook_of(player, class_, clock.now()))
    table = markbook_csv(markbook, _SEPARATORS[asked])
    return attachment(f"markbook-{class_.code}.csv", table, "text/csv")


def _answer(
    template: str, class_: Class, markbook: Markbook, stops: list[tuple[Stop, Record]] | None = None
) -> Response:
    """`stops` is for the page of one student."""
    now = clock.now()
    what_next = advice_for(markbook, now)
    on_boards, in_lessons = markbook.on_boards(), markbook.in_lessons()
    unmarked = any(row.unmarked for row in markbook.students)
    if wants_json():
        return json_response(
            {
                **presenter.list_json(markbook.assignments, now),
                "students": [_student_json(row, markbook) for row in markbook.students],
                "skills": [
                    {"technique": technique} | presenter.growth_json(growth, unmarked=unmarked)
                    for technique, growth in on_boards.items()
                ],
                "lessons": [
                    {"id": lesson, "mastered": mastered, "brought": brought}
                    | presenter.growth_json(puzzles)
                    for lesson, mastered, puzzles, brought in in_lessons
                ],
                "next": presenter.advice_json(what_next),
                **({} if stops is None else {"stars": {stop.id: one.stars for stop, one in stops}}),
            }
        )
    return page(
        template,
        class_=class_,
        now=now,
        students=markbook.students,
        columns=markbook.in_view(now)[::-1],
        done=Counter(
            id for one in markbook.students for id, w in one.work.items() if w.state == "done"
        ),
        given=Counter(id for row in markbook.students for id in row.work),
        advice=what_next,
        stops=stops,
        most_stars=MOST_STARS,
        LESSONS=LESSONS,
        unmarked=unmarked,
        on_boards=on_boards,
        techniques=markbook.techniques_met(),
        score=cache(_score),
        in_lessons=[(LESSONS[lesson], *figures) for lesson, *figures in in_lessons],
    )


def _score(good: int, tried: int, of_boards: bool) -> str:
    """Worded once a page, since a grid can have thousands of cells."""
    if of_boards:
        return str(msg("won {part} of {whole}", part=good, whole=tried))
    return str(msg("{part} of {whole} right", part=good, whole=tried))


def _student_json(row: StudentRow, markbook: Markbook) -> Json:
    return {
        "id": row.seat.id,
        "name": row.seat.name,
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
