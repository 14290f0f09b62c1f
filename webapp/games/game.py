"""A game as one request has it: what may be shown, and what may be done."""

from functools import cached_property

from webapp.engine.actions import controls_of, pencil_left
from webapp.engine.controls import Pencil
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import View
from webapp.errors import WrongTime
from webapp.games.policy import Policy
from webapp.games.row import GameRow
from webapp.sentences import msg


class Game:
    def __init__(self, play: Playthrough, policy: Policy, row: GameRow | None = None) -> None:
        self.play = play
        """It holds the layout. Show only `view` and `code`, so that nothing hidden can leak."""
        self.policy = policy
        self.row = row
        """None for a shared board that nobody has moved on yet."""

    @cached_property
    def view(self) -> View:
        return self.play.view(reveal=not self.secret)

    @property
    def pencil(self) -> Pencil:
        return pencil_left(self.play, self.view)

    @property
    def pencilled_view(self) -> View:
        """For drawing the player's own board, and nothing else."""
        view: View = controls_of(self.play).with_pencil(self.view, self.pencil)
        return view

    @property
    def id(self) -> str | None:
        return self.row.id if self.row else None

    @property
    def name(self) -> str:
        """Which game it is, as in "gopher"."""
        return self.play.board.game

    @property
    def secret(self) -> bool:
        return self.policy.keeps_secret(self.play.status)

    @property
    def code(self) -> str | None:
        return None if self.secret else self.play.code

    @property
    def elapsed(self) -> int:
        if self.policy.timed_from_start and self.row and not self.play.turn:
            return max(self.policy.game_time - self.row.created_at, 0)
        return self.play.elapsed(self.policy.game_time)

    @property
    def assisted(self) -> bool:
        return bool(self.row and self.row.assisted)

    @property
    def takes_moves(self) -> bool:
        return self.play.status == "playing" and not self.policy.why_no_moves()

    @property
    def reviewable(self) -> bool:
        return not self.policy.why_no_review(self.play.status)

    def why_no_hints(self) -> WrongTime | None:
        if closed := self.policy.why_no_moves():
            return closed
        if self.play.status != "playing":
            over = msg("This game is over, so there are no hints or odds to give.")
            return WrongTime(over, code="game_over")
        return self.policy.why_no_hints()
