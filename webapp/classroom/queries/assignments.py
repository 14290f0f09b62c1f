"""A class's assignments, and who has each."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import bindparam, delete, exists, insert, select, true, update

from webapp.classroom.assignments.models import Assignment
from webapp.classroom.assignments.tables import own_terms
from webapp.classroom.tables import assigned_games, assignees, assignments, work
from webapp.games.tables import games, withdrawn_games
from webapp.infra.database import Transaction

_THIS = assignments.c.id == bindparam("assignment_id")
_IN_CLASS = assignments.c.class_id == bindparam("class_id")
_OF_CLASS = select(assignments).where(_IN_CLASS).order_by(assignments.c.number)
_NUMBERED = _OF_CLASS.where(assignments.c.number == bindparam("number"))
_LOCK = select(assignments.c.id).where(_THIS).with_for_update(key_share=True)
_ANY_DUE = select(
    exists().where(
        _IN_CLASS, assignments.c.deadline > bindparam("now"), assignments.c.closed_at.is_(None)
    )
    | exists().where(
        _IN_CLASS,
        own_terms.c.assignment_id == assignments.c.id,
        own_terms.c.deadline > bindparam("now"),
    )
)
_LOCKS = (assignments.c.locks_class == true()) & (assignments.c.opens_at <= bindparam("now"))
_DUE_TO_LOCK = _OF_CLASS.where(_LOCKS)
_CLASSES_DUE_TO_LOCK = select(assignments.c.class_id).where(_LOCKS)
_INSERT = insert(assignments)
_UPDATE = (
    update(assignments)
    .where(_THIS)
    .values({name: bindparam(name) for name in Assignment._fields[3:]})
)
_ITS_GAMES = (games.c.mode_key == bindparam("assignment_id")) & (
    games.c.session_id == bindparam("seat_id")
)
_WITHDRAW_GAMES = insert(withdrawn_games).from_select(
    ["session_id", "game_id"], select(games.c.session_id, games.c.id).where(_ITS_GAMES)
)
_DELETE_GAMES = delete(games).where(_ITS_GAMES)
_DELETE_WORK = [
    delete(table).filter_by(assignment_id=bindparam("assignment_id"), seat_id=bindparam("seat_id"))
    for table in (assigned_games, work, own_terms)
]
_DELETE = delete(assignments).where(_THIS)

_ASSIGNEES = select(assignees).join(assignments).where(_IN_CLASS)
_ASSIGN = insert(assignees)
_UNASSIGN = delete(assignees).where(assignees.c.assignment_id == bindparam("assignment_id"))


def lock(tx: Transaction, assignment_id: str) -> None:
    """Waits for any start or move that is under way, and holds up the next."""
    tx.run(_LOCK, assignment_id=assignment_id)


def numbered(tx: Transaction, class_id: str, number: int) -> Assignment | None:
    row = tx.row(_NUMBERED, class_id=class_id, number=number)
    return Assignment._make(row) if row else None


def of_class(tx: Transaction, class_id: str) -> list[Assignment]:
    return list(map(Assignment._make, tx.rows(_OF_CLASS, class_id=class_id)))


def any_due(tx: Transaction, class_id: str, now: int) -> bool:
    return bool(tx.value(_ANY_DUE, class_id=class_id, now=now))


def due_to_lock(tx: Transaction, class_id: str, now: int) -> list[Assignment]:
    return list(map(Assignment._make, tx.rows(_DUE_TO_LOCK, class_id=class_id, now=now)))


def classes_due_to_lock(tx: Transaction, now: int) -> set[str]:
    return {class_id for (class_id,) in tx.rows(_CLASSES_DUE_TO_LOCK, now=now)}


def add(tx: Transaction, assignment: Assignment) -> None:
    tx.run(_INSERT, **assignment._asdict())


def save(tx: Transaction, assignment: Assignment) -> None:
    tx.run(_UPDATE, assignment_id=assignment.id, **assignment._asdict())


def remove_work(tx: Transaction, assignment_id: str, seat_id: str) -> None:
    """Lock the seat first, so that it starts no other game."""
    for statement in (_WITHDRAW_GAMES, _DELETE_GAMES, *_DELETE_WORK):
        tx.run(statement, assignment_id=assignment_id, seat_id=seat_id)


def remove(tx: Transaction, assignment_id: str) -> None:
    """Remove each seat's work first."""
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
