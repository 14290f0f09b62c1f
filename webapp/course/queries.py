"""Finding and storing progress and puzzles."""

from typing import Any

import msgspec
from sqlalchemy import bindparam, delete, insert, select, update

from webapp.course.lessons import LESSONS
from webapp.course.mastery import Progress
from webapp.course.models import PuzzleRow
from webapp.course.tables import progress, puzzles
from webapp.infra.database import Transaction

_OWN_PROGRESS = progress.c.session_id == bindparam("session_id")
_PROGRESS = select(*progress.c[Progress._fields]).where(_OWN_PROGRESS)
_FORGET_PROGRESS = delete(progress).where(_OWN_PROGRESS, progress.c.lesson == bindparam("lesson"))
_ADD_PROGRESS = insert(progress)

_THIS = puzzles.c.id == bindparam("puzzle_id")
_OWN = puzzles.c.session_id == bindparam("session_id")
_FIND = select(puzzles).where(_THIS)
_UNANSWERED = select(puzzles).where(_OWN, puzzles.c.answer.is_(None))
_MISTAKES = (
    select(puzzles)
    .where(_OWN, puzzles.c.lesson == bindparam("lesson"), ~puzzles.c.correct)
    .order_by(puzzles.c.number.desc())
    .limit(bindparam("most"))
)
_ADD = insert(puzzles)
_CHANGING = ("mixed", "answer", "correct", "answered_at")
_SAVE = update(puzzles).where(_THIS).values({name: bindparam(name) for name in _CHANGING})
_FORGET = delete(puzzles).where(
    _OWN, puzzles.c.lesson == bindparam("lesson"), puzzles.c.number <= bindparam("number")
)


def course_of(tx: Transaction, session_id: str) -> dict[str, Progress]:
    """For every lesson, in order."""
    stored = {row[0]: Progress._make(row) for row in tx.rows(_PROGRESS, session_id=session_id)}
    return {lesson: stored.get(lesson, Progress(lesson)) for lesson in LESSONS}


def save_progress(tx: Transaction, session_id: str, new: Progress) -> None:
    tx.run(_FORGET_PROGRESS, session_id=session_id, lesson=new.lesson)
    tx.run(_ADD_PROGRESS, session_id=session_id, **new._asdict())


def find(tx: Transaction, puzzle_id: str) -> PuzzleRow | None:
    row = tx.row(_FIND, puzzle_id=puzzle_id)
    return _decoded(row) if row else None


def unanswered(tx: Transaction, session_id: str) -> dict[str, PuzzleRow]:
    """By lesson, since each has one at most."""
    rows = map(_decoded, tx.rows(_UNANSWERED, session_id=session_id))
    return {row.lesson: row for row in rows}


def mistakes(tx: Transaction, session_id: str, lesson: str, most: int) -> list[PuzzleRow]:
    """The latest first."""
    return list(map(_decoded, tx.rows(_MISTAKES, session_id=session_id, lesson=lesson, most=most)))


def add(tx: Transaction, row: PuzzleRow) -> None:
    tx.run(_ADD, **_encoded(row))


def save(tx: Transaction, row: PuzzleRow) -> None:
    tx.run(_SAVE, puzzle_id=row.id, **_encoded(row))


def forget_up_to(tx: Transaction, session_id: str, lesson: str, number: int) -> None:
    tx.run(_FORGET, session_id=session_id, lesson=lesson, number=number)


def _encoded(row: PuzzleRow) -> dict[str, object]:
    puzzle, answer = (msgspec.json.encode(part).decode() for part in (row.puzzle, row.answer))
    return row._asdict() | {"puzzle": puzzle, "answer": answer if row.answer else None}


def _decoded(values: tuple[Any, ...]) -> PuzzleRow:
    stored = dict(zip(PuzzleRow._fields, values, strict=True))
    for name in ("puzzle", "answer"):
        stored[name] = stored[name] and msgspec.json.decode(stored[name])
    # Not strict, since SQLite gives a Boolean as a number.
    return msgspec.convert(list(stored.values()), PuzzleRow, strict=False)
