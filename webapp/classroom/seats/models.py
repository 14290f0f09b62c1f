"""A seat, and a browser that waits for one. Times are milliseconds since 1970."""

from typing import NamedTuple

from webapp.players.names import alphabetical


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


class LessonChoice(NamedTuple):
    """What a student said about the lessons and the pass that their browser has."""

    bring: bool = False
    own_pass: bool | None = None
    """The pass is theirs, and keeps what the seat masters. Only a program leaves it unsaid."""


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
    bring: bool
    own_pass: bool | None

    @property
    def lessons(self) -> LessonChoice:
        # SQLite gives a Boolean as a number.
        return LessonChoice(self.bring, None if self.own_pass is None else bool(self.own_pass))


class HeldSeat(NamedTuple):
    """A seat and its class, as much of them as its student may know."""

    id: str
    name: str
    code: str
    class_id: str
    class_code: str
    class_name: str
    show_leaderboard: bool
    results_version: int
    question_id: str | None
    assignments_version: int
    time_zone: str | None
