"""A roster's lines, and why any of them gets no seat."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from webapp.classroom.roster.addresses import has_address, share_an_address, without_addresses
from webapp.engine.text import quoted
from webapp.errors import Refusal
from webapp.players.names import name_key, read_nickname
from webapp.sentences import Grouped, Text, msg, plural

_ONLY_AN_ADDRESS = msg("This is an email address with no name. Addresses are never stored.")


class BadRoster(Refusal):
    code = "bad_roster"


class Entry(NamedTuple):
    line: int
    text: str
    """As it was pasted."""
    name: str
    """For its seat; with a `reason`, only something for the teacher to start from."""
    reason: Text | None = None
    """Why it gets no seat."""
    needs_mending: bool = False
    """It seems to be a student, who would be left without a seat."""
    seated: bool = False
    """It has a seat already."""

    def faulty(self, reason: Text) -> "Entry":
        return self._replace(reason=reason, needs_mending=True)


def check_entries(entries: Iterable[Entry], most_seats: int) -> list[Entry]:
    """Gives each entry either a name that is fit for a seat, or a reason."""
    firsts: dict[str, Entry] = {}
    checked = []
    for entry in map(_with_nickname, entries):
        first = entry if entry.reason else firsts.setdefault(name_key(entry.name), entry)
        checked.append(entry if first is entry else _as_a_repeat(entry, first))
    if len(firsts) > most_seats:
        raise BadRoster(
            plural(
                "That list has {names} names. A class has at most {most} seat.",
                "That list has {names} names. A class has at most {most} seats.",
                most_seats,
                names=Grouped(len(firsts)),
                most=Grouped(most_seats),
            )
        )
    return checked


def less_the_seated(entries: list[Entry], seated_keys: Container[str]) -> list[Entry]:
    return [
        entry._replace(reason=msg("This name already has a seat."), seated=True)
        if not entry.reason and name_key(entry.name) in seated_keys
        else entry
        for entry in entries
    ]


def no_names(entries: list[Entry]) -> BadRoster:
    for entry in entries:
        if entry.needs_mending:
            return BadRoster(msg("Line {line}: {problem}", line=entry.line, problem=entry.reason))
    return BadRoster(msg("There are no names in that text. Paste one name on each line."))


def _with_nickname(entry: Entry) -> Entry:
    name = without_addresses(entry.name)
    entry = entry._replace(name=" ".join(name.split()))
    if entry.reason:
        return entry
    if not name_key(name):
        blank = _ONLY_AN_ADDRESS if has_address(entry.text) else msg("This line has no name.")
        return entry.faulty(blank)
    if "\n" in name:
        return entry.faulty(msg("This name runs over several lines. Put it on one."))
    try:
        name = read_nickname(name)
    except Refusal as refusal:
        return entry.faulty(refusal.message)
    # Invisible characters may have hidden one until now.
    return entry.faulty(_ONLY_AN_ADDRESS) if has_address(name) else entry._replace(name=name)


def _as_a_repeat(entry: Entry, first: Entry) -> Entry:
    if share_an_address(entry.text, first.text):
        return entry._replace(reason=msg("This student is on line {line} too.", line=first.line))
    repeated = msg(
        "Line {line} has {name} too. Add an initial to tell them apart.",
        line=first.line,
        name=quoted(entry.name),
    )
    return entry.faulty(repeated)
