"""What a classroom is made of. Times are milliseconds since 1970."""

from typing import Literal, NamedTuple

from webapp.engine.labels import board_label
from webapp.engine.protocol import Status
from webapp.sentences import Message

Phase = Literal["lobby", "open", "paused", "ended"]


class Class(NamedTuple):
    id: str
    code: str
    name: str
    host_key: str
    """The secret in the host link."""
    screen_key: str
    """The projector's address, which the whole room can read."""
    locked: bool
    generated_names: bool
    show_leaderboard: bool
    active_at: int
    """The latest join or change by the host. Play is counted from the games' own rows."""


class Seat(NamedTuple):
    """A student's place in a class. It is a session, which owns their games in any browser."""

    id: str
    class_id: str
    name: str
    name_key: str
    """The same for all names that count as one."""
    code: str
    created_at: int
    holder_id: str | None
    """The browser that sits here now."""


class HeldSeat(NamedTuple):
    """A seat and its class, as much of them as its student may know."""

    id: str
    name: str
    code: str
    class_id: str
    class_code: str
    class_name: str
    show_leaderboard: bool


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
    homework: bool
    time_limit: int | None
    started_at: int | None = None
    paused_at: int | None = None
    resumed_at: int | None = None
    paused_for: int = 0
    """The length of all earlier pauses."""
    ends_at: int | None = None

    @property
    def label(self) -> Message:
        return board_label(self.preset, self.drawn, self.width, self.height)

    def phase(self, now: int) -> Phase:
        if self.paused_at is not None:
            return "paused"
        if self.ends_at is not None and now >= self.ends_at:
            return "ended"
        return "lobby" if self.started_at is None else "open"

    def clock(self, now: int) -> int:
        """The time for this round's games, which stands still in a pause and after the end."""
        return (self.paused_at or min(now, self.ends_at or now)) - self.paused_for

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
    status: Status
    turn: int
    progress: float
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
