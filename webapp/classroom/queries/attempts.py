"""The games played in rounds."""

from typing import Any

from sqlalchemy import Select, bindparam, func, insert, select

from webapp.classroom.models import Attempt
from webapp.classroom.tables import attempts, rounds
from webapp.games.tables import games
from webapp.infra.database import Transaction

_ALL = select(attempts, *games.c[Attempt._fields[4:]]).join_from(
    attempts, games, games.c.id == attempts.c.game_id
)
_IN_ROUND = attempts.c.round_id == bindparam("round_id")
_OF_ROUND = _ALL.where(_IN_ROUND)
_OF_SEAT = _OF_ROUND.where(attempts.c.seat_id == bindparam("seat_id"))
_OF_CLASS = _ALL.where(
    attempts.c.round_id.in_(select(rounds.c.id).where(rounds.c.class_id == bindparam("class_id")))
)
_ON_BOARD = _OF_CLASS.where(games.c.board_key == bindparam("board_key")).limit(1)
_INSERT = insert(attempts).values(
    round_id=bindparam("in_round"),
    seat_id=bindparam("of_seat"),
    game_id=bindparam("game_id"),
    number=select(func.count() + 1)
    .where(attempts.c.round_id == bindparam("in_round"), attempts.c.seat_id == bindparam("of_seat"))
    .scalar_subquery(),
)


def of_round(tx: Transaction, round_id: str) -> list[Attempt]:
    return _in_order(tx, _OF_ROUND, round_id=round_id)


def of_seat(tx: Transaction, round_id: str, seat_id: str) -> list[Attempt]:
    return _in_order(tx, _OF_SEAT, round_id=round_id, seat_id=seat_id)


def of_class(tx: Transaction, class_id: str) -> list[Attempt]:
    return _in_order(tx, _OF_CLASS, class_id=class_id)


def any_on_board(tx: Transaction, class_id: str, board_key: str | None) -> bool:
    return tx.row(_ON_BOARD, class_id=class_id, board_key=board_key) is not None


def add(tx: Transaction, round_id: str, seat_id: str, game_id: str) -> None:
    """As a locked seat's next attempt."""
    tx.run(_INSERT, in_round=round_id, of_seat=seat_id, game_id=game_id)


def _in_order(tx: Transaction, query: Select[Any], **values: str) -> list[Attempt]:
    return sorted(map(Attempt._make, tx.rows(query, **values)))
