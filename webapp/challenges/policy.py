"""The terms of a game in a challenge. It asks nothing of the challenge, so it outlasts it."""

from collections.abc import Mapping

from webapp.challenges import queries
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import Status
from webapp.games import marks
from webapp.games.models import GameRow
from webapp.games.policy import Policy, register
from webapp.infra.database import Transaction
from webapp.sentences import Text, msg


@register
class ChallengePolicy(Policy):
    """Its key is the challenge's token."""

    mode = "challenge"
    timed_from_start = True

    def keeps_secret(self, status: Status) -> bool:
        return status == "playing"

    @property
    def badge(self) -> Text:
        return msg("Challenge")

    @property
    def facts(self) -> Mapping[str, object]:
        return {"challenge": self.key}

    def on_move(self, tx: Transaction, row: GameRow, play: Playthrough) -> None:
        if row.status != "playing":
            queries.note_change(tx, str(self.key))
            queries.close_entry(tx, row)
        queries.follow_game(tx, row)
        if row.status == "won":
            # The entry outlasts the game.
            marks.keep(tx, row)

    def on_help(self, tx: Transaction, row: GameRow) -> None:
        queries.follow_game(tx, row)
