"""What a classroom is made of. Times are milliseconds since 1970."""

from typing import Literal, NamedTuple

from webapp.engine.labels import board_label
from webapp.engine.protocol import Status
from webapp.players.names import alphabetical
from webapp.sentences import Message

Phase = Literal["lobby", "open", "paused", "ended"]
Rank = Literal["time", "reasoning"]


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
    names_version: int = 0
    """Grows with all that can change an ended round: a renaming, a removal or a game's mark."""
    question_id: str | None = None
    """The question that is before the whole class just now."""
    last_assignment: int = 0
    """Its number, which is never given again."""
    assignments_version: int = 0
    """Grows with each change that the host makes to them."""
    language: str = "en"
    """The tag of the language on its projector and printouts."""
    time_zone: str | None = None
    """The IANA name of the zone of its dates, once its host has given one."""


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


def name_order(seat: Seat) -> tuple[tuple[int, ...], str]:
    return alphabetical(seat.name), seat.name_key


class Arrival(NamedTuple):
    """A browser that waits for the host to let it in."""

    id: str
    session_id: str
    class_id: str
    number: int
    """On its screen and the host's, to tell apart two who give one name."""
    name: str
    name_key: str
    had_seat: bool
    """The student says that they have joined before."""
    expires_at: int


class HeldSeat(NamedTuple):
    """A seat and its class, as much of them as its student may know."""

    id: str
    name: str
    code: str
    class_id: str
    class_code: str
    class_name: str
    show_leaderboard: bool
    names_version: int
    question_id: str | None
    assignments_version: int
    time_zone: str | None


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
