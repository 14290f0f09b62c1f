"""Text as people type and paste it, and a little help with writing it."""

import re
import unicodedata
from typing import NamedTuple

from webapp.engine.errors import BadBoard
from webapp.errors import Refusal

MAX_GRID_CHARACTERS = 100_000

# Byte-order marks, zero-width spaces and direction marks come along with pasted text.
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
_LINE_BREAK = re.compile("\r\n|[\r\n\u2028\u2029]")
_PADDING = re.compile(r'[\s,;|"]')
_EMPTY_CELL = re.compile(r'[,;][ "]*[,;]|\t *\t')
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_LEADING_SEPARATORS = re.compile(r'[\s,;"]*')


class Line(NamedTuple):
    """A row of a pasted grid, and where it stood in the text."""

    number: int
    cells: str


def normalize(text: str) -> str:
    """Plain forms for full-width and other look-alike characters; invisible ones dropped."""
    return text if text.isascii() else _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def tidy(text: str) -> str:
    """One line with single spaces, in which letter case no longer matters."""
    return " ".join(normalize(text).casefold().split())


def quoted(text: str) -> str:
    """Someone's text, short and printable, for use in a message."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:24])
    return f"“{shown}{'…' if len(text) > 24 else ''}”"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def whole_number(text: str) -> int | None:
    digits = tidy(text)
    if _THOUSANDS.fullmatch(digits):
        digits = digits.replace(",", "")
    return int(digits) if digits.isdecimal() and len(digits) <= 18 else None


def read_number(name: str, text: str, refusal: type[Refusal] = Refusal) -> int:
    number = whole_number(text)
    if number is None:
        raise refusal(f"For {name}, give a whole number with no sign, not {quoted(text)}.")
    return number


def read_grid(text: str, symbols: str, *, only_between_bars: bool = False) -> list[Line]:
    """The rows of a pasted grid, in upper case, all of one length."""
    if len(text) > MAX_GRID_CHARACTERS:
        raise BadBoard(f"That text is too long: the limit is {MAX_GRID_CHARACTERS:,} characters.")
    text = normalize(text)
    barred = only_between_bars and text.count("|") >= 2
    lines: list[Line] = []
    indents: list[int] = []
    for number, raw in enumerate(_LINE_BREAK.split(text), start=1):
        if barred:
            raw = _between_bars(raw, number)
        cells = _PADDING.sub("", raw).upper()
        # A chat's code fence, or the line with which a CSV file names its separator.
        if not cells or cells.startswith("```") or cells == "SEP=":
            continue
        _check_symbols(cells, symbols, number)
        indents.append(_spreadsheet_indent(raw))
        if indents[-1] != indents[0] or _EMPTY_CELL.search(raw.strip(' \t,;"')):
            raise BadBoard(f"Line {number} has an empty cell. Put a symbol in every cell.")
        if lines and len(cells) != len(lines[0].cells):
            raise BadBoard(
                f"Line {number} has {counted(len(cells), 'cell')}, but line {lines[0].number} "
                f"has {len(lines[0].cells)}. Every row must be the same length."
            )
        lines.append(Line(number, cells))
    if not lines:
        raise BadBoard("There is no board in that text. Paste one row on each line.")
    if barred:
        _check_one_map(lines)
    return lines


def check_sides(lines: list[Line], widths: range, heights: range) -> None:
    width = len(lines[0].cells)
    if width not in widths:
        raise BadBoard(
            f"Line {lines[0].number} has {counted(width, 'cell')}. "
            f"A board must be {widths[0]} to {widths[-1]} wide."
        )
    if len(lines) not in heights:
        raise BadBoard(
            f"The board ends on line {lines[-1].number} with {counted(len(lines), 'row')}. "
            f"It must be {heights[0]} to {heights[-1]} high."
        )


def check_at_most(lines: list[Line], symbol: str, limit: int, name: str) -> None:
    seen = 0
    for line in lines:
        seen += line.cells.count(symbol)
        if seen > limit:
            raise BadBoard(
                f"Line {line.number} has one {name} ({symbol}) too many. "
                f"A board may have at most {limit}."
            )


def _between_bars(raw: str, number: int) -> str:
    first, last = raw.find("|"), raw.rfind("|")
    if first == last != -1:
        raise BadBoard(f"Line {number} has only one bar. Each row needs a | at both ends.")
    return raw[first + 1 : last] if first != -1 else ""


def _check_one_map(lines: list[Line]) -> None:
    """Two turns copied from a terminal must not pass for one tall map."""
    for before, last, first, after in zip(lines, lines[1:], lines[2:], lines[3:], strict=False):
        spacing = max(last.number - before.number, after.number - first.number)
        if first.number - last.number > spacing + 1:
            raise BadBoard(f"Line {first.number} starts a second map. Paste only one.")


def _spreadsheet_indent(raw: str) -> int:
    """Empty columns before a row. They are harmless only if every row has as many."""
    lead = _LEADING_SEPARATORS.match(raw)
    return lead[0].count(",") + lead[0].count(";") if lead else 0


def _check_symbols(cells: str, symbols: str, number: int) -> None:
    for symbol in cells:
        if symbol not in symbols:
            raise BadBoard(
                f"Line {number} has an unknown symbol, {quoted(symbol)}. "
                f"Use only these: {' '.join(symbols)}"
            )
