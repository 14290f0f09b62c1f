"""Listing, counting and deleting a player's games. Nothing here decodes a saved game."""

from sqlalchemy import ColumnElement, Text, bindparam, case, cast, delete, func, select, union_all

from webapp.games.queries import SUMMARIES
from webapp.games.row import GameRow, Tally
from webapp.games.tables import games
from webapp.infra.database import Transaction
from webapp.players.tables import sessions

_PLAYER: ColumnElement[str] = bindparam("player_id")
_HELD = select(sessions.c.id).where(sessions.c.holder_id == _PLAYER)
_OWN_OR_HELD = games.c.session_id.in_(union_all(select(cast(_PLAYER, Text)), _HELD))
# Never a class game, since those belong to a seat.
_OWN = games.c.session_id == _PLAYER
_FINISHED = _OWN & (games.c.status != "playing")
_COUNTS = _FINISHED & ~games.c.practice & ~games.c.repeated & (games.c.turn > 0)
_WON = games.c.status == "won"
_TIMED = _WON & ~games.c.assisted & games.c.preset.is_not(None)
_TOUCHED = (games.c.turn > 0) | games.c.assisted
_KIND = (games.c.game, games.c.preset, games.c.deal)

_UNFINISHED = (
    SUMMARIES.where(_OWN, games.c.status == "playing")
    .order_by(_TOUCHED.desc(), games.c.updated_at.desc(), games.c.created_at.desc())
    .limit(bindparam("size"))
)
_PAGE = (
    SUMMARIES.where(_OWN_OR_HELD)
    .order_by(games.c.updated_at.desc(), games.c.id)
    .limit(bindparam("size"))
    .offset(bindparam("skip"))
)
_TOTAL = select(func.count()).where(_OWN_OR_HELD)
_TALLIES = (
    select(
        *_KIND,
        func.count(),
        func.count(case((_WON, games.c.id))),
        func.min(case((_TIMED, games.c.elapsed))),
    )
    .where(_COUNTS)
    .group_by(*_KIND)
)
_COUNT_FINISHED = select(func.count()).where(_FINISHED)
_ALL_FINISHED = select(games.c.id, games.c.board_key).where(_FINISHED)
_DELETE_ONE = delete(games).where(_OWN, games.c.id == bindparam("game_id"))


def unfinished(tx: Transaction, player_id: str, size: int) -> list[GameRow]:
    """An untouched game gets only a place that no other wants."""
    return list(map(GameRow._make, tx.rows(_UNFINISHED, player_id=player_id, size=size)))


def page(tx: Transaction, player_id: str, skip: int, size: int) -> list[GameRow]:
    """Every game of this browser and of the sessions that it holds, the latest first."""
    return list(map(GameRow._make, tx.rows(_PAGE, player_id=player_id, skip=skip, size=size)))


def total(tx: Transaction, player_id: str) -> int:
    return int(tx.value(_TOTAL, player_id=player_id))


def tallies(tx: Transaction, player_id: str) -> list[Tally]:
    return list(map(Tally._make, tx.rows(_TALLIES, player_id=player_id)))


def count_finished(tx: Transaction, player_id: str) -> int:
    return int(tx.value(_COUNT_FINISHED, player_id=player_id))


def finished(tx: Transaction, player_id: str) -> list[tuple[str, str]]:
    """Each one's id and board key."""
    return tx.rows(_ALL_FINISHED, player_id=player_id)


def delete_game(tx: Transaction, player_id: str, game_id: str) -> int:
    return tx.run(_DELETE_ONE, player_id=player_id, game_id=game_id)
