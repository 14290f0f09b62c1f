"""Each seat's score over all rounds, as it stood when one of them ended."""

from sqlalchemy import bindparam, func, insert, select

from webapp.classroom.models import Round
from webapp.classroom.tables import totals
from webapp.games.ranking import Score
from webapp.infra.database import Transaction

_FIELDS = Score._fields[:-1]
"""Not `unmarked`, since totals are stored only when they are whole."""
_OF_CLASS = totals.c.class_id == bindparam("class_id")
_LATEST = select(func.max(totals.c.round)).where(_OF_CLASS, totals.c.round <= bindparam("number"))
_OF_ROUND = select(totals.c.seat_id, *totals.c[_FIELDS]).where(
    _OF_CLASS, totals.c.round == bindparam("number")
)
_INSERT = insert(totals)


def latest(tx: Transaction, class_id: str, up_to: int) -> tuple[int, dict[str, Score]]:
    """The last round that has totals, or 0, and those totals by seat id."""
    number = tx.value(_LATEST, class_id=class_id, number=up_to) or 0
    rows = tx.rows(_OF_ROUND, class_id=class_id, number=number)
    return number, {row[0]: Score(*row[1:]) for row in rows}


def exist(tx: Transaction, round_: Round) -> bool:
    return bool(tx.value(_LATEST, class_id=round_.class_id, number=round_.number) == round_.number)


def add(tx: Transaction, round_: Round, seat_id: str, score: Score) -> None:
    where = {"class_id": round_.class_id, "round": round_.number, "seat_id": seat_id}
    tx.run(_INSERT, **where, **{name: getattr(score, name) for name in _FIELDS})
