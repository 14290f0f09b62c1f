"""Challenges and entries as values. None of them holds anything that a board hides."""

from typing import NamedTuple

from webapp.engine.labels import board_label
from webapp.engine.protocol import Status
from webapp.sentences import Message


class Challenge(NamedTuple):
    id: str
    """The token in its link."""
    series_id: str
    number: int
    """1, and then one more for each rematch."""
    game: str
    preset: str | None
    deal: str | None
    """None for a drawn board."""
    width: int
    height: int
    chosen: bool
    """Its maker gave a seed, link or layout, and so may know the board."""
    explored_at_start: float
    maker_id: str
    maker_name: str
    version: int
    """Grows with every change to the series, except the moves and hints of unfinished games."""
    used_at: int
    """The latest start or rematch or, under a retention period, visit by its maker."""

    @property
    def label(self) -> Message:
        return board_label(self.preset, self.deal is None, self.width, self.height)

    def share_explored(self, progress: float) -> float:
        """Of what the start left to explore, as in a round."""
        return max(progress - self.explored_at_start, 0) / (1 - self.explored_at_start)


class Entry(NamedTuple):
    """One browser's try. It keeps its own copy of the result, so it outlasts the game."""

    id: str
    challenge_id: str
    session_id: str
    game_id: str | None
    """None once the game is deleted."""
    name: str
    started_at: int
    carried: bool
    """It was played before the challenge was made, with a clock that waited for its first move."""
    removed: bool
    """The row stays, nameless, so that its browser gets no second try."""
    gambles: int | None
    """Needless ones. None unless it is a win, and has been marked."""
    status: Status
    turn: int
    progress: float
    elapsed: int
    assisted: bool
    seen: bool
    """Its player had played, or chosen, this board before."""

    @property
    def finished(self) -> bool:
        return self.status != "playing"

    @property
    def unmarked(self) -> bool:
        return self.status == "won" and self.gambles is None

    @property
    def abandoned(self) -> bool:
        return not (self.finished or self.game_id)


class Visit(NamedTuple):
    """A challenge as one browser finds it."""

    challenge: Challenge
    own: Entry | None
    is_maker: bool
    entrants: int
    unmarked: int
    """How many of the series' wins are being marked."""
    rematch_id: str | None
    """The latest board of the series, unless that is this one."""

    @property
    def unlocked(self) -> bool:
        """Whether this browser may see the board, and other people's games."""
        return bool(self.own and self.own.finished and not self.own.removed)
