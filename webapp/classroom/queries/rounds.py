"""A class's rounds. Only the latest can be on: opening one ends the one before."""

from typing import Any, Literal

from sqlalchemy import bindparam, insert, select, update

from webapp.classroom.models import Round
from webapp.classroom.tables import classes, rounds
from webapp.infra.database import Transaction
from webapp.infra.sweeper import CUTOFF

COLUMNS = [classes.c.code if name == "class_code" else rounds.c[name] for name in Round._fields]

_TIMES = ("started_at", "paused_at", "resumed_at", "paused_for", "ends_at", "ended")
_THIS = rounds.c.id == bindparam("round_id")
_ROUNDS = select(*COLUMNS).join_from(rounds, classes)
_FIND = {
    None: _ROUNDS.where(_THIS),
    "hold": _ROUNDS.where(_THIS).with_for_update(read=True, of=rounds),
    "update": _ROUNDS.where(_THIS).with_for_update(key_share=True, of=rounds),
}
_OF_CLASS = _ROUNDS.where(rounds.c.class_id == bindparam("class_id"))
_AFTER = _OF_CLASS.where(rounds.c.number > bindparam("number")).order_by(rounds.c.number)
_NUMBERED = _OF_CLASS.where(rounds.c.number == bindparam("number"))
_LATEST = _OF_CLASS.order_by(rounds.c.number.desc()).limit(1)
_LOCK_LATEST = _LATEST.with_for_update(key_share=True, of=rounds)
_START = select(rounds.c.start).where(_THIS)
_INSERT = insert(rounds)
_UPDATE = update(rounds).where(_THIS).values({name: bindparam(name) for name in _TIMES})
_MARK_ENDED = update(rounds).where(_THIS).values(ended=True)
OVERDUE = ~rounds.c.ended & rounds.c.paused_at.is_(None) & (rounds.c.ends_at <= CUTOFF)
_RAN_OUT = select(rounds.c.id).where(OVERDUE, rounds.c.ends_at > bindparam("since"))


def from_row(row: tuple[Any, ...]) -> Round:
    return Round._make(row)


def ran_out_between(tx: Transaction, since: int, now: int) -> list[str]:
    """The ids of those that are not yet stored as ended."""
    return [round_id for (round_id,) in tx.rows(_RAN_OUT, since=since, cutoff=now)]


def mark_ended(tx: Transaction, round_id: str) -> None:
    tx.run(_MARK_ENDED, round_id=round_id)


def find(
    tx: Transaction, round_id: str, *, lock: Literal["hold", "update"] | None = None
) -> Round | None:
    """A held round cannot be paused or ended until the transaction is over."""
    row = tx.row(_FIND[lock], round_id=round_id)
    return from_row(row) if row else None


def numbered(tx: Transaction, class_id: str, number: int) -> Round | None:
    row = tx.row(_NUMBERED, class_id=class_id, number=number)
    return from_row(row) if row else None


def latest(tx: Transaction, class_id: str, *, lock: bool = False) -> Round | None:
    """`lock` waits for the moves in flight, and keeps new ones waiting."""
    row = tx.row(_LOCK_LATEST if lock else _LATEST, class_id=class_id)
    return from_row(row) if row else None


def after(tx: Transaction, class_id: str, number: int) -> list[Round]:
    return list(map(from_row, tx.rows(_AFTER, class_id=class_id, number=number)))


def start_of(tx: Transaction, round_id: str) -> bytes:
    """The saved game that every attempt starts from."""
    return bytes(tx.value(_START, round_id=round_id) or b"")


def add(tx: Transaction, round_: Round, start: bytes, explored: float, hazards_key: str) -> None:
    board = {"start": start, "explored_at_start": explored, "hazards_key": hazards_key}
    tx.run(_INSERT, **board, **round_._asdict())


def save_times(tx: Transaction, round_: Round) -> None:
    tx.run(_UPDATE, round_id=round_.id, **round_._asdict())
