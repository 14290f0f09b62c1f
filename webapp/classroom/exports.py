"""A class's marks as files: for Canvas, for any gradebook, and in full detail."""

import re
from collections.abc import Iterable, Iterator, Sequence

from webapp.classroom.assignments.markbook import Markbook, StudentRow, grade
from webapp.classroom.assignments.models import Assignment
from webapp.classroom.assignments.scores import FULL
from webapp.classroom.rounds.leaderboard import RoundResults, standings
from webapp.classroom.seats.models import Seat
from webapp.classroom.spreadsheets import BEING_MARKED, as_id, as_text, csv_file
from webapp.coach.protocol import Technique
from webapp.coach.scores import Tries
from webapp.course.lessons import LESSONS
from webapp.games.ranking import whole_percent
from webapp.infra import clock

_POINTS_POSSIBLE = "Points Possible"
_CANVAS_TOTAL = re.compile("(Current|Final|Override) (Score|Points|Grade|Status)")
_CANVAS_ID = re.compile(r"\((\d+)\)$")
_OF_A_TECHNIQUE = ("lessons_mastered", "percent", "first_percent", "latest_percent")
_OF_A_ROUND = (
    *("game", "board", "status", "place", "turns", "seconds", "explored_percent", "hints_used"),
    *("attempts", "latest_status"),
)


def scores_csv(markbook: Markbook, separator: str) -> bytes:
    """A cell is a number or blank, since Moodle refuses the whole file for one word in it."""
    graded = _graded(markbook)
    headings = ["name", "school_id", *(as_text(_title(one)) for one in graded)]
    rows = (
        [as_text(one.seat.name), as_id(one.seat.school_id), *_grades(one, graded)]
        for one in markbook.students
    )
    return csv_file(headings, rows, separator)


def canvas_csv(markbook: Markbook, separator: str) -> bytes:
    graded = _graded(markbook)
    headings = ["Student", "ID", "Section", *map(_canvas_title, graded)]
    points = [_POINTS_POSSIBLE, "", "", *[FULL] * len(graded)]
    rows = (
        [_canvas_name(one.seat), as_id(one.seat.school_id), "", *_grades(one, graded)]
        for one in markbook.students
    )
    return csv_file(headings, [points, *rows], separator)


def _graded(markbook: Markbook) -> list[Assignment]:
    return [one for one in markbook.assignments if one.is_graded]


def _grades(student: StudentRow, assignments: Iterable[Assignment]) -> list[int | None]:
    return [grade(one, student.work.get(one.id)) for one in assignments]


def _title(assignment: Assignment) -> str:
    """With its number, since Canvas reads two columns of one title from the first of them."""
    return f"{assignment.number}. {assignment.name}"


def _canvas_title(assignment: Assignment) -> str:
    """Canvas drops a column with "Final Score" in its title, taking it for a total of its own.

    It would also write a column called "Week (12)" over its own assignment with the id 12.
    """
    title = _CANVAS_TOTAL.sub(lambda total: total[0].capitalize(), _title(assignment))
    return as_text(_CANVAS_ID.sub(r"[\1]", title))


def _canvas_name(seat: Seat) -> str:
    """Students choose names, and Canvas reads the full marks from any row with those words."""
    return as_text(seat.name.replace(_POINTS_POSSIBLE, _POINTS_POSSIBLE.capitalize()))


def markbook_csv(markbook: Markbook, separator: str) -> bytes:
    return csv_file(_headings(markbook), _rows(markbook), separator)


def detail_csv(
    markbook: Markbook, results: Sequence[RoundResults], now: int, separator: str
) -> bytes:
    """The markbook's columns where its own file has them, then ids, scores and each round."""
    graded = _graded(markbook)

    def headings() -> Iterator[str]:
        yield from (*_headings(markbook), "school_id")
        yield from (f"{_title(one)}: score" for one in graded)
        yield from (f"Round {one.round.number}: {part}" for one in results for part in _OF_A_ROUND)

    def rows() -> Iterator[list[object]]:
        in_rounds = [{seat.id: cells for seat, cells in _in_round(one, now)} for one in results]
        # For a student who left between the reading of the markbook and that of the rounds.
        gone = [""] * len(_OF_A_ROUND)
        for student, row in zip(markbook.students, _rows(markbook), strict=True):
            row += as_id(student.seat.school_id), *_grades(student, graded)
            yield row + [cell for one in in_rounds for cell in one.get(student.seat.id, gone)]

    return csv_file(headings(), rows(), separator)


def results_csv(results: Iterable[RoundResults], now: int) -> bytes:
    rows = (
        (as_text(seat.name), one.round.number, *cells)
        for one in results
        for seat, cells in _in_round(one, now)
    )
    return csv_file(("name", "round", *_OF_A_ROUND), rows)


def _in_round(result: RoundResults, now: int) -> Iterator[tuple[Seat, Sequence[object]]]:
    round_, students = result
    board = round_.game, str(round_.label)
    places = {
        row.who.id: BEING_MARKED if row.score.unmarked else row.place for row in standings(students)
    }
    for seat, first, latest, _ in students:
        if first is None or latest is None:
            yield seat, (*board, "waiting", "", "", "", "", "", 0, "waiting")
            continue
        seconds = round_.time_of(first, now) // clock.SECOND
        figures = places[seat.id], first.turn, seconds, whole_percent(first.progress)
        hints = "yes" if first.assisted else "no"
        yield seat, (*board, first.status, *figures, hints, latest.number, latest.status)


def _headings(markbook: Markbook) -> Iterator[str]:
    yield from ("name", "done", "missed", "lessons_mastered")
    for technique in Technique:
        yield from (f"{technique.name.lower()}_{part}" for part in _OF_A_TECHNIQUE)
    for one in markbook.assignments:
        yield from (f"{_title(one)}: {part}" for part in _parts(one))
    # These come last, and only if needed, so that older sheets read the file as before.
    if _any_brought(markbook):
        yield from ("lessons_brought", "brought")


def _rows(markbook: Markbook) -> Iterator[list[object]]:
    any_brought = _any_brought(markbook)
    for one in markbook.students:
        yield [*_summary(one), *_work(one, markbook), *(_brought(one) if any_brought else ())]


def _any_brought(markbook: Markbook) -> bool:
    return any(one.brought for one in markbook.students)


def _parts(assignment: Assignment) -> tuple[str, ...]:
    return ("state", "played", "won", "place")[: 4 if assignment.same else 3]


def _summary(student: StudentRow) -> Iterator[object]:
    states = [one.state for one in student.work.values()]
    yield from (as_text(student.seat.name), states.count("done"), states.count("missed"))
    yield sum(map(student.has_mastered, student.lessons))
    for mastery in student.skills.values():
        yield mastery.lessons_mastered
        yield from (
            BEING_MARKED if student.unmarked else _percent(one) for one in mastery.on_boards
        )


def _work(student: StudentRow, markbook: Markbook) -> Iterator[object]:
    for assignment in markbook.assignments:
        work, width = student.work.get(assignment.id), len(_parts(assignment))
        row = markbook.places.get((assignment.id, student.seat.id))
        place = "" if row is None else BEING_MARKED if row.score.gambles is None else row.place
        yield from (work.state, work.played, work.won, place)[:width] if work else [""] * width


def _brought(student: StudentRow) -> tuple[int, str]:
    return len(student.brought), "; ".join(str(LESSONS[one].title) for one in student.brought)


def _percent(tries: Tries) -> int | str:
    return whole_percent(tries.accuracy or 0) if tries.enough else ""
