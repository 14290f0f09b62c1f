"""The games played in rounds, as dashboards and rankings read them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, CompoundSelect, bindparam, insert, select, union_all

from webapp.engine.protocol import Status
from webapp.infra.database import Transaction
from webapp.store import games
from webapp.store.records import Record
from webapp.store.schema import attempts, rounds


class Attempt(NamedTuple):
    round_id: str
    seat_id: str
    number: int
    game_id: str
    status: Status
    turn: int
    progress: float
    elapsed: int
    assisted: bool
    updated_at: int
    explored_at: int


def _where(*conditions: ColumnElement[bool]) -> CompoundSelect[Any]:
    """One statement over both tables, so that a game that ends meanwhile is seen exactly once."""
    return union_all(
        *(
            select(attempts, *table.c[Attempt._fields[4:]])
            .join_from(attempts, table, table.c.id == attempts.c.game_id)
            .where(*conditions)
            for table in games.TABLES
        )
    )


_IN_ROUND = attempts.c.round_id == bindparam("round_id")
_OF_ROUND = _where(_IN_ROUND)
_OF_SEAT = _where(_IN_ROUND, attempts.c.seat_id == bindparam("seat_id"))
_OF_CLASS = _where(
    attempts.c.round_id.in_(select(rounds.c.id).where(rounds.c.class_id == bindparam("class_id")))
)
_INSERT = insert(attempts)


def of_round(tx: Transaction, round_id: str) -> list[Attempt]:
    return _in_order(tx.rows(_OF_ROUND, round_id=round_id))


def of_seat(tx: Transaction, round_id: str, seat_id: str) -> list[Attempt]:
    return _in_order(tx.rows(_OF_SEAT, round_id=round_id, seat_id=seat_id))


def of_class(tx: Transaction, class_id: str) -> list[Attempt]:
    return _in_order(tx.rows(_OF_CLASS, class_id=class_id))


def game_of(tx: Transaction, attempt: Attempt) -> Record | None:
    """None if its student has just been removed."""
    return games.find(tx, attempt.seat_id, attempt.game_id)


def add(tx: Transaction, record: Record, number: int) -> Record:
    tx.run(
        _INSERT,
        round_id=record.round_id,
        seat_id=record.session_id,
        number=number,
        game_id=record.id,
    )
    return games.add(tx, record)


def _in_order(rows: Iterable[tuple[Any, ...]]) -> list[Attempt]:
    return sorted(map(Attempt._make, rows))
