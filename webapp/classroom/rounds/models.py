"""A round, and the games played in it. Times are milliseconds since 1970."""

from typing import Literal, NamedTuple

from webapp.classroom.seats.models import Seat
from webapp.engine.labels import board_label
from webapp.engine.protocol import Status
from webapp.sentences import Message

Phase = Literal["lobby", "open", "paused", "ended"]
Rank = Literal["time", "reasoning"]


class Round(NamedTuple):
    id: str
    class_id: str
    class_code: str
    number: int
    game: str
    preset: str | None
    drawn: bool
    width: int
    height: int
    guessable: bool
    """The board came from a typed seed, a link or an earlier round, so others may have it."""
    hints: bool
    retries: bool
    rank: Rank
    time_limit: int | None
    started_at: int | None = None
    paused_at: int | None = None
    resumed_at: int | None = None
    paused_for: int = 0
    """The length of all earlier pauses."""
    ends_at: int | None = None
    ended: bool = False
    """For good. A clock that is set back would otherwise open it again."""
    deal: str | None = None
    """None for a drawn board, and for a round from before levels were stored."""
    locks_class: bool = False
    """When it starts, so that nobody takes a second seat to scout its board."""

    @property
    def label(self) -> Message:
        return board_label(self.preset, self.drawn, self.width, self.height)

    def phase(self, now: int) -> Phase:
        if self.paused_at is not None:
            return "paused"
        if self.ended or (self.ends_at is not None and now >= self.ends_at):
            return "ended"
        return "lobby" if self.started_at is None else "open"

    def clock(self, now: int) -> int:
        """The time for this round's games. It stands still in a pause and after the end."""
        stopped_at = self.ends_at if self.phase(now) == "ended" else self.paused_at
        return (stopped_at or now) - self.paused_for

    def time_of(self, attempt: "Attempt", now: int) -> int:
        """As its student's own clock shows it."""
        if attempt.status != "playing" or attempt.started_at is None:
            return attempt.elapsed
        return max(self.clock(now) - attempt.started_at, attempt.elapsed)

    def time_left(self, now: int) -> int | None:
        if self.ends_at is None:
            return self.time_limit
        return max(self.ends_at - (self.paused_at or now), 0)


class Attempt(NamedTuple):
    """A game in a round, as dashboards and rankings read it."""

    round_id: str
    seat_id: str
    number: int
    game_id: str
    started_at: int | None
    """Its first move, on the round's clock."""
    gambles: int | None
    """The needless ones. Counted only for a first attempt's win in a round ranked by reasoning."""
    unmarked: bool
    """They count, but are not known yet."""
    status: Status
    turn: int
    progress: float
    """The share explored of what the round's starting position left."""
    elapsed: int
    assisted: bool
    updated_at: int
    explored_at: int


class Student(NamedTuple):
    """Where a seat stands in one round."""

    seat: Seat
    first: Attempt | None
    latest: Attempt | None
    alert: Literal["stuck", "quiet"] | None

    @property
    def status(self) -> str:
        return self.latest.status if self.latest else "waiting"
