"""The games played in assignments, their marks, and the records that those add up to."""

from collections.abc import Iterable
from functools import reduce

import msgspec
from sqlalchemy import bindparam, case, delete, func, insert, select

from webapp.classroom.assignments.growth import Records, with_board
from webapp.classroom.assignments.models import AssignedGame
from webapp.classroom.tables import assigned_games, assignments, seats, skill_records
from webapp.coach.scores import Skill
from webapp.course.mastery import Progress
from webapp.course.tables import progress
from webapp.games.marks import COLUMNS, UNMARKED, awaited, from_row
from webapp.games.tables import games, marks
from webapp.infra.database import Transaction

_RECORDS = msgspec.json.Decoder(Records)

_WITH_GAMES = assigned_games.join(games, games.c.id == assigned_games.c.game_id).outerjoin(
    marks, marks.c.game_id == games.c.id
)
_OF_SEAT = assigned_games.c.seat_id == bindparam("of_seat")
_THESE = assigned_games.c.assignment_id == bindparam("of_assignment"), _OF_SEAT
_NUMBERED = assigned_games.c.number == bindparam("of_number")
_GAMES = (
    select(*assigned_games.c["number", "game_id"], *games.c["status", "turn", "assisted"])
    .add_columns(*COLUMNS)
    .select_from(_WITH_GAMES)
    .where(*_THESE)
    .order_by(assigned_games.c.number)
)
_GAME_ID = select(assigned_games.c.game_id).where(*_THESE, _NUMBERED)
_MARKS = (
    select(*COLUMNS)
    .select_from(_WITH_GAMES)
    .where(_OF_SEAT)
    .order_by(games.c.updated_at, assigned_games.c.number)
)
_WON = games.c.status == "won"
_TIE_BREAKS = (
    select(
        assigned_games.c.seat_id,
        func.sum(case((_WON, 0.0), else_=games.c.progress)),
        func.sum(case((_WON, games.c.turn), else_=0)),
        case((func.count(marks.c.due_at) == 0, func.coalesce(func.sum(marks.c.gambles), 0))),
    )
    .select_from(_WITH_GAMES)
    .where(assigned_games.c.assignment_id == bindparam("of_assignment"))
    .group_by(assigned_games.c.seat_id)
)
_INSERT = insert(assigned_games)
_ASSIGNED = games.c.id == marks.c.game_id, assignments.c.id == games.c.mode_key
_SET_IN_CLASS = *_ASSIGNED, assignments.c.class_id == bindparam("class_id")
_UNMARKED_SEATS = (
    select(select(games.c.session_id).where(*_SET_IN_CLASS).scalar_subquery())
    .select_from(marks)
    .where(UNMARKED)
)
AWAITED_BY_HOST = awaited(*_SET_IN_CLASS)
AWAITED_BY_STUDENT = awaited(
    *_ASSIGNED,
    assignments.c.id == bindparam("assignment_id"),
    assignments.c.same | (games.c.session_id == bindparam("seat_id")),
)

_IN_CLASS = seats.c.class_id == bindparam("class_id")
_OWN_RECORDS = skill_records.c.seat_id == bindparam("seat_id")
_FIND_RECORDS = select(skill_records.c.records).where(_OWN_RECORDS)
_CLASS_RECORDS = select(skill_records).join(seats).where(_IN_CLASS)
_FORGET_RECORDS = delete(skill_records).where(_OWN_RECORDS)
_ADD_RECORDS = insert(skill_records)
_CLASS_PROGRESS = (
    select(seats.c.id, *progress.c[Progress._fields])
    .join_from(seats, progress, progress.c.session_id == seats.c.id)
    .where(_IN_CLASS)
)


def games_of(tx: Transaction, assignment_id: str, seat_id: str) -> list[AssignedGame]:
    """In order."""
    rows = tx.rows(_GAMES, of_assignment=assignment_id, of_seat=seat_id)
    return [AssignedGame._make((*row[:-3], from_row(*row[-3:]))) for row in rows]


def tie_breaks(tx: Transaction, assignment_id: str) -> dict[str, tuple[float, int, int | None]]:
    """By seat: the last three fields of its `Result`."""
    return {row[0]: row[1:] for row in tx.rows(_TIE_BREAKS, of_assignment=assignment_id)}


def unmarked_seats(tx: Transaction, class_id: str) -> set[str]:
    """Those with a finished game that is not in their records yet."""
    return {seat_id for (seat_id,) in tx.rows(_UNMARKED_SEATS, class_id=class_id) if seat_id}


def game_id(tx: Transaction, assignment_id: str, seat_id: str, number: int) -> str | None:
    row = tx.row(_GAME_ID, of_assignment=assignment_id, of_seat=seat_id, of_number=number)
    return row[0] if row else None


def add_game(tx: Transaction, assignment_id: str, seat_id: str, number: int, game_id: str) -> None:
    where = {"assignment_id": assignment_id, "seat_id": seat_id, "number": number}
    tx.run(_INSERT, **where, game_id=game_id)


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
