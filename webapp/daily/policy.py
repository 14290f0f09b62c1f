"""A daily game is a solo game that remembers its date."""

from collections.abc import Mapping
from datetime import date

from webapp.daily import days, queries
from webapp.games.models import GameRow
from webapp.games.policy import Policy, register
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.sentences import Text, msg

_TIME_TO_FINISH = 60 * clock.MINUTE
"""A game that is begun just before midnight still has this long."""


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
        midnight = days.end_of(date.fromisoformat(str(self.key)), days.zone_of(player))
        queries.add(tx, row.id, str(self.key), max(midnight, row.created_at + _TIME_TO_FINISH))
        player.personal[f"daily_board:{row.game}"] = f"{self.key} {row.board_key}"


def board_begun(player: Player, game_name: str, day: str) -> str | None:
    """The key of that day's board, if it is the last begun, so that a page need not deal it."""
    last_day, _, board_key = str(player.personal.get(f"daily_board:{game_name}", "")).partition(" ")
    return board_key if last_day == day else None
