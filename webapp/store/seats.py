"""Seats: a student's place in a class, which owns their games whichever browser sits in it."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select, update

from webapp.infra.database import Transaction
from webapp.store.games import TABLES
from webapp.store.schema import classes, seats, sessions


class Seat(NamedTuple):
    id: str
    class_id: str
    holder_id: str | None
    name: str
    name_key: str
    """The same for all names that count as one."""
    code: str
    join_key: str | None
    """Marks the post that took the seat, so that a repeat of it finds the same one."""
    created_at: int


class Place(NamedTuple):
    """A seat as its holder knows it."""

    seat_id: str
    name: str
    seat_code: str
    class_id: str
    class_code: str
    class_name: str
    show_leaderboard: bool


_THIS = seats.c.id == bindparam("seat_id")
_IN_CLASS = seats.c.class_id == bindparam("class_id")
_HELD = seats.c.holder_id == bindparam("holder_id")

_OF_CLASS = select(seats).where(_IN_CLASS)
_WITH = {
    column: _OF_CLASS.where(seats.c[column] == bindparam("value"))
    for column in ("id", "holder_id", "name_key", "join_key")
}
_WITH_CODE = select(seats).where(seats.c.code == bindparam("code"))
_COUNT = select(func.count()).where(_IN_CLASS)
_PLACES = (
    select(*seats.c["id", "name", "code"], *classes.c["id", "code", "name", "show_leaderboard"])
    .join_from(seats, classes)
    .where(_HELD)
)
_PLACE = _PLACES.where(classes.c.code == bindparam("code"))
_LOCK_PLACE = _PLACE.with_for_update(key_share=True, of=seats)
_LOCK = select(seats.c.id).where(_THIS).with_for_update()

_INSERT_SESSION = insert(sessions)
_INSERT = insert(seats)
_RENAME = update(seats).where(_THIS).values(name=bindparam("name"), name_key=bindparam("name_key"))
_HAND = update(seats).where(_THIS).values(holder_id=bindparam("holder_id"))
_RELEASE = update(seats).where(_IN_CLASS, seats.c.holder_id == bindparam("browser_id"))
_RELEASE = _RELEASE.values(holder_id=None, join_key=None)
_DELETE_GAMES = [
    delete(table).where(table.c.session_id == bindparam("seat_id")) for table in TABLES
]
_DELETE_SESSION = delete(sessions).where(sessions.c.id == bindparam("seat_id"))


def of_class(tx: Transaction, class_id: str) -> list[Seat]:
    """By name, in the same order on every database."""
    found = map(Seat._make, tx.rows(_OF_CLASS, class_id=class_id))
    return sorted(found, key=lambda seat: seat.name_key)


def find(tx: Transaction, class_id: str, column: str, value: str) -> Seat | None:
    row = tx.row(_WITH[column], class_id=class_id, value=value)
    return Seat._make(row) if row else None


def with_code(tx: Transaction, code: str) -> Seat | None:
    row = tx.row(_WITH_CODE, code=code)
    return Seat._make(row) if row else None


def count(tx: Transaction, class_id: str) -> int:
    return int(tx.value(_COUNT, class_id=class_id))


def places(tx: Transaction, holder_id: str) -> list[Place]:
    found = map(Place._make, tx.rows(_PLACES, holder_id=holder_id))
    return sorted(found, key=lambda place: place.class_name)


def place(tx: Transaction, holder_id: str, class_code: str, *, lock: bool = False) -> Place | None:
    row = tx.row(_LOCK_PLACE if lock else _PLACE, holder_id=holder_id, code=class_code)
    return Place._make(row) if row else None


def add(tx: Transaction, seat: Seat) -> None:
    tx.run(_INSERT_SESSION, id=seat.id, data="{}", expires_at=None)
    tx.run(_INSERT, **seat._asdict())


def rename(tx: Transaction, seat_id: str, name: str, name_key: str) -> None:
    tx.run(_RENAME, seat_id=seat_id, name=name, name_key=name_key)


def hand(tx: Transaction, seat_id: str, holder_id: str) -> None:
    tx.run(_HAND, seat_id=seat_id, holder_id=holder_id)


def release(tx: Transaction, class_id: str, holder_id: str) -> None:
    tx.run(_RELEASE, class_id=class_id, browser_id=holder_id)


def remove(tx: Transaction, seat_id: str) -> None:
    tx.run(_LOCK, seat_id=seat_id)
    # Games before their session: a cascade would deadlock with a move that is ending its game.
    for statement in (*_DELETE_GAMES, _DELETE_SESSION):
        tx.run(statement, seat_id=seat_id)
