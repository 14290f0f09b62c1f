"""Where each student stands in each assignment. Nothing here reads a game.

This is the one rule for who has an assignment, with which dates, and in which state.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, get_args

from sqlalchemy import (
    BigInteger,
    Select,
    bindparam,
    case,
    delete,
    exists,
    func,
    null,
    or_,
    select,
    text,
    update,
)

from webapp.classroom.assignments import scores
from webapp.classroom.assignments.models import Assignment, Task, Work
from webapp.classroom.assignments.tables import MARKED_WINS, assignees, assignments, own_terms, work
from webapp.classroom.classes.tables import classes
from webapp.classroom.seats.tables import seats
from webapp.course.mastery import ELSEWHERE
from webapp.course.tables import progress
from webapp.games.models import GameRow
from webapp.infra import clock
from webapp.infra.database import Transaction

_NOW = bindparam("now", type_=BigInteger)

# The class's terms. Work that had closed before a student had a seat was never theirs.
_CLASS_ENDS_AT = func.coalesce(assignments.c.closed_at, assignments.c.deadline)
_CLASS_CLOSED = assignments.c.closed_at.is_not(None) | (assignments.c.deadline <= _NOW)
_CHOSEN = assignments.c.everyone | exists().where(
    assignees.c.assignment_id == assignments.c.id, assignees.c.seat_id == seats.c.id
)
_IN_TIME = seats.c.created_at <= func.coalesce(_CLASS_ENDS_AT, seats.c.created_at)
_GIVEN = (_CHOSEN & _IN_TIME) | own_terms.c.seat_id.is_not(None) | work.c.begun.is_not(None)

# A student's own terms only ever add to those.
_EXTENDED = own_terms.c.deadline > _CLASS_ENDS_AT
_OPENS_AT = case(
    (own_terms.c.opens_at < assignments.c.opens_at, own_terms.c.opens_at),
    else_=assignments.c.opens_at,
)
_DEADLINE = case((_EXTENDED, own_terms.c.deadline), else_=assignments.c.deadline)
_OWN_DATES = {
    "opens_at": _OPENS_AT,
    "deadline": _DEADLINE,
    "closed_at": case((_EXTENDED, None), else_=assignments.c.closed_at),
}
_AS_GIVEN = [_OWN_DATES.get(name, assignments.c[name]) for name in Assignment._fields]
_ENDS_AT = case((_EXTENDED, own_terms.c.deadline), else_=_CLASS_ENDS_AT)
_CLOSED = _CLASS_CLOSED & (func.coalesce(own_terms.c.deadline, 0) <= _NOW)

_MASTERED_IN_TIME, _CONFIRMED_IN_TIME = (
    moment.is_not(None) & (moment <= func.coalesce(_ENDS_AT, moment))
    for moment in progress.c["mastered_at", "confirmed_at"]
)
_STARTED = work.c.begun.is_not(None) | progress.c.seen_at.is_not(None)
_ALL_PLAYED = work.c.played >= assignments.c.boards
_HAS_WINS = work.c.won >= assignments.c.wins
_STATE = case(
    (_MASTERED_IN_TIME | _HAS_WINS | (_ALL_PLAYED & assignments.c.wins.is_(None)), "done"),
    # Boards or wins that were added after a student had finished cannot make them miss it.
    (_CLOSED | _ALL_PLAYED, case((own_terms.c.done, "done"), else_="missed")),
    (_STARTED, "started"),
    else_="todo",
)
_OVER = (_CLOSED | _ALL_PLAYED).is_(True)
_IS_CHECK = assignments.c.check.is_not(None)
_WON = case((_IS_CHECK & ~_OVER, 0), else_=func.coalesce(work.c.won, progress.c.solved, 0))
_SCORE = case(
    ((_STARTED | _CLOSED) & (_OPENS_AT <= _NOW), scores.score_of(_CONFIRMED_IN_TIME, _OVER))
)
_SHORT_OF_FULL = func.coalesce(work.c.unaided_wins, 0) < scores.GOAL
_BEING_MARKED = (work.c.won > MARKED_WINS) & _SHORT_OF_FULL & ~_IS_CHECK
_SPARE_TRY = _HAS_WINS & _SHORT_OF_FULL & ~(_BEING_MARKED | _ALL_PLAYED)
_FLAGS = (
    _ALL_PLAYED & (_STATE == "missed"),
    _BEING_MARKED,
    (_SPARE_TRY | (_MASTERED_IN_TIME & ~_CONFIRMED_IN_TIME)) & _CLOSED.is_not(True),
)
_SIGHT = case(
    ((assignments.c.opens_at <= _NOW) & _CHOSEN, "set"),
    (_OPENS_AT <= _NOW, "kept"),
    else_="hidden",
)
_UNFINISHED = or_(_STATE == "todo", _STATE == "started")
_WITH_OWN_TERMS = seats.join(assignments, assignments.c.class_id == seats.c.class_id).outerjoin(
    own_terms,
    (own_terms.c.assignment_id == assignments.c.id) & (own_terms.c.seat_id == seats.c.id),
)
_ALL = (
    select(
        assignments.c.id,
        seats.c.id,
        _STATE,
        func.coalesce(work.c.played, progress.c.tried, 0),
        _WON,
        *(func.coalesce(column, 0) for column in work.c["assisted", "moves"]),
        _STARTED & (_OPENS_AT <= _NOW),
        _SIGHT,
        case((_EXTENDED, own_terms.c.deadline)),
        (_STATE == "done") & progress.c.mastered_by.is_not_distinct_from(ELSEWHERE),
        _SCORE,
        *(flag.is_(True) for flag in _FLAGS),
    )
    .select_from(_WITH_OWN_TERMS)
    .outerjoin(work, (work.c.assignment_id == assignments.c.id) & (work.c.seat_id == seats.c.id))
    .outerjoin(
        progress,
        (progress.c.session_id == seats.c.id) & (progress.c.lesson == assignments.c.lesson),
    )
    .where(_GIVEN)
)
_OF_CLASS = _ALL.where(seats.c.class_id == bindparam("class_id"))
_OF_ASSIGNMENT = _ALL.where(assignments.c.id == bindparam("assignment_id"))
_OF_NUMBERS = _OF_CLASS.where(assignments.c.number.between(bindparam("least"), bindparam("most")))

_OF_SEAT = _ALL.add_columns(*_AS_GIVEN).where(seats.c.id == bindparam("seat_id"))
_SHOWN = _OF_SEAT.where(_OPENS_AT <= _NOW)
_IN_ORDER = _SHOWN.order_by(assignments.c.number)
_NUMBERED = _OF_SEAT.where(assignments.c.number == bindparam("number"))
_TO_DO = (
    _SHOWN.where(_UNFINISHED)
    .order_by(
        case((assignments.c.check == "before", 0), else_=1),
        assignments.c.catch_up.desc(),
        func.coalesce(_DEADLINE, _NOW + 7 * clock.DAY),
        assignments.c.number,
    )
    .limit(bindparam("most"))
)
_FINISHED = (
    _SHOWN.where(~_UNFINISHED).order_by(assignments.c.number.desc()).limit(bindparam("most"))
)
_OPEN = _SHOWN.where(_CLOSED.is_not(True))
_OF_LESSON = _OPEN.where(assignments.c.lesson == bindparam("lesson")).limit(1)

_others = own_terms.alias()
_STILL_PLAYING = (
    exists()
    .select_from(
        _others.outerjoin(
            work,
            (work.c.assignment_id == _others.c.assignment_id)
            & (work.c.seat_id == _others.c.seat_id),
        )
    )
    .where(
        _others.c.assignment_id == assignments.c.id,
        _others.c.deadline > _NOW,
        func.coalesce(work.c.played, 0) < assignments.c.boards,
        _SHORT_OF_FULL,
    )
)
_REVEALED = assignments.c.same & _CLASS_CLOSED & ~_STILL_PLAYING
_IS_THIS = assignments.c.id == bindparam("assignment_id")
_IS_REVEALED = select(_REVEALED).where(_IS_THIS)
_TERMS = (
    select(*_AS_GIVEN, classes.c.code, _REVEALED)
    .select_from(_WITH_OWN_TERMS.join(classes, classes.c.id == seats.c.class_id))
    .where(_IS_THIS, seats.c.id == bindparam("seat_id"))
)
_HOLD_TERMS = _TERMS.with_for_update(read=True, of=assignments)

# Both databases spell these upserts alike, but Core has a separate construct for each.
_KEEP = text("""
    INSERT INTO own_terms (assignment_id, seat_id, opens_at, done)
    VALUES (:assignment_id, :seat_id, :opens_at, :done)
    ON CONFLICT (assignment_id, seat_id) DO UPDATE
    SET opens_at = coalesce(own_terms.opens_at, :opens_at), done = own_terms.done OR :done
""")
_EXTEND = text("""
    INSERT INTO own_terms (assignment_id, seat_id, deadline, done)
    VALUES (:assignment_id, :seat_id, :deadline, FALSE)
    ON CONFLICT (assignment_id, seat_id) DO UPDATE SET deadline = :deadline
""")
_OWN_TERMS_IN = own_terms.c.assignment_id == bindparam("of_assignment")
_FORGET_OWN_TERMS = delete(own_terms).where(
    _OWN_TERMS_IN, own_terms.c.seat_id == bindparam("of_seat")
)
_DROP_OVERTAKEN = (
    update(own_terms)
    .where(
        _OWN_TERMS_IN,
        own_terms.c.deadline
        <= func.coalesce(bindparam("class_deadline", type_=BigInteger), own_terms.c.deadline),
    )
    .values(deadline=null())
)
_BEGIN = text("""
    INSERT INTO work (assignment_id, seat_id, begun, played, won, assisted, moves)
    VALUES (:assignment_id, :seat_id, 1, 0, 0, 0, 0)
    ON CONFLICT (assignment_id, seat_id) DO UPDATE SET begun = work.begun + 1
""")
_OWN = work.c.assignment_id == bindparam("of_assignment"), work.c.seat_id == bindparam("of_seat")
_BEGUN = select(work.c.begun).where(*_OWN)
_THIS = update(work).where(*_OWN)
_FINISH = _THIS.values(
    played=work.c.played + 1,
    won=work.c.won + bindparam("win"),
    assisted=work.c.assisted + bindparam("help"),
    moves=work.c.moves + bindparam("turns"),
)
_COUNT_WIN = {
    kind: _THIS.values({f"{kind}_wins": work.c[f"{kind}_wins"] + 1})
    for kind in get_args(scores.Win)
}
_SEATS = select(work.c.seat_id).where(work.c.assignment_id == bindparam("assignment_id"))
_MOST_BEGUN = _SEATS.with_only_columns(func.max(work.c.begun))


class Terms(NamedTuple):
    assignment: Assignment
    """With the dates that hold for one student."""
    class_code: str
    revealed: bool
    """Its boards are shared, and nobody can play them any more."""


def terms_of(
    tx: Transaction, assignment_id: str, seat_id: str, now: int, *, hold: bool = False
) -> Terms | None:
    """A held assignment cannot be closed or changed until the transaction is over."""
    query = _HOLD_TERMS if hold else _TERMS
    row = tx.row(query, assignment_id=assignment_id, seat_id=seat_id, now=now)
    return Terms(Assignment._make(row[:-2]), row[-2], bool(row[-1])) if row else None


def is_revealed(tx: Transaction, assignment_id: str, now: int) -> bool:
    return bool(tx.value(_IS_REVEALED, assignment_id=assignment_id, now=now))


def keep(tx: Transaction, assignment: Assignment, begun: Work) -> None:
    """So that no change to the assignment takes this work from view, or its Done away."""
    where = {"assignment_id": assignment.id, "seat_id": begun.seat_id}
    tx.run(_KEEP, **where, opens_at=assignment.opens_at, done=begun.state == "done")


def extend(tx: Transaction, assignment_id: str, seat_id: str, deadline: int) -> None:
    tx.run(_EXTEND, assignment_id=assignment_id, seat_id=seat_id, deadline=deadline)


def forget_own_terms(tx: Transaction, assignment_id: str, seat_id: str) -> None:
    tx.run(_FORGET_OWN_TERMS, of_assignment=assignment_id, of_seat=seat_id)


def drop_overtaken_extensions(tx: Transaction, assignment: Assignment) -> None:
    """Those that give no more time than the class has, or closing would bring them back."""
    tx.run(_DROP_OVERTAKEN, of_assignment=assignment.id, class_deadline=assignment.deadline)


def of_class(tx: Transaction, class_id: str, now: int) -> list[Work]:
    return list(map(Work._make, tx.rows(_OF_CLASS, class_id=class_id, now=now)))


def of_assignment(tx: Transaction, assignment_id: str, now: int) -> list[Work]:
    return list(map(Work._make, tx.rows(_OF_ASSIGNMENT, assignment_id=assignment_id, now=now)))


def of_assignments(tx: Transaction, some: Iterable[Assignment], now: int) -> list[Work]:
    return [its for one in some for its in of_assignment(tx, one.id, now)]


def of_numbers(tx: Transaction, class_id: str, least: int, most: int, now: int) -> list[Work]:
    """In the assignments from one number to another, both included."""
    rows = tx.rows(_OF_NUMBERS, class_id=class_id, least=least, most=most, now=now)
    return list(map(Work._make, rows))


def tasks(tx: Transaction, seat_id: str, now: int) -> list[Task]:
    """All that have opened."""
    return _tasks(tx, _IN_ORDER, seat_id=seat_id, now=now)


def to_do(tx: Transaction, seat_id: str, now: int, most: int) -> list[Task]:
    """An opening check, catch-up lessons, then the soonest due. No deadline counts as a week."""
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
    """Those that have begun a game or a check."""
    return [seat_id for (seat_id,) in tx.rows(_SEATS, assignment_id=assignment_id)]


def most_begun(tx: Transaction, assignment_id: str) -> int:
    """The number of the furthest board that anyone has reached."""
    return int(tx.value(_MOST_BEGUN, assignment_id=assignment_id) or 0)


def note_start(tx: Transaction, assignment_id: str, seat_id: str) -> int:
    """The new game's number."""
    tx.run(_BEGIN, assignment_id=assignment_id, seat_id=seat_id)
    return int(tx.value(_BEGUN, of_assignment=assignment_id, of_seat=seat_id))


def note_end(tx: Transaction, assignment_id: str, game: GameRow) -> None:
    figures = {"win": int(game.status == "won"), "help": int(game.assisted), "turns": game.turn}
    tx.run(_FINISH, of_assignment=assignment_id, of_seat=game.session_id, **figures)


def note_answer(tx: Transaction, assignment_id: str, seat_id: str, correct: bool) -> None:
    """To a check's puzzle."""
    tx.run(_FINISH, of_assignment=assignment_id, of_seat=seat_id, win=int(correct), help=0, turns=0)


def note_win(tx: Transaction, assignment_id: str, seat_id: str, kind: scores.Win) -> None:
    tx.run(_COUNT_WIN[kind], of_assignment=assignment_id, of_seat=seat_id)


def _tasks(tx: Transaction, query: Select[Any], **values: object) -> list[Task]:
    split = len(Work._fields)
    return [
        Task(Assignment._make(row[split:]), Work._make(row[:split]))
        for row in tx.rows(query, **values)
    ]
