"""The board that a person last chose in each game, so that Play deals them another like it."""

from contextlib import suppress

from sqlalchemy import bindparam, select

from webapp.course import learners
from webapp.engine import saved
from webapp.engine.board import Dealt
from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadSave
from webapp.games.models import GameRow
from webapp.games.policy import Policy
from webapp.games.tables import games
from webapp.players.player import Player
from webapp.players.transactions import reading

_LATEST = (
    select(games)
    .where(
        games.c.session_id == bindparam("person_id"),
        games.c.game == bindparam("name"),
        games.c.created_at >= bindparam("since"),
        games.c.mode == Policy.mode,
        games.c.deal.is_not(None),
        ~games.c.practice,
    )
    .order_by(games.c.created_at.desc())
    .limit(1)
)


def last_choice(player: Player) -> dict[str, str]:
    """As the chooser's fields. Empty if they have had no solo game."""
    with reading(player) as tx:
        # Solo games stay with a browser as students come and go, but a pass's are one person's.
        since = learners.arrived_at(player) if player.person_id == player.id else 0
        found = [
            tx.row(_LATEST, person_id=player.person_id, name=name, since=since) for name in GAMES
        ]
    fields: dict[str, str] = {}
    for row in sorted(map(GameRow._make, filter(None, found)), key=lambda row: row.created_at):
        with suppress(BadSave):
            fields |= {
                "game": row.game,
                f"{row.game}-preset": row.preset or _own_size(row),
                f"{row.game}-deal": str(row.deal),
            }
    return fields


def _own_size(row: GameRow) -> str:
    """Such as "9x9x12"."""
    board = saved.load(row.saved).board
    assert isinstance(board, Dealt)
    return "x".join(map(str, board.size))
