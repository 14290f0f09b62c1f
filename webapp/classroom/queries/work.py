"""Where each student stands in each assignment. Nothing here reads a game."""

from typing import Any

from sqlalchemy import BigInteger, Select, bindparam, case, exists, func, or_, select, text, update

from webapp.classroom.assignments.models import Assignment, Task, Work
from webapp.classroom.tables import assignees, assignments, seats, work
from webapp.course.tables import progress
from webapp.games.row import GameRow
from webapp.infra.database import Transaction

_NOW = bindparam("now", type_=BigInteger)
_ENDS_AT = func.coalesce(assignments.c.closed_at, assignments.c.deadline)
_MASTERED_IN_TIME = progress.c.mastered_at <= func.coalesce(_ENDS_AT, progress.c.mastered_at)
_CLOSED = assignments.c.closed_at.is_not(None) | (assignments.c.deadline <= _NOW)
_STATE = case(
    (_MASTERED_IN_TIME | (work.c.played >= assignments.c.boards), "done"),
    (_CLOSED, "missed"),
    (work.c.begun.is_not(None) | progress.c.seen_at.is_not(None), "started"),
    else_="todo",
)
_UNFINISHED = or_(_STATE == "todo", _STATE == "started")
_CHOSEN = exists().where(
    assignees.c.assignment_id == assignments.c.id, assignees.c.seat_id == seats.c.id
)
_ALL = (
    select(
        assignments.c.id,
        seats.c.id,
        _STATE,
        func.coalesce(work.c.played, progress.c.tried, 0),
        func.coalesce(work.c.won, progress.c.solved, 0),
        *(func.coalesce(column, 0) for column in work.c["assisted", "moves", "gambles"]),
        func.coalesce(work.c.played - work.c.marked, 0),
    )
    .select_from(seats)
    .join(assignments, assignments.c.class_id == seats.c.class_id)
    .outerjoin(work, (work.c.assignment_id == assignments.c.id) & (work.c.seat_id == seats.c.id))
    .outerjoin(
        progress,
        (progress.c.session_id == seats.c.id) & (progress.c.lesson == assignments.c.lesson),
    )
    .where(assignments.c.everyone | _CHOSEN)
)
_OF_CLASS = _ALL.where(seats.c.class_id == bindparam("class_id"))
_OF_ASSIGNMENT = _ALL.where(assignments.c.id == bindparam("assignment_id"))

_OF_SEAT = _ALL.add_columns(assignments).where(seats.c.id == bindparam("seat_id"))
_SHOWN = _OF_SEAT.where(assignments.c.opens_at <= _NOW)
_IN_ORDER = _SHOWN.order_by(assignments.c.number)
_NUMBERED = _OF_SEAT.where(assignments.c.number == bindparam("number"))
_TO_DO = (
    _SHOWN.where(_UNFINISHED)
    .order_by(assignments.c.deadline.is_(None), assignments.c.deadline, assignments.c.number)
    .limit(bindparam("most"))
)
_FINISHED = (
    _SHOWN.where(~_UNFINISHED).order_by(assignments.c.number.desc()).limit(bindparam("most"))
)
_OF_LESSON = _SHOWN.where(assignments.c.lesson == bindparam("lesson"), _CLOSED.is_not(True)).limit(
    1
)

# Both databases spell this upsert alike, but Core has a separate construct for each.
_BEGIN = text("""
    INSERT INTO work (assignment_id, seat_id, begun, played, won, assisted, moves, marked, gambles)
    VALUES (:assignment_id, :seat_id, 1, 0, 0, 0, 0, 0, 0)
    ON CONFLICT (assignment_id, seat_id) DO UPDATE SET begun = work.begun + 1
    RETURNING begun
""")
_THIS = update(work).where(
    work.c.assignment_id == bindparam("of_assignment"), work.c.seat_id == bindparam("of_seat")
)
_FINISH = _THIS.values(
    played=work.c.played + 1,
    won=work.c.won + bindparam("win"),
    assisted=work.c.assisted + bindparam("help"),
    moves=work.c.moves + bindparam("turns"),
)
_MARK = _THIS.values(marked=work.c.marked + 1, gambles=work.c.gambles + bindparam("more"))
_SEATS = select(work.c.seat_id).where(work.c.assignment_id == bindparam("assignment_id"))
_MOST_BEGUN = _SEATS.with_only_columns(func.max(work.c.begun))


def of_class(tx: Transaction, class_id: str, now: int) -> list[Work]:
    return list(map(Work._make, tx.rows(_OF_CLASS, class_id=class_id, now=now)))


def of_assignment(tx: Transaction, assignment_id: str, now: int) -> list[Work]:
    return list(map(Work._make, tx.rows(_OF_ASSIGNMENT, assignment_id=assignment_id, now=now)))


def tasks(tx: Transaction, seat_id: str, now: int) -> list[Task]:
    """All that have opened."""
    return _tasks(tx, _IN_ORDER, seat_id=seat_id, now=now)


def to_do(tx: Transaction, seat_id: str, now: int, most: int) -> list[Task]:
    """The soonest due first."""
    return _tasks(tx, _TO_DO, seat_id=seat_id, now=now, most=most)


def finished(tx: Transaction, seat_id: str, now: int, most: int) -> list[Task]:
    """Done or missed, the latest first."""
    return _tasks(tx, _FINISHED, seat_id=seat_id, now=now, most=most)


def task(tx: Transaction, seat_id: str, number: int, now: int) -> Task | None:
    """Even one that has yet to open."""
    return next(iter(_tasks(tx, _NUMBERED, seat_id=seat_id, number=number, now=now)), None)


def has_open_lesson(tx: Transaction, seat_id: str, lesson: str, now: int) -> bool:
    return bool(_tasks(tx, _OF_LESSON, seat_id=seat_id, lesson=lesson, now=now))


def seats_in(tx: Transaction, assignment_id: str) -> list[str]:
    """Those that have begun a game."""
    return [seat_id for (seat_id,) in tx.rows(_SEATS, assignment_id=assignment_id)]


def most_begun(tx: Transaction, assignment_id: str) -> int:
    """The number of the furthest board that anyone has reached."""
    return int(tx.value(_MOST_BEGUN, assignment_id=assignment_id) or 0)


def note_start(tx: Transaction, assignment_id: str, seat_id: str) -> int:
    """The new game's number."""
    return int(tx.value(_BEGIN, assignment_id=assignment_id, seat_id=seat_id))


def note_end(tx: Transaction, assignment_id: str, game: GameRow) -> None:
    figures = {"win": int(game.status == "won"), "help": int(game.assisted), "turns": game.turn}
    tx.run(_FINISH, of_assignment=assignment_id, of_seat=game.session_id, **figures)


def note_mark(tx: Transaction, assignment_id: str, seat_id: str, gambles: int) -> None:
    tx.run(_MARK, of_assignment=assignment_id, of_seat=seat_id, more=gambles)


def _tasks(tx: Transaction, query: Select[Any], **values: object) -> list[Task]:
    split = len(Work._fields)
    return [
        Task(Assignment._make(row[split:]), Work._make(row[:split]))
        for row in tx.rows(query, **values)
    ]
