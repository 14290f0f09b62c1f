"""A player's past games, and what they add up to. Nothing here decodes a saved game."""

from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Table,
    bindparam,
    case,
    delete,
    func,
    literal_column,
    select,
    union_all,
)

from webapp.infra.database import Transaction
from webapp.store.games import TABLES, played_by, summaries
from webapp.store.records import Record
from webapp.store.schema import history


class Tally(NamedTuple):
    """The games that count, on one kind of board."""

    game: str
    preset: str | None
    deal: str | None
    played: int
    won: int
    best_time: int | None


def _own(table: Table) -> ColumnElement[bool]:
    """Never a class game, since those belong to a seat."""
    return (table.c.session_id == bindparam("player_id")) & table.c.round_id.is_(None)


_FINISHED = _own(history) & (history.c.status != "playing")
_COUNTS = _FINISHED & ~history.c.practice & ~history.c.repeated & (history.c.turn > 0)
_WON = history.c.status == "won"
_TIMED = _WON & ~history.c.assisted & history.c.preset.is_not(None)
_KIND = (history.c.game, history.c.preset, history.c.deal)

_PAGE = (
    union_all(*(summaries(table).where(played_by(table)) for table in TABLES))
    .order_by(literal_column("updated_at").desc(), literal_column("id"))
    .limit(bindparam("size"))
    .offset(bindparam("skip"))
)
_TOTAL = union_all(*(select(func.count()).where(played_by(table)) for table in TABLES))
_TALLIES = (
    select(
        *_KIND,
        func.count(),
        func.count(case((_WON, history.c.id))),
        func.min(case((_TIMED, history.c.elapsed))),
    )
    .where(_COUNTS)
    .group_by(*_KIND)
)
_DAILY_WINS = select(history.c.daily).where(_COUNTS, _WON, history.c.daily.is_not(None)).distinct()
_DAILY_GAMES = union_all(
    *(summaries(table).where(_own(table), table.c.daily == bindparam("day")) for table in TABLES)
)
_COUNT_FINISHED = select(func.count()).where(_FINISHED)
_DELETE_FINISHED = delete(history).where(_FINISHED)
_DELETE_ONE = [
    delete(table).where(_own(table), table.c.id == bindparam("game_id")) for table in TABLES
]


def page(tx: Transaction, player_id: str, skip: int, size: int) -> list[Record]:
    """Every game of this browser and of its class seats, the latest first."""
    return [Record._make(row) for row in tx.rows(_PAGE, player_id=player_id, skip=skip, size=size)]


def total(tx: Transaction, player_id: str) -> int:
    return sum(row[0] for row in tx.rows(_TOTAL, player_id=player_id))


def tallies(tx: Transaction, player_id: str) -> list[Tally]:
    return [Tally._make(row) for row in tx.rows(_TALLIES, player_id=player_id)]


def daily_wins(tx: Transaction, player_id: str) -> list[str]:
    """The dates whose daily board was won at the first try."""
    return [row[0] for row in tx.rows(_DAILY_WINS, player_id=player_id)]


def daily_games(tx: Transaction, player_id: str, day: str) -> list[Record]:
    return [Record._make(row) for row in tx.rows(_DAILY_GAMES, player_id=player_id, day=day)]


def count_finished(tx: Transaction, player_id: str) -> int:
    return int(tx.value(_COUNT_FINISHED, player_id=player_id))


def delete_finished(tx: Transaction, player_id: str) -> int:
    return tx.run(_DELETE_FINISHED, player_id=player_id)


def delete_game(tx: Transaction, player_id: str, game_id: str) -> int:
    return sum(tx.run(one, player_id=player_id, game_id=game_id) for one in _DELETE_ONE)
