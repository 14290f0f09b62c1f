"""The SQL of a class's assignments and of the games played in them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce

import msgspec
from sqlalchemy import bindparam, case, delete, exists, func, insert, select, true, update

from webapp.classroom.assignments.growth import Records, with_board
from webapp.classroom.assignments.models import AssignedGame, Assignment
from webapp.classroom.assignments.tables import (
    assigned_games,
    assignees,
    assignments,
    own_terms,
    skill_records,
    work,
)
from webapp.classroom.seats.tables import seats
from webapp.coach.scores import Skill
from webapp.course.mastery import Progress
from webapp.course.tables import progress
from webapp.games.marks import COLUMNS, UNMARKED, awaited, from_row
from webapp.games.tables import games, marks, withdrawn_games
from webapp.infra.database import Transaction

_THIS = assignments.c.id == bindparam("assignment_id")
_IN_CLASS = assignments.c.class_id == bindparam("class_id")
_OF_CLASS = select(assignments).where(_IN_CLASS).order_by(assignments.c.number)
_NUMBERED = _OF_CLASS.where(assignments.c.number == bindparam("number"))
_LOCK = select(assignments.c.id).where(_THIS).with_for_update(key_share=True)
_ANY_DUE = select(
    exists().where(
        _IN_CLASS, assignments.c.deadline > bindparam("now"), assignments.c.closed_at.is_(None)
    )
    | exists().where(
        _IN_CLASS,
        own_terms.c.assignment_id == assignments.c.id,
        own_terms.c.deadline > bindparam("now"),
    )
)
_LOCKS = (assignments.c.locks_class == true()) & (assignments.c.opens_at <= bindparam("now"))
_DUE_TO_LOCK = _OF_CLASS.where(_LOCKS)
_CLASSES_DUE_TO_LOCK = select(assignments.c.class_id).where(_LOCKS)
_INSERT = insert(assignments)
_UPDATE = (
    update(assignments)
    .where(_THIS)
    .values({name: bindparam(name) for name in Assignment._fields[3:]})
)
_ITS_GAMES = (games.c.mode_key == bindparam("assignment_id")) & (
    games.c.session_id == bindparam("seat_id")
)
_WITHDRAW_GAMES = insert(withdrawn_games).from_select(
    ["session_id", "game_id"], select(games.c.session_id, games.c.id).where(_ITS_GAMES)
)
_DELETE_GAMES = delete(games).where(_ITS_GAMES)
_DELETE_WORK = [
    delete(table).filter_by(assignment_id=bindparam("assignment_id"), seat_id=bindparam("seat_id"))
    for table in (assigned_games, work, own_terms)
]
_DELETE = delete(assignments).where(_THIS)

_ASSIGNEES = select(assignees).join(assignments).where(_IN_CLASS)
_ASSIGN = insert(assignees)
_UNASSIGN = delete(assignees).where(assignees.c.assignment_id == bindparam("assignment_id"))


def lock(tx: Transaction, assignment_id: str) -> None:
    """Waits for any start or move that is under way, and holds up the next."""
    tx.run(_LOCK, assignment_id=assignment_id)


def numbered(tx: Transaction, class_id: str, number: int) -> Assignment | None:
    row = tx.row(_NUMBERED, class_id=class_id, number=number)
    return Assignment._make(row) if row else None


def of_class(tx: Transaction, class_id: str) -> list[Assignment]:
    return list(map(Assignment._make, tx.rows(_OF_CLASS, class_id=class_id)))


def any_due(tx: Transaction, class_id: str, now: int) -> bool:
    return bool(tx.value(_ANY_DUE, class_id=class_id, now=now))


def due_to_lock(tx: Transaction, class_id: str, now: int) -> list[Assignment]:
    return list(map(Assignment._make, tx.rows(_DUE_TO_LOCK, class_id=class_id, now=now)))


def classes_due_to_lock(tx: Transaction, now: int) -> set[str]:
    return {class_id for (class_id,) in tx.rows(_CLASSES_DUE_TO_LOCK, now=now)}


def add(tx: Transaction, assignment: Assignment) -> None:
    tx.run(_INSERT, **assignment._asdict())


def save(tx: Transaction, assignment: Assignment) -> None:
    tx.run(_UPDATE, assignment_id=assignment.id, **assignment._asdict())


def remove_work(tx: Transaction, assignment_id: str, seat_id: str) -> None:
    """Lock the seat first, so that it starts no other game."""
    for statement in (_WITHDRAW_GAMES, _DELETE_GAMES, *_DELETE_WORK):
        tx.run(statement, assignment_id=assignment_id, seat_id=seat_id)


def remove(tx: Transaction, assignment_id: str) -> None:
    """Remove each seat's work first."""
    tx.run(_DELETE, assignment_id=assignment_id)


def chosen_seats(tx: Transaction, class_id: str) -> dict[str, set[str]]:
    """By assignment id, for those that are not for everyone."""
    chosen: dict[str, set[str]] = defaultdict(set)
    for assignment_id, seat_id in tx.rows(_ASSIGNEES, class_id=class_id):
        chosen[assignment_id].add(seat_id)
    return chosen


def choose_seats(tx: Transaction, assignment_id: str, seat_ids: Iterable[str]) -> None:
    tx.run(_UNASSIGN, assignment_id=assignment_id)
    for seat_id in seat_ids:
        tx.run(_ASSIGN, assignment_id=assignment_id, seat_id=seat_id)


# Their games, and the records that those add up to.


_RECORDS = msgspec.json.Decoder(Records)

_WITH_GAMES = assigned_games.join(games, games.c.id == assigned_games.c.game_id).outerjoin(
    marks, marks.c.game_id == games.c.id
)
_OF_SEAT = assigned_games.c.seat_id == bindparam("of_seat")
_THESE = assigned_games.c.assignment_id == bindparam("of_assignment"), _OF_SEAT
_BOARD = assigned_games.c.number == bindparam("of_number")
_GAMES = (
    select(*assigned_games.c["number", "game_id"], *games.c["status", "turn", "assisted"])
    .add_columns(*COLUMNS)
    .select_from(_WITH_GAMES)
    .where(*_THESE)
    .order_by(assigned_games.c.number)
)
_GAME_ID = select(assigned_games.c.game_id).where(*_THESE, _BOARD)
_MARKS = (
    select(*COLUMNS)
    .select_from(_WITH_GAMES)
    .where(_OF_SEAT)
    .order_by(games.c.updated_at, assigned_games.c.number)
)
_WON = games.c.status == "won"
_WIN = case((_WON, 1), else_=0)
_WINS_SO_FAR = func.sum(_WIN).over(
    partition_by=assigned_games.c.seat_id, order_by=assigned_games.c.number
)
_tries = (
    select(
        assigned_games.c.seat_id,
        assignments.c.wins,
        *marks.c["due_at", "gambles"],
        _WIN.label("win"),
        (_WINS_SO_FAR - _WIN).label("earlier_wins"),
        case((_WON, 0.0), else_=games.c.progress).label("explored"),
        case((_WON, games.c.turn), else_=0).label("winning_moves"),
    )
    .select_from(_WITH_GAMES.join(assignments, assignments.c.id == assigned_games.c.assignment_id))
    .where(assigned_games.c.assignment_id == bindparam("of_assignment"))
    .subquery()
)
_TIE_BREAKS = (
    select(
        _tries.c.seat_id,
        func.sum(_tries.c.explored),
        func.sum(_tries.c.winning_moves),
        case((func.count(_tries.c.due_at) == 0, func.coalesce(func.sum(_tries.c.gambles), 0))),
        case((func.sum(_tries.c.win) >= func.max(_tries.c.wins), func.count())),
    )
    .where(_tries.c.wins.is_(None) | (_tries.c.earlier_wins < _tries.c.wins))
    .group_by(_tries.c.seat_id)
)
_ADD_GAME = insert(assigned_games)
_ASSIGNED = games.c.id == marks.c.game_id, assignments.c.id == games.c.mode_key
_SET_IN_CLASS = *_ASSIGNED, assignments.c.class_id == bindparam("class_id")
_UNMARKED_SEATS = (
    select(select(games.c.session_id).where(*_SET_IN_CLASS).scalar_subquery())
    .select_from(marks)
    .where(UNMARKED)
)
AWAITED_BY_HOST = awaited(*_SET_IN_CLASS)
AWAITED_BY_SEAT = awaited(*_ASSIGNED, games.c.session_id == bindparam("seat_id"))
AWAITED_BY_STUDENT = awaited(
    *_ASSIGNED,
    assignments.c.id == bindparam("assignment_id"),
    assignments.c.same | (games.c.session_id == bindparam("seat_id")),
)

_SEATED = seats.c.class_id == bindparam("class_id")
_OWN_RECORDS = skill_records.c.seat_id == bindparam("seat_id")
_FIND_RECORDS = select(skill_records.c.records).where(_OWN_RECORDS)
_CLASS_RECORDS = select(skill_records).join(seats).where(_SEATED)
_FORGET_RECORDS = delete(skill_records).where(_OWN_RECORDS)
_ADD_RECORDS = insert(skill_records)
_CLASS_PROGRESS = (
    select(seats.c.id, *progress.c[Progress._fields])
    .join_from(seats, progress, progress.c.session_id == seats.c.id)
    .where(_SEATED)
)


def games_of(tx: Transaction, assignment_id: str, seat_id: str) -> list[AssignedGame]:
    """In order."""
    rows = tx.rows(_GAMES, of_assignment=assignment_id, of_seat=seat_id)
    return [AssignedGame._make((*row[:5], from_row(*row[5:]))) for row in rows]


def tie_breaks(
    tx: Transaction, assignment_id: str
) -> dict[str, tuple[float, int, int | None, int | None]]:
    """By seat: the last four fields of its `Result`."""
    return {row[0]: row[1:] for row in tx.rows(_TIE_BREAKS, of_assignment=assignment_id)}


def unmarked_seats(tx: Transaction, class_id: str) -> set[str]:
    """Those with a finished game that is not in their records yet."""
    return {seat_id for (seat_id,) in tx.rows(_UNMARKED_SEATS, class_id=class_id) if seat_id}


def game_id(tx: Transaction, assignment_id: str, seat_id: str, number: int) -> str | None:
    row = tx.row(_GAME_ID, of_assignment=assignment_id, of_seat=seat_id, of_number=number)
    return row[0] if row else None


def add_game(tx: Transaction, assignment_id: str, seat_id: str, number: int, game_id: str) -> None:
    where = {"assignment_id": assignment_id, "seat_id": seat_id, "number": number}
    tx.run(_ADD_GAME, **where, game_id=game_id)


def add_to_records(tx: Transaction, seat_id: str, skills: Iterable[Skill]) -> None:
    """Lock the seat first."""
    records = _RECORDS.decode(tx.value(_FIND_RECORDS, seat_id=seat_id) or "{}")
    _save_records(tx, seat_id, with_board(records, skills))


def recount(tx: Transaction, seat_id: str) -> None:
    """A locked seat's records, after some of its games were deleted."""
    nothing: Records = {}
    found = (from_row(*row) for row in tx.rows(_MARKS, of_seat=seat_id))
    _save_records(tx, seat_id, reduce(with_board, (one.skills for one in found if one), nothing))


def class_records(tx: Transaction, class_id: str) -> dict[str, Records]:
    rows = tx.rows(_CLASS_RECORDS, class_id=class_id)
    return {seat_id: _RECORDS.decode(records) for seat_id, records in rows}


def class_progress(tx: Transaction, class_id: str) -> list[tuple[str, Progress]]:
    """Each lesson that a seat has begun, after that seat's id."""
    return [
        (row[0], Progress._make(row[1:])) for row in tx.rows(_CLASS_PROGRESS, class_id=class_id)
    ]


def _save_records(tx: Transaction, seat_id: str, records: Records) -> None:
    tx.run(_FORGET_RECORDS, seat_id=seat_id)
    tx.run(_ADD_RECORDS, seat_id=seat_id, records=msgspec.json.encode(records).decode())
