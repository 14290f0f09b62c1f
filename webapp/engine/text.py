"""Text as people type and paste it."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from webapp.engine.blanks import blank_row, doubtful_line
from webapp.engine.errors import BadBoard
from webapp.engine.grid import Cell
from webapp.errors import Refusal
from webapp.sentences import Grouped, msg, paragraph, plural

MAX_GRID_CHARACTERS = 100_000
MAX_GRID_LINES = 2000
MAX_TYPED_CHARACTERS = 512
"""More than any seed, number, code, date or move has, even with its accents written apart."""

# Byte-order marks, zero-width spaces and direction marks come along with pasted text.
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
_LINE_BREAK = re.compile("\r\n|[\r\n\u2028\u2029]")
_PADDING = re.compile(r'[\s,;|"]')
_EMPTY_CELL = re.compile(r'[,;][ "]*[,;]|\t *\t')
_BLANK_BETWEEN_BARS = re.compile(r"[^|]*\|(\s+\|)+[^|]*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_CELL = re.compile(r"[(\[ ]*(-?\d{1,9})[ ,;、]+(-?\d{1,9})[ .)\]]*")
_LEADING_SEPARATORS = re.compile(r'[\s,;"]*')


class Line(NamedTuple):
    """A row of a pasted grid, and where it stood in the text."""

    number: int
    cells: str


def normalize(text: str) -> str:
    """Plain forms for full-width and other look-alike characters; invisible ones dropped.

    Sorting a run of accents takes quadratic time, so text that is too long to be any field's value
    is left as it is, for its reader to refuse.
    """
    if text.isascii() or len(text.strip()) > MAX_TYPED_CHARACTERS:
        return text
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def normalize_pasted(text: str) -> str:
    """The same for a grid or a message with a link, a character at a time so that it is linear."""
    forms = {ord(character): normalize(character) for character in set(text)}
    # An ellipsis is three cells. A sign for a whole phrase would only swell the text.
    return text.translate({sign: form for sign, form in forms.items() if len(form) <= 3})


def tidy(text: str) -> str:
    """One line with single spaces, in which letter case no longer matters."""
    return " ".join(normalize(" ".join(text.split())).casefold().split())


def quoted(text: str) -> str:
    """Someone's text, short and printable, for use in a message."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:24])
    return f"“{shown}{'…' if len(text) > 24 else ''}”"


def whole_number(text: str) -> int | None:
    digits = tidy(text)
    if _THOUSANDS.fullmatch(digits):
        digits = digits.replace(",", "")
    return int(digits) if digits.isdecimal() and len(digits) <= 18 else None


def read_number(name: str, text: str, refusal: type[Refusal] = Refusal) -> int:
    """`name` is the field's or the option's own, which is never translated."""
    number = whole_number(text)
    if number is None:
        raise refusal(
            msg(
                "For {field}, give a whole number with no sign, not {text}.",
                field=name,
                text=quoted(text),
            )
        )
    return number


def read_cell(text: str) -> Cell:
    """In any spelling that a move takes. It may lie off the board."""
    if match := _CELL.fullmatch(tidy(text)):
        return Cell(int(match[1]), int(match[2]))
    raise Refusal(
        msg("{text} is not a cell. Give a column and a row, such as 1 0.", text=quoted(text))
    )


def read_grid(
    text: str,
    symbols: str,
    *,
    plain: str = ".",
    never_beside_plain: str = "",
    only_between_bars: bool = False,
) -> list[Line]:
    """The rows of a pasted grid, in upper case, all of one length.

    `plain` is the symbol that a writer may have left blank.
    """
    if len(text) > MAX_GRID_CHARACTERS:
        raise BadBoard(
            msg(
                "That text is too long: the limit is {most} characters.",
                most=Grouped(MAX_GRID_CHARACTERS),
            )
        )
    text = normalize_pasted(text)
    barred = only_between_bars and text.count("|") >= 2
    lines: list[Line] = []
    spaced: dict[int, str] = {}
    for number, raw in enumerate(_LINE_BREAK.split(text), start=1):
        if _BLANK_BETWEEN_BARS.fullmatch(raw):
            raise _blanks_in_doubt(number, plain)
        if barred:
            raw = _between_bars(raw, number)
        cells = _PADDING.sub("", raw).upper()
        # A chat's code fence, or the line with which a CSV file names its separator.
        if not raw or cells.startswith("```") or cells == "SEP=":
            continue
        spaced[number] = raw
        if len(lines) > MAX_GRID_LINES:
            raise BadBoard(
                msg(
                    "That text is too long: the limit is {most} lines.",
                    most=Grouped(MAX_GRID_LINES),
                )
            )
        if cells:
            _check_symbols(cells, symbols, number)
            lines.append(Line(number, cells))
            _check_no_empty_cell(raw, spaced[lines[0].number], number)
    if not lines:
        raise BadBoard(msg("There is no board in that text. Paste one row on each line."))
    if barred:
        _check_one_map(lines)
    # Whoever writes the plain symbol somewhere seldom leaves it blank, unless for a whole row.
    written = any(plain in line.cells for line in lines)
    if doubtful := blank_row(spaced) if written else doubtful_line(spaced, never_beside_plain):
        raise _blanks_in_doubt(doubtful, plain)
    for line in lines:
        _check_same_length(line, lines[0])
    return lines


def check_sides(lines: list[Line], widths: range, heights: range) -> None:
    width = len(lines[0].cells)
    if width not in widths:
        problem = plural(
            "Line {line} has {count} cell.",
            "Line {line} has {count} cells.",
            width,
            line=lines[0].number,
        )
        rule = msg("A board must be {least} to {most} wide.", least=widths[0], most=widths[-1])
        raise BadBoard(paragraph(problem, rule))
    if len(lines) not in heights:
        raise BadBoard(
            plural(
                "The board ends on line {line} with {count} row. "
                "It must be {least} to {most} high.",
                "The board ends on line {line} with {count} rows. "
                "It must be {least} to {most} high.",
                len(lines),
                line=lines[-1].number,
                least=heights[0],
                most=heights[-1],
            )
        )


def line_with_too_many(lines: list[Line], symbol: str, most: int) -> int | None:
    """The number of the line on which the symbol has come more than `most` times, if any."""
    seen = 0
    for line in lines:
        seen += line.cells.count(symbol)
        if seen > most:
            return line.number
    return None


def check_at_most_one_start(lines: list[Line], symbol: str) -> None:
    if line := line_with_too_many(lines, symbol, 1):
        raise BadBoard(
            msg(
                "Line {line} has one start ({symbol}) too many. A board may have at most 1.",
                line=line,
                symbol=symbol,
            )
        )


def _blanks_in_doubt(number: int, plain: str) -> BadBoard:
    return BadBoard(
        msg(
            "Line {line} has blanks that may be cells. "
            "Write {symbol} in each blank cell, or take the blanks out.",
            line=number,
            symbol=quoted(plain),
        )
    )


def _check_no_empty_cell(raw: str, first: str, number: int) -> None:
    shifted = _spreadsheet_indent(raw) != _spreadsheet_indent(first)
    if shifted or _EMPTY_CELL.search(raw.strip(' \t,;"')):
        raise BadBoard(
            msg("Line {line} has an empty cell. Put a symbol in every cell.", line=number)
        )


def _check_same_length(line: Line, first: Line) -> None:
    if len(line.cells) != len(first.cells):
        problem = plural(
            "Line {line} has {count} cell, but line {first_line} has {first_count}.",
            "Line {line} has {count} cells, but line {first_line} has {first_count}.",
            len(line.cells),
            line=line.number,
            first_line=first.number,
            first_count=len(first.cells),
        )
        raise BadBoard(paragraph(problem, msg("Every row must be the same length.")))


def _between_bars(raw: str, number: int) -> str:
    first, last = raw.find("|"), raw.rfind("|")
    if first == last != -1:
        raise BadBoard(
            msg("Line {line} has only one bar. Each row needs a | at both ends.", line=number)
        )
    return raw[first + 1 : last] if first != -1 else ""


def _check_one_map(lines: list[Line]) -> None:
    """Two turns copied from a terminal must not pass for one tall map."""
    for before, last, first, after in zip(lines, lines[1:], lines[2:], lines[3:], strict=False):
        spacing = max(last.number - before.number, after.number - first.number)
        if first.number - last.number > spacing + 1:
            raise BadBoard(
                msg("Line {line} starts a second map. Paste only one.", line=first.number)
            )


def _spreadsheet_indent(raw: str) -> int:
    """Empty columns before a row. They are harmless only if every row has as many."""
    lead = _LEADING_SEPARATORS.match(raw)
    return lead[0].count(",") + lead[0].count(";") if lead else 0


def _check_symbols(cells: str, symbols: str, number: int) -> None:
    for symbol in cells:
        if symbol not in symbols:
            raise BadBoard(
                msg(
                    "Line {line} has an unknown symbol, {text}. Use only these: {symbols}",
                    line=number,
                    text=quoted(symbol),
                    symbols=" ".join(symbols),
                )
            )


_YES, _NO = ("1", "on", "yes", "true"), ("", "0", "off", "no", "false")


def read_switch(fields: Mapping[str, str], name: str) -> bool:
    """Off when it is missing, as an unticked box is."""
    word = tidy(fields.get(name, ""))
    if word not in _YES + _NO:
        raise Refusal(msg("For {field}, give 1 or 0, not {text}.", field=name, text=quoted(word)))
    return word in _YES
