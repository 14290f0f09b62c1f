"""Finding and storing progress and puzzles."""

from typing import Any, NamedTuple, TypeVar

import msgspec
from sqlalchemy import bindparam, delete, insert, select, text, update

from webapp.course.lessons import LESSONS
from webapp.course.mastery import ELSEWHERE, Progress
from webapp.course.models import PuzzleRow
from webapp.course.tables import keepers, progress, puzzles
from webapp.infra.database import Transaction
from webapp.players.tables import sessions

Row = TypeVar("Row", bound=NamedTuple)

_OWN_PROGRESS = progress.c.session_id == bindparam("session_id")
_PROGRESS = select(*progress.c[Progress._fields]).where(_OWN_PROGRESS)
_MASTERED = _PROGRESS.where(progress.c.mastered_by.is_not(None)).order_by(progress.c.lesson)
# A seat writes to its keeper's rows without that person's lock, so neither write undoes the other.
_UPSERT = f"""
    INSERT INTO lesson_progress (session_id, {", ".join(Progress._fields)})
    VALUES (:session_id, :{", :".join(Progress._fields)})
    ON CONFLICT (session_id, lesson) DO UPDATE
"""
_SAVE_PROGRESS = text(f"""{_UPSERT}
    SET tried = :tried, solved = :solved, first_tries = :first_tries, latest_tries = :latest_tries,
        seen_at = :seen_at,
        mastered_by = coalesce(excluded.mastered_by, lesson_progress.mastered_by),
        mastered_at = coalesce(excluded.mastered_at, lesson_progress.mastered_at),
        confirmed_at = coalesce(excluded.confirmed_at, lesson_progress.confirmed_at)
""")
_CREDIT = text(f"""{_UPSERT}
    SET mastered_by = :mastered_by, mastered_at = :mastered_at, confirmed_at = :confirmed_at
    WHERE lesson_progress.mastered_by IS NULL
""")

_KEPT = keepers.c.session_id == bindparam("seat_id")
_KEEPER = (
    select(sessions.c.id)
    .join(keepers, keepers.c.person_id == sessions.c.id)
    .where(_KEPT, keepers.c.person_id != keepers.c.session_id)
)
_HOLD_KEEPER = _KEEPER.with_for_update(read=True, key_share=True, of=sessions)
_ADD_KEEPER, _FORGET_KEEPER = insert(keepers), delete(keepers).where(_KEPT)

_THIS = puzzles.c.id == bindparam("puzzle_id")
_OWN = puzzles.c.session_id == bindparam("session_id")
_FIND = select(puzzles).where(_THIS)
_IN_LESSON = _OWN & (puzzles.c.lesson == bindparam("lesson"))
_UNANSWERED = select(puzzles).where(_IN_LESSON, puzzles.c.answer.is_(None), ~puzzles.c.mixed)
_MISSED_IN_RUN = (
    select(puzzles)
    .where(_OWN, puzzles.c.place.is_not(None), ~puzzles.c.correct)
    .order_by(puzzles.c.place)
)
_MISTAKES = (
    select(puzzles)
    .where(_IN_LESSON, puzzles.c.number.is_not(None), ~puzzles.c.correct)
    .order_by(puzzles.c.number.desc())
    .limit(bindparam("most"))
)
_ADD = insert(puzzles)
_CHANGING = ("number", "answer", "correct", "answered_at")
_SAVE = update(puzzles).where(_THIS).values({name: bindparam(name) for name in _CHANGING})
_FORGET = delete(puzzles).where(
    _IN_LESSON,
    puzzles.c.number <= bindparam("number"),
    # The end of a run lists its misses.
    puzzles.c.correct | puzzles.c.place.is_(None),
)


def begun(tx: Transaction, session_id: str) -> dict[str, Progress]:
    """For the lessons that have a row."""
    return {row[0]: Progress._make(row) for row in tx.rows(_PROGRESS, session_id=session_id)}


def course_of(tx: Transaction, session_id: str) -> dict[str, Progress]:
    """For every lesson, in order."""
    stored = begun(tx, session_id)
    return {lesson: stored.get(lesson, Progress(lesson)) for lesson in LESSONS}


def save_progress(tx: Transaction, session_id: str, new: Progress) -> None:
    """If it is a seat's and is mastered, the pass that keeps the seat's lessons gets it too."""
    tx.run(_SAVE_PROGRESS, session_id=session_id, **new._asdict())
    if new.mastered_at and (keeper := hold_keeper(tx, session_id)):
        credit(tx, keeper, new, new.mastered_at)


def mastered(tx: Transaction, session_id: str) -> dict[str, Progress]:
    stored = map(Progress._make, tx.rows(_MASTERED, session_id=session_id))
    return {one.lesson: one for one in stored}


def credit(tx: Transaction, session_id: str, earned: Progress, moment: int) -> None:
    """With mastery that was earned in another session. The tries stay where they were made."""
    copy = Progress(earned.lesson, mastered_by=ELSEWHERE, seen_at=earned.seen_at)
    copy = copy._replace(mastered_at=moment, confirmed_at=moment)
    tx.run(_CREDIT, session_id=session_id, **copy._asdict())


def keeper_of(tx: Transaction, seat_id: str) -> str | None:
    person_id: str | None = tx.value(_KEEPER, seat_id=seat_id)
    return person_id


def hold_keeper(tx: Transaction, seat_id: str) -> str | None:
    """The same, and that pass cannot be deleted until the transaction ends."""
    person_id: str | None = tx.value(_HOLD_KEEPER, seat_id=seat_id)
    return person_id


def set_keeper(tx: Transaction, seat_id: str, person_id: str | None) -> None:
    """With None the seat is stored as its own keeper, which remembers that its student said no."""
    tx.run(_FORGET_KEEPER, seat_id=seat_id)
    tx.run(_ADD_KEEPER, session_id=seat_id, person_id=person_id or seat_id)


def find(tx: Transaction, puzzle_id: str) -> PuzzleRow | None:
    row = tx.row(_FIND, puzzle_id=puzzle_id)
    return decoded(PuzzleRow, row) if row else None


def unanswered(tx: Transaction, session_id: str, lesson: str) -> PuzzleRow | None:
    """The lesson's own. A run's puzzle is no part of its lesson until it is answered."""
    row = tx.row(_UNANSWERED, session_id=session_id, lesson=lesson)
    return decoded(PuzzleRow, row) if row else None


def missed_in_run(tx: Transaction, session_id: str) -> list[PuzzleRow]:
    return [decoded(PuzzleRow, row) for row in tx.rows(_MISSED_IN_RUN, session_id=session_id)]


def mistakes(tx: Transaction, session_id: str, lesson: str, most: int) -> list[PuzzleRow]:
    """The wrong tries, latest first."""
    return [
        decoded(PuzzleRow, row)
        for row in tx.rows(_MISTAKES, session_id=session_id, lesson=lesson, most=most)
    ]


def add(tx: Transaction, row: PuzzleRow) -> None:
    tx.run(_ADD, **_encoded(row))


def save(tx: Transaction, row: PuzzleRow) -> None:
    tx.run(_SAVE, puzzle_id=row.id, **_encoded(row))


def forget_up_to(tx: Transaction, session_id: str, lesson: str, number: int) -> None:
    tx.run(_FORGET, session_id=session_id, lesson=lesson, number=number)


def _encoded(row: PuzzleRow) -> dict[str, object]:
    puzzle, answer = (msgspec.json.encode(part).decode() for part in (row.puzzle, row.answer))
    return row._asdict() | {"puzzle": puzzle, "answer": answer if row.answer else None}


def decoded(kind: type[Row], values: tuple[Any, ...]) -> Row:
    """A row of any table that keeps a `puzzle` and its `answer` as JSON."""
    stored = dict(zip(kind._fields, values, strict=True))
    for name in ("puzzle", "answer"):
        stored[name] = stored[name] and msgspec.json.decode(stored[name])
    # Not strict, since SQLite gives a Boolean as a number.
    return msgspec.convert(list(stored.values()), kind, strict=False)
