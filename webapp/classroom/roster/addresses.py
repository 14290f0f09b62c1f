"""Email addresses, which are never stored, and the names that come with them."""

import re
from collections.abc import Iterator
from email.utils import unquote
from itertools import pairwise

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


def share_an_address(one: str, other: str) -> bool:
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
