"""A roster's lines: why any of them gets no seat, and what to ask the teacher about the rest."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from webapp.classroom.seats.models import Seat
from webapp.classroom.seats.roster.addresses import ADDRESS, has_address, without_addresses
from webapp.classroom.seats.roster.spelling import is_garbled, shortened, ungarbled
from webapp.engine.text import quoted
from webapp.errors import Refusal
from webapp.players.names import MAX_TITLE, name_key, read_nickname
from webapp.sentences import Grouped, Text, msg, plural

MAX_SCHOOL_ID = 64
# What spreadsheets add to an id: ="00412", '00412 and 4102.0, and their words for none.
_AROUND_AN_ID = re.compile(
    r"""^="(.*)"$|^'|^(\d+)[.,]00?$|^(?:#?n/?[ad]|nan|null|none|#.*!|\W+)$""", re.I
)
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
    school_id: str = ""
    surname: str = ""
    doubt: Text | None = None
    """A question for the preview, which does not keep it from a seat."""
    suggestion: str = ""
    """The name that the preview offers in place of a garbled or a long one."""
    seat: Seat | None = None
    """The one that it has already."""
    lookalike: Seat | None = None
    """One that may be its own, as only the teacher can say."""

    @property
    def best_name(self) -> str:
        return self.suggestion or self.name

    @property
    def is_questioned(self) -> bool:
        return bool(self.needs_mending or self.doubt or self.lookalike)

    @property
    def has_other_id(self) -> bool:
        """Than its lookalike."""
        return bool(self.school_id and self.lookalike and self.lookalike.school_id)

    def faulty(self, reason: Text) -> "Entry":
        return self._replace(reason=reason, needs_mending=True)


def check_entries(entries: Iterable[Entry], most_seats: int) -> list[Entry]:
    """Gives each entry either a name and an id that are fit for a seat, or a reason."""
    checked = [_with_id(_with_nickname(entry)) for entry in entries]
    by_id: dict[str, Entry] = {}
    by_name: dict[str, Entry] = {}
    # Those with ids go first, since only an id tells apart two students with one name.
    for index, entry in sorted(enumerate(checked), key=lambda pair: not pair[1].school_id):
        if not entry.reason:
            namesake = by_name.setdefault(name_key(entry.name), entry)
            first = by_id.setdefault(entry.school_id, entry) if entry.school_id else namesake
            if first is not entry:
                checked[index] = _as_a_repeat(entry, first)
            elif namesake is not entry:
                twice = msg(
                    "Line {line} has this name too. Add an initial to tell their cards apart?",
                    line=namesake.line,
                )
                checked[index] = entry._replace(doubt=twice)
    if (names := sum(not entry.reason for entry in checked)) > most_seats:
        too_many = plural(
            "That list has {names} names. A class has at most {most} seat.",
            "That list has {names} names. A class has at most {most} seats.",
            most_seats,
            names=Grouped(names),
            most=Grouped(most_seats),
        )
        raise BadRoster(too_many)
    return checked


def no_names(entries: list[Entry]) -> BadRoster:
    for entry in entries:
        if entry.needs_mending:
            return BadRoster(msg("Line {line}: {problem}", line=entry.line, problem=entry.reason))
    return BadRoster(
        msg("There are no names there. Choose a file, or paste one name on each line.")
    )


def _with_nickname(entry: Entry) -> Entry:
    name = without_addresses(entry.name)
    surname = _printable(without_addresses(ungarbled(entry.surname[:MAX_TITLE])))
    entry = entry._replace(name=" ".join(name.split()), surname="" if "@" in surname else surname)
    if entry.reason:
        return entry
    if not name_key(name):
        blank = _ONLY_AN_ADDRESS if has_address(entry.text) else msg("This line has no name.")
        return entry.faulty(blank)
    if "\n" in name:
        return entry.faulty(msg("This name runs over several lines. Put it on one."))
    mended = ungarbled(name)
    if is_garbled(name):
        garbled = msg("{name} looks garbled. Is this the right spelling?", name=quoted(entry.name))
        entry = entry._replace(doubt=garbled)
    if (suggestion := shortened(mended)) != entry.name and not has_address(_printable(mended)):
        entry = entry._replace(suggestion=suggestion)
    try:
        name = read_nickname(name)
    except Refusal as refusal:
        return entry.faulty(refusal.message)
    # Invisible characters may have hidden one until now.
    return entry.faulty(_ONLY_AN_ADDRESS) if has_address(name) else entry._replace(name=name)


def _with_id(entry: Entry) -> Entry:
    text = _AROUND_AN_ID.sub(r"\1\2", _printable(entry.school_id))
    if "@" in text or "＠" in text:
        why = msg("This id is an email address, so it is not kept.")
    elif re.fullmatch(r"\d[.,]\d+E\+\d+", text):
        why = msg("A spreadsheet has rounded this id to {id}, so it is not kept.", id=quoted(text))
    elif len(text) > MAX_SCHOOL_ID:
        why = msg("This id has over {most} characters, so it is not kept.", most=MAX_SCHOOL_ID)
    else:
        return entry._replace(school_id=text)
    return entry._replace(school_id="", doubt=entry.doubt or why)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split()))).strip()


def _as_a_repeat(entry: Entry, first: Entry) -> Entry:
    if entry.school_id and name_key(entry.name) != name_key(first.name):
        return entry.faulty(msg("Line {line} has this id too. Change one.", line=first.line))
    if entry.school_id or {*ADDRESS.findall(entry.text)} & {*ADDRESS.findall(first.text)}:
        return entry._replace(reason=msg("This student is on line {line} too.", line=first.line))
    repeated = msg(
        "Line {line} has {name} too. Add an initial to tell them apart.",
        line=first.line,
        name=quoted(entry.name),
    )
    return entry.faulty(repeated)
