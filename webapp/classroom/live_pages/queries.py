"""The one statement behind each live page's 304, which reads no round but the latest.

The last two statements are for `today`, and no poll runs them unless its page may have changed.
"""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, bindparam, case, exists, func, select, true

from webapp.classroom.assignments.models import Assignment
from webapp.classroom.assignments.tables import MARKED_WINS, assignments, own_terms, work
from webapp.classroom.classes.models import Class
from webapp.classroom.classes.queries import Key
from webapp.classroom.classes.tables import classes
from webapp.classroom.rounds import queries as round_queries
from webapp.classroom.rounds.models import Attempt, Round
from webapp.classroom.rounds.tables import attempts, rounds
from webapp.classroom.seats.models import HeldSeat
from webapp.classroom.seats.queries import HELD, HELD_IN
from webapp.classroom.seats.tables import arrivals, seats
from webapp.course.tables import progress
from webapp.games.tables import games
from webapp.infra.database import Transaction
from webapp.players.tables import sessions


class Activity(NamedTuple):
    """Counts, one of which changes with whatever a student does."""

    seats: int
    present: int
    games: int
    turns: int | None
    assisted: int
    stalled: int
    """Unfinished games with nothing new explored lately."""
    silent: int
    arrivals: int


class ToDoCounts(NamedTuple):
    """Figures, one of which changes with a student's to-do list, unless the host changed that."""

    next_opening: int | None
    next_deadline: int | None
    next_own_deadline: int | None
    games: int | None
    puzzles: int | None


def _next(moment: ColumnElement[int]) -> ColumnElement[int]:
    upcoming = assignments.c.class_id == classes.c.id, moment > bindparam("now")
    return select(func.min(moment)).where(*upcoming).scalar_subquery()


def _count(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))


_any_round = rounds.alias()
_IS_LATEST = (rounds.c.class_id == classes.c.id) & (
    rounds.c.number
    == select(func.max(_any_round.c.number))
    .where(_any_round.c.class_id == classes.c.id)
    .scalar_subquery()
)
_any_attempt = attempts.alias()
_IS_LATEST_ATTEMPT = (
    (attempts.c.round_id == rounds.c.id)
    & (attempts.c.seat_id == seats.c.id)
    & (
        attempts.c.number
        == select(func.max(_any_attempt.c.number))
        .where(_any_attempt.c.round_id == rounds.c.id, _any_attempt.c.seat_id == seats.c.id)
        .correlate(rounds, seats)
        .scalar_subquery()
    )
)


def _with_round(held: Select[Any]) -> Select[Any]:
    return (
        held.add_columns(*round_queries.COLUMNS, *round_queries.ATTEMPT_COLUMNS)
        .outerjoin_from(classes, rounds, _IS_LATEST)
        .outerjoin_from(rounds, attempts, _IS_LATEST_ATTEMPT)
        .outerjoin_from(attempts, games, games.c.id == attempts.c.game_id)
    )


_OF_BROWSER = _with_round(HELD)
_OF_SEAT = _with_round(HELD_IN).add_columns(
    _next(assignments.c.opens_at),
    _next(assignments.c.deadline),
    select(func.min(own_terms.c.deadline))
    .where(own_terms.c.seat_id == seats.c.id, own_terms.c.deadline > bindparam("now"))
    .scalar_subquery(),
    select(func.sum(work.c.begun + work.c.played + MARKED_WINS))
    .where(work.c.seat_id == seats.c.id)
    .scalar_subquery(),
    select(func.sum(progress.c.tried + 1) + func.count(progress.c.mastered_at))
    .where(progress.c.session_id == seats.c.id)
    .scalar_subquery(),
)


def _of_class(key: Key) -> Select[Any]:
    this = classes.c[key] == bindparam("value")
    class_id = select(classes.c.id).where(this).correlate(None).scalar_subquery()
    latest = select(rounds.c.id).where(rounds.c.class_id == class_id).correlate(None)
    unfinished = games.c.status == "playing"
    seating = (
        select(func.count(), func.count(sessions.c.holder_id))
        .join_from(seats, sessions)
        .where(seats.c.class_id == class_id)
        .subquery()
    )
    play = (
        select(
            func.count(),
            func.sum(games.c.turn),
            _count(games.c.assisted),
            _count(unfinished & (games.c.explored_at <= bindparam("stalled_at"))),
            _count(unfinished & (games.c.updated_at <= bindparam("silent_at"))),
        )
        .where(
            games.c.mode_key == latest.order_by(rounds.c.number.desc()).limit(1).scalar_subquery()
        )
        .subquery()
    )
    joined = classes.outerjoin(rounds, _IS_LATEST).join(seating, true()).join(play, true())
    waiting = select(func.count()).where(arrivals.c.class_id == classes.c.id).scalar_subquery()
    every = select(classes, *round_queries.COLUMNS, seating, play, waiting)
    return every.select_from(joined).where(this)


_OF_CLASS = {"host_key": _of_class("host_key"), "screen_key": _of_class("screen_key")}

_SET = assignments.c.class_id == bindparam("class_id")
_SEATED = seats.c.class_id == bindparam("class_id")
_IN_A_ROUND = exists().where(_SEATED, attempts.c.seat_id == seats.c.id)
_FIRSTS = select(
    exists().where(_SET),
    _IN_A_ROUND,
    _IN_A_ROUND
    | exists().where(_SEATED, work.c.seat_id == seats.c.id, work.c.played > 0)
    | exists().where(_SEATED, progress.c.session_id == seats.c.id, progress.c.tried > 0)
    | exists().where(_SET, assignments.c.deadline <= bindparam("now"))
    | exists().where(_SET, assignments.c.closed_at.is_not(None)),
)
_CLOSES_AT = func.coalesce(assignments.c.closed_at, assignments.c.deadline)
_CLOSING_AFTER = select(assignments).where(
    _SET, _CLOSES_AT.is_(None) | (bindparam("moment") < _CLOSES_AT)
)


def of_seat(
    tx: Transaction, holder_id: str, class_code: str, now: int
) -> tuple[HeldSeat, Round | None, Attempt | None, ToDoCounts] | None:
    """A browser's seat, the class's latest round, and the seat's latest attempt in that."""
    row = tx.row(_OF_SEAT, holder_id=holder_id, code=class_code, now=now)
    if row is None:
        return None
    last = -len(ToDoCounts._fields)
    return *_seat_in_round(row[:last]), ToDoCounts._make(row[last:])


def of_browser(
    tx: Transaction, holder_id: str
) -> list[tuple[HeldSeat, Round | None, Attempt | None]]:
    """The same for each of a browser's seats, without their to-do lists."""
    return list(map(_seat_in_round, tx.rows(_OF_BROWSER, holder_id=holder_id)))


def of_class(
    tx: Transaction, key: Key, value: str, *, stalled_at: int, silent_at: int
) -> tuple[Class, Round | None, Activity] | None:
    row = tx.row(_OF_CLASS[key], value=value, stalled_at=stalled_at, silent_at=silent_at)
    if row is None:
        return None
    class_, round_, activity = _split(row, len(Class._fields))
    latest = Round._make(round_) if round_[0] else None
    return Class._make(class_), latest, Activity._make(activity)


def firsts(tx: Transaction, class_id: str, now: int) -> tuple[bool, bool, bool]:
    """Whether a class has an assignment, a round that someone played, and a mark of any kind."""
    ((assigned, played, marked),) = tx.rows(_FIRSTS, class_id=class_id, now=now)
    return bool(assigned), bool(played), bool(marked)


def closing_after(tx: Transaction, class_id: str, moment: int) -> list[Assignment]:
    """With those that never close."""
    return list(map(Assignment._make, tx.rows(_CLOSING_AFTER, class_id=class_id, moment=moment)))


def _seat_in_round(row: tuple[Any, ...]) -> tuple[HeldSeat, Round | None, Attempt | None]:
    seat, round_, attempt = _split(row, len(HeldSeat._fields))
    return (
        HeldSeat._make(seat),
        Round._make(round_) if round_[0] else None,
        round_queries.attempt_from_row(attempt) if attempt[0] else None,
    )


def _split(row: tuple[Any, ...], start: int) -> tuple[tuple[Any, ...], ...]:
    """The columns before a round's, the round's own, and those after them."""
    end = start + len(Round._fields)
    return row[:start], row[start:end], row[end:]
