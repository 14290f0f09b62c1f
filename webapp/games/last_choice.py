"""The kind of board that a player chose last, to offer it again."""

from webapp.games import history_queries
from webapp.games.policy import Policy
from webapp.players.player import Player
from webapp.players.transactions import reading

_GAMES_LOOKED_AT = 10


def last_choice(player: Player) -> dict[str, str]:
    """The fields that ask for their latest solo preset. Empty if they have played none lately."""
    with reading(player) as tx:
        rows = history_queries.page(tx, player.id, 0, _GAMES_LOOKED_AT)
    for row in rows:
        if row.mode == Policy.mode and row.preset and row.deal:
            return {"game": row.game, "preset": row.preset, "deal": row.deal}
    return {}
