"""A daily game is a solo game that remembers its date."""

from collections.abc import Mapping

from webapp.games import Policy, register
from webapp.games.row import GameRow
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.sentences import Text, msg

_DATES_AT_ONCE = 3
"""How many it can be in the world's zones, which a player is free to choose among."""


@register
class DailyPolicy(Policy):
    """Its key is the date, as 2027-01-31."""

    mode = "daily"

    @property
    def badge(self) -> Text:
        return msg("Daily {date}", date=self.key)

    @property
    def facts(self) -> Mapping[str, object]:
        return {"daily": self.key}

    def on_start(self, tx: Transaction, player: Player, row: GameRow) -> None:
        days = sorted({*_days_tried(player, row.game), str(self.key)})
        player.values[f"daily:{row.game}"] = " ".join(days[-_DATES_AT_ONCE:])


def has_tried(player: Player, game_name: str, day: str) -> bool:
    """Kept in the session, so that deleting a lost game does not buy another first try."""
    return day in _days_tried(player, game_name)


def _days_tried(player: Player, game_name: str) -> list[str]:
    return str(player.values.get(f"daily:{game_name}", "")).split()
