"""The SQL of own mistakes."""

from typing import Any

import msgspec
from sqlalchemy import bindparam, delete, insert, select, update

from webapp.course.mistakes.models import OwnMistake
from webapp.course.mistakes.tables import own_mistakes
from webapp.course.puzzles import Puzzle
from webapp.infra.database import Transaction

_THIS = own_mistakes.c.id == bindparam("mistake_id")
_OWN = own_mistakes.c.session_id == bindparam("learner_id")
_FIND, _KEPT = select(own_mistakes).where(_THIS), select(own_mistakes).where(_OWN)
_ADD, _REMOVE = insert(own_mistakes), delete(own_mistakes).where(_THIS)
_CHANGING = ("due_at", "tried", "solved")
_SAVE = update(own_mistakes).where(_THIS).values({name: bindparam(name) for name in _CHANGING})
_BRING_BACK = (
    update(own_mistakes)
    .where(_OWN, own_mistakes.c.solved == 0, own_mistakes.c.due_at > bindparam("now"))
    .values(due_at=bindparam("now"))
)


def find(tx: Transaction, mistake_id: str) -> OwnMistake | None:
    row = tx.row(_FIND, mistake_id=mistake_id)
    return _decoded(row) if row else None


def kept(tx: Transaction, learner_id: str) -> list[OwnMistake]:
    return list(map(_decoded, tx.rows(_KEPT, learner_id=learner_id)))


def add(tx: Transaction, mistake: OwnMistake) -> None:
    values = mistake._asdict()
    tx.run(_ADD, puzzle=msgspec.json.encode(values.pop("original")).decode(), **values)


def save(tx: Transaction, mistake: OwnMistake) -> None:
    tx.run(_SAVE, mistake_id=mistake.id, **{name: getattr(mistake, name) for name in _CHANGING})


def remove(tx: Transaction, mistake_id: str) -> None:
    tx.run(_REMOVE, mistake_id=mistake_id)


def make_missed_due(tx: Transaction, learner_id: str, now: int) -> None:
    tx.run(_BRING_BACK, learner_id=learner_id, now=now)


def _decoded(row: tuple[Any, ...]) -> OwnMistake:
    stored = dict(zip(OwnMistake._fields, row, strict=True))
    return OwnMistake(**stored | {"original": msgspec.json.decode(stored["original"], type=Puzzle)})
