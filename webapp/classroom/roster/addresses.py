"""Email addresses, which are never stored, and the names that come with them."""

import re
from email.utils import unquote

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
_RECIPIENT_FIELD = re.compile(r"\s*(to|cc|bcc|an|à|para)\s?:\s*", re.IGNORECASE)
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


def is_recipient_list(line: str) -> bool:
    """As opposed to a table's row, in which an address has a cell of its own."""
    if _RECIPIENT_FIELD.match(line):
        return True
    if "\t" in line.strip() or not has_address(line):
        return False
    cells = [cell for cell in re.split("[,;]", line) if cell.strip()]
    named = any(has_address(cell) and without_addresses(cell).strip('"') for cell in cells)
    return named or all(map(has_address, cells))


def recipients(line: str) -> list[str]:
    """Not `getaddresses`, which makes two people of Outlook's unquoted `Moss, Ida <…>`."""
    if field := _RECIPIENT_FIELD.match(line):
        line = line[field.end() :]
    found = []
    for part in _UP_TO_A_SEMICOLON.findall(line):
        name: list[str] = []
        for piece in _UP_TO_A_COMMA.findall(part):
            name.append(piece)
            # With no address to end each name, commas part the names unless semicolons do.
            if has_address(piece) or (";" not in line and "@" not in line):
                found.append(",".join(name))
                name = []
        found.append(",".join(name))
    return [one.strip() for one in found if one.strip(" \t,")]
