"""The games played in rounds."""

from typing import Any

from sqlalchemy import Select, Text, bindparam, case, func, insert, select, update

from webapp.classroom.models import Attempt
from webapp.classroom.tables import attempts, classes, rounds
from webapp.games.marks import awaited, gambles_in
from webapp.games.tables import games, marks
from webapp.infra.database import Transaction

_FIRST = attempts.c.number == 1
_COUNTED = _FIRST & (games.c.status == "won") & (rounds.c.rank == "reasoning")
_GAMBLES = gambles_in(attempts.c.game_id)
COLUMNS = (
    *attempts.c[Attempt._fields[:5]],
    case((_COUNTED, _GAMBLES)),
    case((_COUNTED, _GAMBLES.is_(None)), else_=False),
    *games.c[Attempt._fields[7:]],
    rounds.c.explored_at_start,
)

_ALL = (
    select(*COLUMNS)
    .join_from(attempts, games, games.c.id == attempts.c.game_id)
    .join_from(attempts, rounds)
)
_IN_CLASS = rounds.c.class_id == bindparam("class_id")
_OF_ROUND = _ALL.where(attempts.c.round_id == bindparam("round_id"))
_OF_SEAT = _OF_ROUND.where(attempts.c.seat_id == bindparam("seat_id"))
_LATEST_FIRSTS = (
    _ALL.add_columns(rounds.c.number, rounds.c.game)
    .where(_IN_CLASS, rounds.c.number <= bindparam("up_to"))
    .where(attempts.c.seat_id == bindparam("seat_id"), _FIRST)
    .order_by(rounds.c.number.desc())
    .limit(bindparam("most"))
)
_BY_ROUND = (
    select(rounds.c.id, func.count())
    .join_from(rounds, attempts)
    .where(_IN_CLASS, _FIRST)
    .group_by(rounds.c.id)
)
_ON_HAZARDS = _ALL.where(_IN_CLASS, rounds.c.hazards_key == bindparam("hazards_key")).limit(1)
_THESE = attempts.c.round_id == bindparam("in_round"), attempts.c.seat_id == bindparam("of_seat")
_INSERT = insert(attempts).values(
    round_id=bindparam("in_round"),
    seat_id=bindparam("of_seat"),
    game_id=bindparam("game_id"),
    number=select(func.count() + 1).where(*_THESE).scalar_subquery(),
)
_NOTE_START = (
    update(attempts)
    .where(*_THESE, attempts.c.game_id == bindparam("of_game"))
    .values(started_at=bindparam("at"))
)
_NOTE_MARK = (
    update(classes)
    .where(classes.c.id == bindparam("class_id"))
    .values(names_version=classes.c.names_version + 1)
)
_KEY = bindparam("key", type_=Text)
AWAITED = awaited(
    games.c.id == marks.c.game_id,
    rounds.c.id == games.c.mode_key,
    classes.c.id == rounds.c.class_id,
    _KEY.in_([classes.c.host_key, classes.c.screen_key])
    | ((classes.c.code == _KEY) & (rounds.c.ends_at <= bindparam("now"))),
)


def from_row(row: tuple[Any, ...]) -> Attempt:
    attempt, given = Attempt._make(row[:-1]), row[-1]
    return attempt._replace(progress=(attempt.progress - given) / (1 - given))


def of_round(tx: Transaction, round_id: str) -> list[Attempt]:
    return _in_order(tx, _OF_ROUND, round_id=round_id)


def of_seat(tx: Transaction, round_id: str, seat_id: str) -> list[Attempt]:
    return _in_order(tx, _OF_SEAT, round_id=round_id, seat_id=seat_id)


def latest_firsts(
    tx: Transaction, class_id: str, seat_id: str, up_to: int, most: int
) -> list[tuple[int, str, Attempt]]:
    """A seat's first attempts, the latest first, each after its round's number and game."""
    rows = tx.rows(_LATEST_FIRSTS, class_id=class_id, seat_id=seat_id, up_to=up_to, most=most)
    return [(row[-2], row[-1], from_row(row[:-2])) for row in rows]


def count_by_round(tx: Transaction, class_id: str) -> dict[str, int]:
    """How many students played each round."""
    return dict(tx.rows(_BY_ROUND, class_id=class_id))


def any_on_hazards(tx: Transaction, class_id: str, hazards_key: str) -> bool:
    return tx.row(_ON_HAZARDS, class_id=class_id, hazards_key=hazards_key) is not None


def add(tx: Transaction, round_id: str, seat_id: str, game_id: str) -> None:
    """As a locked seat's next attempt."""
    tx.run(_INSERT, in_round=round_id, of_seat=seat_id, game_id=game_id)


def note_start(tx: Transaction, round_id: str, seat_id: str, game_id: str, at: int) -> None:
    tx.run(_NOTE_START, in_round=round_id, of_seat=seat_id, of_game=game_id, at=at)


def note_mark(tx: Transaction, class_id: str) -> None:
    """So that the class's live pages and remembered leaderboards change."""
    tx.run(_NOTE_MARK, class_id=class_id)


def _in_order(tx: Transaction, query: Select[Any], **values: str) -> list[Attempt]:
    return sorted(map(from_row, tx.rows(query, **values)))
