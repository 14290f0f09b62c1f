"""The terms of a game in a challenge. It asks nothing of the challenge, so it outlasts it."""

from collections.abc import Mapping
from contextlib import suppress

from webapp.challenges.queries import challenges, entries
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import Status
from webapp.errors import Unavailable
from webapp.games import Policy, ranking, register
from webapp.games.row import GameRow
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.players.transactions import writing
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
            challenges.note_change(tx, str(self.key))
            entries.close(tx, row)
        entries.follow(tx, row)

    def on_help(self, tx: Transaction, row: GameRow) -> None:
        entries.follow(tx, row)

    def after_end(self, player: Player, row: GameRow) -> None:
        if row.status != "won":
            return
        # The move is stored, so it must not fail now. Whoever next reads the table tries again.
        with suppress(Unavailable):
            gambles = ranking.needless_gambles(player, row.session_id, row.id)
            with writing(player) as tx:
                challenges.note_change(tx, str(self.key))
                entries.save_gambles(tx, row, gambles)
