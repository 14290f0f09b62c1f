"""A seat, and a browser that waits for one. Times are milliseconds since 1970."""

import re
from typing import NamedTuple

from webapp.classroom.classes.models import SortBy
from webapp.players.names import alphabetical, name_key, name_words

_AFTER_A_SURNAME = re.compile(r"(,? ([JS]r\.?|II|III|IV|\d\w*|\(.*\)))+$")


class Seat(NamedTuple):
    """A student's place in a class. It is a session, which owns their games in any browser."""

    id: str
    class_id: str
    name: str
    name_key: str
    """The same for all names that count as one."""
    code: str
    created_at: int
    school_id: str | None = None
    """The school's id for the student. Only the host may see it."""
    surname: str | None = None
    """If a class list gave it in a column of its own."""
    place: int | None = None
    """Its position in the class list."""
    holder_id: str | None = None
    """The browser that sits here now."""
    sort_by: SortBy = "name"
    """Its class's."""

    def named(self, name: str, surname: str = "") -> "Seat":
        """A surname is kept only while the name shows it, so a nickname leaves none behind."""
        shown = (
            one for one in (surname, self.surname) if one and name_words(one) & name_words(name)
        )
        return self._replace(name=name, name_key=name_key(name), surname=next(shown, None))


def name_order(seat: Seat) -> tuple[object, ...]:
    """The sort key for every list of a class's students."""
    first: tuple[object, ...] = ()
    if seat.sort_by == "surname":
        first = alphabetical(seat.surname or surname_in(seat.name))
    elif seat.sort_by == "list":
        first = seat.place is None, seat.place or 0
    return first, alphabetical(seat.name), seat.name_key, seat.school_id or "", seat.id


def surname_in(name: str) -> str:
    """Lee, in “Lee, Ann”, “Ann Lee”, “Ann Lee, Jr.” and “Ann Lee 2”."""
    before, comma, _ = _AFTER_A_SURNAME.sub("", name).partition(",")
    return before if comma else before.rpartition(" ")[2]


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
