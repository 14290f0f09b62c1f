"""A class's assignments, and who has each."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import bindparam, delete, exists, insert, select, update

from webapp.classroom.assignments.models import Assignment
from webapp.classroom.tables import assignees, assignments, classes
from webapp.games.tables import games
from webapp.infra.database import Transaction

_THIS = assignments.c.id == bindparam("assignment_id")
_IN_CLASS = assignments.c.class_id == bindparam("class_id")
_FIND = select(assignments, classes.c.code).join_from(assignments, classes).where(_THIS)
_HOLD = _FIND.with_for_update(read=True, of=assignments)
_OF_CLASS = select(assignments).where(_IN_CLASS).order_by(assignments.c.number)
_NUMBERED = _OF_CLASS.where(assignments.c.number == bindparam("number"))
_ANY_DUE = select(
    exists().where(
        _IN_CLASS, assignments.c.deadline > bindparam("now"), assignments.c.closed_at.is_(None)
    )
)
_INSERT = insert(assignments)
_UPDATE = (
    update(assignments)
    .where(_THIS)
    .values({name: bindparam(name) for name in Assignment._fields[3:]})
)
_DELETE_GAMES = delete(games).where(games.c.mode_key == bindparam("assignment_id"))
_DELETE = delete(assignments).where(_THIS)

_ASSIGNEES = select(assignees).join(assignments).where(_IN_CLASS)
_ASSIGN = insert(assignees)
_UNASSIGN = delete(assignees).where(assignees.c.assignment_id == bindparam("assignment_id"))


def with_class_code(
    tx: Transaction, assignment_id: str, *, hold: bool
) -> tuple[Assignment, str] | None:
    """A held assignment cannot be closed or changed until the transaction is over."""
    row = tx.row(_HOLD if hold else _FIND, assignment_id=assignment_id)
    return (Assignment._make(row[:-1]), row[-1]) if row else None


def numbered(tx: Transaction, class_id: str, number: int) -> Assignment | None:
    row = tx.row(_NUMBERED, class_id=class_id, number=number)
    return Assignment._make(row) if row else None


def of_class(tx: Transaction, class_id: str) -> list[Assignment]:
    return list(map(Assignment._make, tx.rows(_OF_CLASS, class_id=class_id)))


def any_due(tx: Transaction, class_id: str, now: int) -> bool:
    return bool(tx.value(_ANY_DUE, class_id=class_id, now=now))


def add(tx: Transaction, assignment: Assignment) -> None:
    tx.run(_INSERT, **assignment._asdict())


def save(tx: Transaction, assignment: Assignment) -> None:
    tx.run(_UPDATE, assignment_id=assignment.id, **assignment._asdict())


def remove(tx: Transaction, assignment_id: str) -> None:
    """With its games. Lock the class's seats first, so that none starts another."""
    tx.run(_DELETE_GAMES, assignment_id=assignment_id)
    tx.run(_DELETE, assignment_id=assignment_id)


def chosen_seats(tx: Transaction, class_id: str) -> dict[str, set[str]]:
    """By assignment id, for those that are not for everyone."""
    chosen: dict[str, set[str]] = defaultdict(set)
    for assignment_id, seat_id in tx.rows(_ASSIGNEES, class_id=class_id):
        chosen[assignment_id].add(seat_id)
    return chosen


def choose_seats(tx: Transaction, assignment_id: str, seat_ids: Iterable[str]) -> None:
    tx.run(_UNASSIGN, assignment_id=assignment_id)
    for seat_id in seat_ids:
        tx.run(_ASSIGN, assignment_id=assignment_id, seat_id=seat_id)
