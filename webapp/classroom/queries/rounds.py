"""A class's rounds. Only the latest can be on: opening one ends the one before."""

from sqlalchemy import bindparam, insert, select, update

from webapp.classroom.models import Round
from webapp.classroom.tables import classes, rounds
from webapp.infra.database import Transaction

_TIMES = ("started_at", "paused_at", "resumed_at", "paused_for", "ends_at")
_THIS = rounds.c.id == bindparam("round_id")
_ROUNDS = select(
    *(classes.c.code if name == "class_code" else rounds.c[name] for name in Round._fields)
).join_from(rounds, classes)
_FIND = _ROUNDS.where(_THIS)
_HOLD = _FIND.with_for_update(read=True, of=rounds)
_OF_CLASS = _ROUNDS.where(rounds.c.class_id == bindparam("class_id"))
_ALL = _OF_CLASS.order_by(rounds.c.number)
_NUMBERED = _OF_CLASS.where(rounds.c.number == bindparam("number"))
_LATEST = _OF_CLASS.order_by(rounds.c.number.desc()).limit(1)
_LOCK_LATEST = _LATEST.with_for_update(key_share=True, of=rounds)
_START = select(rounds.c.start).where(_THIS)
_INSERT = insert(rounds)
_UPDATE = update(rounds).where(_THIS).values({name: bindparam(name) for name in _TIMES})


def find(tx: Transaction, round_id: str, *, hold: bool = False) -> Round | None:
    """With `hold`, the round cannot be paused or ended until the transaction is over."""
    row = tx.row(_HOLD if hold else _FIND, round_id=round_id)
    return Round._make(row) if row else None


def numbered(tx: Transaction, class_id: str, number: int) -> Round | None:
    row = tx.row(_NUMBERED, class_id=class_id, number=number)
    return Round._make(row) if row else None


def latest(tx: Transaction, class_id: str, *, lock: bool = False) -> Round | None:
    """`lock` waits for the moves in flight, and keeps new ones waiting."""
    row = tx.row(_LOCK_LATEST if lock else _LATEST, class_id=class_id)
    return Round._make(row) if row else None


def of_class(tx: Transaction, class_id: str) -> list[Round]:
    return [Round._make(row) for row in tx.rows(_ALL, class_id=class_id)]


def start_of(tx: Transaction, round_id: str) -> bytes:
    """The saved game that every attempt starts from."""
    return bytes(tx.value(_START, round_id=round_id) or b"")


def add(tx: Transaction, round_: Round, start: bytes) -> None:
    tx.run(_INSERT, start=start, **round_._asdict())


def save_times(tx: Transaction, round_: Round) -> None:
    tx.run(_UPDATE, round_id=round_.id, **round_._asdict())
