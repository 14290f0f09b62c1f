"""The terms of a game in a round."""

from collections.abc import Mapping
from typing import Self

from webapp.classroom.rounds import queries
from webapp.classroom.rounds.models import Round
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import Status
from webapp.errors import WrongTime
from webapp.games import marks
from webapp.games.models import GameRow
from webapp.games.policy import Policy, register
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.sentences import Text, msg

KEPT_FOR_THE_CLASS = msg(
    "A class game is part of the class's results, so it cannot be deleted here."
)

_CLOSED = {
    "lobby": (msg("This round has not started yet."), "round_not_started"),
    "paused": (msg("Your teacher has paused this round."), "round_paused"),
    "ended": (msg("This round has ended, so it takes no more moves."), "round_ended"),
}


@register
class RoundPolicy(Policy):
    mode = "round"

    def __init__(self, round_: Round) -> None:
        super().__init__(round_.id)
        self.round = round_
        self.phase = round_.phase(self.now)

    @classmethod
    def load(cls, tx: Transaction, key: str | None, *, lock: bool) -> Self | None:
        round_ = queries.find(tx, key or "", lock="hold" if lock else None)
        return cls(round_) if round_ else None

    def keeps_secret(self, status: Status) -> bool:
        return self.phase != "ended"

    @property
    def game_time(self) -> int:
        return self.round.clock(self.now)

    @property
    def badge(self) -> Text:
        return msg("Class round {number}", number=self.round.number)

    @property
    def facts(self) -> Mapping[str, object]:
        return {"round": self.round.number}

    def why_no_moves(self) -> WrongTime | None:
        if self.phase == "open":
            return None
        message, code = _CLOSED[self.phase]
        return WrongTime(message, code=code)

    def why_no_hints(self) -> WrongTime | None:
        if self.round.hints:
            return None
        off = msg("Your teacher has switched off hints and odds for this round.")
        return WrongTime(off, code="hints_off")

    def why_no_review(self, status: Status) -> WrongTime | None:
        """It waits for the round to end, finished or not."""
        if self.phase == "ended":
            return None
        wait = msg("Review and practice open when your teacher ends this round.")
        return WrongTime(wait, code="round_not_ended")

    def why_no_deleting(self) -> WrongTime:
        return WrongTime(KEPT_FOR_THE_CLASS, code="class_game")

    def on_start(self, tx: Transaction, player: Player, row: GameRow) -> None:
        queries.add_attempt(tx, self.round.id, row.session_id, row.id)

    def on_move(self, tx: Transaction, row: GameRow, play: Playthrough) -> None:
        if play.turn == 1:
            queries.note_start(tx, self.round.id, row.session_id, row.id, play.started_at)
        if self._ranks_by_mark(row):
            marks.hurry(tx, row)

    def on_mark(self, tx: Transaction, row: GameRow, mark: marks.Mark) -> None:
        if self._ranks_by_mark(row):
            queries.note_mark(tx, self.round.class_id)

    def _ranks_by_mark(self, row: GameRow) -> bool:
        return row.status == "won" and self.round.rank == "reasoning"
