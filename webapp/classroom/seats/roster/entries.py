"""A roster's lines, and why any of them gets no seat."""

import re
from collections.abc import Container, Iterable, Iterator
from email.utils import unquote
from itertools import pairwise
from typing import NamedTuple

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
    if _share_an_address(entry.text, first.text):
        return entry._replace(reason=msg("This student is on line {line} too.", line=first.line))
    repeated = msg(
        "Line {line} has {name} too. Add an initial to tell them apart.",
        line=first.line,
        name=quoted(entry.name),
    )
    return entry.faulty(repeated)


# Email addresses, which are never stored, and the names that come with them.


_ADDRESS = re.compile(
    r"""
    <[^<>@]*@[^<>]*>
    | [(\[]?(?:mailto:)?(?<![\w.+'’%-])[\w.+'’%-]++[@＠][\w-]++(?:[.@][\w-]++)+[)\]]?
    """,
    re.VERBOSE,
)
_QUOTED = r'"(?:\\.|[^"\\]){0,100}+"'
_UP_TO_A_SEMICOLON = re.compile(f"(?:{_QUOTED}|[^;])++")
_UP_TO_A_COMMA = re.compile(f"(?:{_QUOTED}|[^,])++")
RECIPIENT_FIELD = re.compile(r"\s*(to|cc|bcc|an|à|para)\s?:\s*", re.IGNORECASE)
OTHER_MAIL_FIELD = re.compile(r"\s*(from|sent|date|subject|reply-to):", re.IGNORECASE)


def has_address(text: str) -> bool:
    return ("@" in text or "＠" in text) and bool(_ADDRESS.search(text))


def _share_an_address(one: str, other: str) -> bool:
    return not set(_ADDRESS.findall(one)).isdisjoint(_ADDRESS.findall(other))


def without_addresses(text: str) -> str:
    if not has_address(text):
        return text
    name = _ADDRESS.sub(" ", text).strip(" \t\u00a0,;:<>-–—")
    if name[:1] + name[-1:] in ("''", "()", "“”"):
        name = name[1:-1]
    return unquote(name).strip()


def is_full_name(text: str) -> bool:
    name = without_addresses(text)
    return len(name.split()) > 1 and not re.search(r"\d", name)


def is_recipient_list(line: str) -> bool:
    """As opposed to a table's row, whose address has a cell of its own or data after it."""
    if RECIPIENT_FIELD.match(line):
        return True
    if "\t" in line.strip() or not has_address(line):
        return False
    cells = [cell for cell in re.split("[,;]", line) if cell.strip()]
    addressed = [index for index, cell in enumerate(cells) if has_address(cell)]
    if len(addressed) == 1 and not all(map(is_full_name, cells[addressed[0] + 1 :])):
        return False
    named = any(without_addresses(cells[index]).strip('"') for index in addressed)
    return named or len(addressed) == len(cells)


def recipients(line: str) -> list[str]:
    """Not `getaddresses`, which makes two people of Outlook's unquoted `Moss, Ida <…>`."""
    if field := RECIPIENT_FIELD.match(line):
        line = line[field.end() :]
    commas_part_people = ";" not in line and bool(field or line.count(",") > 1)
    found: list[str] = []
    for part in _UP_TO_A_SEMICOLON.findall(line):
        name: list[str] = []
        for piece in _UP_TO_A_COMMA.findall(part):
            if commas_part_people and name and is_full_name(name[-1]) and is_full_name(piece):
                found += name
                name = []
            name.append(piece)
            if has_address(piece):
                found += _apart_at_addresses(",".join(name))
                name = []
        found += name if commas_part_people else [",".join(name)]
    return [one.strip() for one in found if one.strip(" \t,")]


def _apart_at_addresses(text: str) -> Iterator[str]:
    """For people with only spaces between them."""
    spans = [address.span() for address in _ADDRESS.finditer(text)]
    names_come_first = any(map(str.isalpha, _ADDRESS.split(text, maxsplit=1)[0]))
    start = 0
    for (_, end), (following, _) in pairwise(spans):
        if any(map(str.isalpha, text[end:following])):
            cut = end if names_come_first else following
            yield text[start:cut]
            start = cut
    yield text[start:]
