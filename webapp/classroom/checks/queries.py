"""The SQL of checks' puzzles."""

from collections import defaultdict

import msgspec
from sqlalchemy import bindparam, insert, select, update

from webapp.classroom.assignments.tables import assignments, work
from webapp.classroom.checks.models import CheckPuzzle, Taken
from webapp.classroom.checks.tables import check_puzzles
from webapp.classroom.seats.tables import seats
from webapp.course.queries import decoded
from webapp.infra.database import Transaction

_THIS = check_puzzles.c.id == bindparam("puzzle_id")
_OWNER = (
    select(check_puzzles.c.seat_id, assignments.c.number)
    .join(assignments, assignments.c.id == check_puzzles.c.assignment_id)
    .where(_THIS)
)
_OF_WORK = (
    select(check_puzzles)
    .filter_by(assignment_id=bindparam("assignment_id"), seat_id=bindparam("seat_id"))
    .order_by(check_puzzles.c.number)
)
_ADD = insert(check_puzzles)
_SAVE = (
    update(check_puzzles)
    .where(_THIS)
    .values({name: bindparam(name) for name in ("answer", "correct", "answered_at")})
)
_FINISHED = (
    select(*check_puzzles.c["seat_id", "assignment_id", "lesson", "correct", "answered_at"])
    .select_from(seats.join(work).join(assignments).join(check_puzzles))
    .where(seats.c.class_id == bindparam("class_id"), work.c.played >= assignments.c.boards)
)


def owner(tx: Transaction, puzzle_id: str) -> tuple[str, int] | None:
    """Its seat's id, and its check's number in the class."""
    row = tx.row(_OWNER, puzzle_id=puzzle_id)
    return (row[0], row[1]) if row else None


def of_work(tx: Transaction, assignment_id: str, seat_id: str) -> list[CheckPuzzle]:
    """In order."""
    rows = tx.rows(_OF_WORK, assignment_id=assignment_id, seat_id=seat_id)
    return [decoded(CheckPuzzle, row) for row in rows]


def add(tx: Transaction, row: CheckPuzzle) -> None:
    tx.run(_ADD, **row._asdict() | {"puzzle": msgspec.json.encode(row.puzzle).decode()})


def save_answer(tx: Transaction, row: CheckPuzzle) -> None:
    answer = msgspec.json.encode(row.answer).decode()
    tx.run(_SAVE, puzzle_id=row.id, answer=answer, correct=row.correct, answered_at=row.answered_at)


def finished_in(tx: Transaction, class_id: str) -> list[Taken]:
    """The earliest first."""
    right: dict[tuple[str, str], set[str]] = defaultdict(set)
    times: dict[tuple[str, str], list[int]] = defaultdict(list)
    for seat_id, assignment_id, lesson, correct, at in tx.rows(_FINISHED, class_id=class_id):
        times[seat_id, assignment_id].append(at)
        if correct:
            right[seat_id, assignment_id].add(lesson)
    taken = (Taken(*key, frozenset(right[key]), min(at), max(at)) for key, at in times.items())
    return sorted(taken, key=lambda one: one.last_answer_at)
