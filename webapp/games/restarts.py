"""Leaving a game for a new board. The game goes, and counts as played and not won."""

from sqlalchemy import Column, Table, Text, bindparam, delete, func, insert, select

from webapp.games import queries
from webapp.games.models import GameRow, Kind
from webapp.games.policy import Policy
from webapp.infra.database import Transaction
from webapp.infra.tables import metadata, owner_column
from webapp.players.player import Player

restarts = Table(
    "restarts",
    metadata,
    owner_column("session_id", "sessions", primary_key=True),
    Column("board_key", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("preset", Text),
    Column("deal", Text, nullable=False),
    sqlite_with_rowid=False,
)

_OWN = restarts.c.session_id == bindparam("person_id")
_KIND = restarts.c["game", "preset", "deal"]
_ADD = insert(restarts)
_COUNTS = select(*_KIND, func.count()).where(_OWN).group_by(*_KIND).order_by(*_KIND)
_FORGET = delete(restarts).where(_OWN)


def give_up(tx: Transaction, player: Player, game_id: str, turn: int | None) -> None:
    """Only an unfinished solo game goes, and only if it is still at the `turn` that was seen."""
    row = queries.find(tx, player.id, game_id, lock=True)
    if not (row and _is_disposable(row) and turn in (None, row.turn)):
        return
    first_try = row.board_key and not (row.practice or row.untouched)
    if first_try and not queries.has_seen_board(tx, player.id, row.board_key, besides=row.id):
        tx.run(_ADD, **{column.name: getattr(row, column.name) for column in restarts.c})
    queries.discard(tx, player.id, row)


def counts(tx: Transaction, player: Player) -> dict[Kind, int]:
    rows = tx.rows(_COUNTS, person_id=player.person_id)
    return {Kind(game, preset, deal): count for game, preset, deal, count in rows}


def forget(tx: Transaction, player: Player) -> None:
    tx.run(_FORGET, person_id=player.person_id)


def _is_disposable(row: GameRow) -> bool:
    # A drawn board may be the only copy of someone's work.
    return row.mode == Policy.mode and row.status == "playing" and row.deal is not None
