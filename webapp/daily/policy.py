"""A daily game is a solo game that remembers its date."""

from collections.abc import Mapping

from webapp.games import Policy, register
from webapp.games.row import GameRow
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.sentences import Text, msg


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
        player.values[f"daily:{row.game}"] = self.key


def has_tried(player: Player, game_name: str, day: str) -> bool:
    """Kept in the session, so that deleting a lost game does not buy another first try."""
    return bool(player.values.get(f"daily:{game_name}") == day)
