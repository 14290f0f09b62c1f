"""The terms of a game at a stop."""

from collections.abc import Mapping

from webapp.course.trail import queries
from webapp.course.trail.models import FLAWLESS, Record, stars_for
from webapp.course.trail.stops import STOPS, Stop
from webapp.engine.playthrough import Playthrough
from webapp.games import marks
from webapp.games import queries as game_queries
from webapp.games.models import GameRow
from webapp.games.policy import Policy, register
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.sentences import Text, msg


@register
class TrailPolicy(Policy):
    """Its key is the stop's id. The game's owner, a seat or a person, gets the stars."""

    mode = queries.MODE

    @property
    def stop(self) -> Stop:
        return STOPS[str(self.key)]

    @property
    def badge(self) -> Text:
        return msg("The trail")

    @property
    def label(self) -> Text:
        return self.stop.title

    @property
    def facts(self) -> Mapping[str, object]:
        return {"stop": self.key}

    def on_start(self, tx: Transaction, player: Player, row: GameRow) -> None:
        queries.add(tx, row.session_id, Record(self.stop.id, played_at=self.now))

    def on_move(self, tx: Transaction, row: GameRow, play: Playthrough) -> None:
        if play.status == "playing":
            return
        # A seat has no games on links. Its student plays those in the browser that holds it.
        holder_id = queries.holder_of(tx, row.session_id)
        if holder_id and game_queries.has_seen_board(tx, holder_id, row.board_key):
            row = game_queries.change(tx, row, repeated=True)
        stars = stars_for(play, row, gambles=None)
        queries.award(tx, row.session_id, Record(self.stop.id, stars, stars, 1, self.now))
        if stars_for(play, row, gambles=0) == FLAWLESS:
            marks.keep(tx, row)
            queries.add_claim(tx, row.id, row.session_id, self.stop.id)
