"""The game that a player already has under way on a board."""

from sqlalchemy import bindparam, select

from webapp.games.game import Game
from webapp.games.row import board_key
from webapp.games.tables import games
from webapp.players.player import Player
from webapp.players.transactions import reading

_LATEST = (
    select(games.c.id)
    .where(
        games.c.session_id == bindparam("player_id"),
        games.c.board_key == bindparam("board_key"),
        games.c.status == "playing",
        games.c.turn > 0,
    )
    .order_by(games.c.updated_at.desc(), games.c.id)
    .limit(1)
)


def id_in_progress(player: Player, preview: Game) -> str | None:
    """The latest of their own unfinished games on this board, if they have moved in one."""
    with reading(player) as tx:
        row = tx.row(_LATEST, player_id=player.id, board_key=board_key(preview.play))
    return row[0] if row else None
