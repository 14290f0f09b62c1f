"""From pasted text to rows of cells."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from webapp.classroom.seats.roster.entries import (
    OTHER_MAIL_FIELD,
    RECIPIENT_FIELD,
    BadRoster,
    has_address,
    is_full_name,
    is_recipient_list,
    recipients,
    without_addresses,
)
from webapp.classroom.seats.roster.headings import (
    describes_a_student,
    is_name_heading,
    is_no_student,
    is_title,
    kind_of,
    names_a_class,
)
from webapp.players.names import name_key
from webapp.sentences import Grouped, msg

ROWS_WITH_THE_HEADING = 16
_MOST_COLUMNS = 30
"""Later ones are not looked at. A gradebook has hundreds, with the names at its left."""
_MOST_LINES_IN_A_ROW = 12

_SPACE = " \t\u00a0\ufeff\u200b"
# What a saved sheet leaves of the empty columns beside the names.
_PADDING = _SPACE + ",;"
# A chat's code fence, or the line with which a CSV file names its separator.
_FRAMING = ("```", "sep=")
_BULLET = re.compile(r"^([-*•]|\d{1,3}[.)]) +")
# A mark, a date, an id or a class: 12, 7B, S1234.
_DATA = re.compile(r"\W*+\d|[^\s\d]*+\d\S*+$|\W*+$")

Lines = list[tuple[int, str]]


class Row(NamedTuple):
    line: int
    text: str
    cells: tuple[str, ...]
    """Empty for a line that is no part of the list."""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_wordy(cell: str) -> bool:
    """Whether it could be a name, or a part of one, rather than data about a student."""
    return not (_DATA.match(cell) or has_address(cell))


def could_be_a_person(cell: str) -> bool:
    return is_wordy(without_addresses(cell)) and not describes_a_student(cell)


def split_rows(text: str, most: int) -> list[Row]:
    """A row for each filled line, or for each of the people on it."""
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip(_PADDING)]
    _check_length(len(lines), most)
    is_mail = any(is_recipient_list(line) for _, line in lines[:ROWS_WITH_THE_HEADING])
    classes = [number for number, line in lines if names_a_class(line.strip(_PADDING))]
    title = classes[0] if lines[1:] and classes == [lines[0][0]] else None
    rows, body = [], []
    for number, line in lines:
        is_framing = line.lstrip(_SPACE + '"').startswith(_FRAMING)
        if is_framing or number == title or (is_mail and OTHER_MAIL_FIELD.match(line)):
            rows.append(Row(number, line.strip(), ()))
        else:
            body.append((number, line))
    records = _with_best_separator(body)
    is_table = any(map(_has_headings, records[:ROWS_WITH_THE_HEADING]))
    for row in records if is_table else _people_apart(records):
        rows.append(row)
        _check_length(len(rows), most)
    return sorted(rows, key=lambda row: row.line)


def _check_length(count: int, most: int) -> None:
    if count > most:
        raise BadRoster(
            msg("That list is too long: the limit is {most} entries.", most=Grouped(most))
        )


def _with_best_separator(lines: Lines) -> list[Row]:
    tabs, semicolons, commas = (list(_records(lines, separator)) for separator in "\t;,")
    readings = [tabs, semicolons, _whole_where_commas_are_in_names(commas)]
    scores = [sum(len(row.filled) > 1 for row in rows) for rows in readings]
    if not any(scores):
        return [_as_one_cell(row) for row in tabs]
    # Commas come inside cells too, so they decide only by a clear lead.
    return next(rows for rows, n in zip(readings, scores, strict=True) if 2 * n >= max(scores))


def _records(lines: Lines, separator: str) -> Iterator[Row]:
    start = 0
    while start < len(lines):
        ahead = [line for _, line in lines[start : start + _MOST_LINES_IN_A_ROW]]
        cells, length = _first_record(ahead, separator)
        text = "\n".join(ahead[:length]).strip(_SPACE)
        if name_key(text.strip(_PADDING + '"')[:30]) or any(map(str.isalnum, text)):
            kept = (_BULLET.sub("", cell.strip(_PADDING)) for cell in cells[:_MOST_COLUMNS])
            yield Row(lines[start][0], text, tuple(kept))
        start += length


def _first_record(lines: list[str], separator: str) -> tuple[list[str], int]:
    """Its cells, and how many lines it takes."""
    reader = csv.reader(
        (line.strip(" \ufeff") + "\n" for line in lines),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    try:
        return next(reader), reader.line_num
    except csv.Error:
        # The quote is a part of the name, as in "Ace" Lee, and must not swallow later lines.
        return lines[0].split(separator), 1


def _whole_where_commas_are_in_names(rows: list[Row]) -> list[Row]:
    """“Lee, Ann” is one name, but “Ann,7B” is a row, and so is each line under “Name,Class”."""
    bare_commas = len(rows) > 1 and all(re.search(r'[^\s,],[^\s,]|", *"', r.text) for r in rows)
    for row in rows[:ROWS_WITH_THE_HEADING]:
        if _has_headings(row) and not _heads_one_column(row):
            return [_no_wider_than(row, other) for other in rows]
    if bare_commas and not _are_names_in_two_parts(rows):
        return rows
    return [_as_one_cell(row) if all(map(is_wordy, row.filled)) else row for row in rows]


def _are_names_in_two_parts(rows: list[Row]) -> bool:
    """As “Lee,Ann” is, but not “Ann Lee,Student”, or full names beside one house."""
    pairs = [row.filled for row in rows]
    if not all(len(pair) == 2 and all(map(could_be_a_person, pair)) for pair in pairs):
        return False
    lefts, rights = zip(*pairs, strict=True)
    return len(set(rights)) > 1 or not all(map(is_full_name, lefts))


def _no_wider_than(heading: Row, row: Row) -> Row:
    """Whoever typed the table may have left “Lee, Ann” without its quotes."""
    cells = re.split(",(?! )", row.text, maxsplit=_MOST_COLUMNS)
    fits_better = len(cells) == len(heading.cells) < len(row.cells) and '"' not in row.text
    return row._replace(cells=tuple(cells)) if fits_better else row


def _has_headings(row: Row) -> bool:
    named = len(row.filled) > 1 and any(map(is_name_heading, row.filled))
    return named and not has_address(row.text) and not is_no_student(row.text)


def _heads_one_column(row: Row) -> bool:
    """As “Last, First” does."""
    return ", " in row.text and is_name_heading(row.text) and kind_of(row.filled[0]) != "first"


def _as_one_cell(row: Row) -> Row:
    text = row.text.strip(_PADDING)
    if text.startswith('"') and text.endswith('"'):
        text = ", ".join(filter(None, _first_record([text], ",")[0])).strip()
    return row._replace(cells=(_BULLET.sub("", text),))


def _people_apart(rows: list[Row]) -> Iterator[Row]:
    """Gives each person a row, in a list with no headings."""
    shares_lines = len(rows) == 1 or any(_holds_full_names(row.text) for row in rows)
    is_table = 2 * sum(len(row.filled) > 1 for row in rows) >= len(rows)
    carried = field = ""
    for row, after in zip_longest(rows, rows[1:]):
        line = f"{field}{carried} {row.text}"
        if field or is_recipient_list(row.text):
            people = recipients(line) or [row.text]
            # Mail folds a long line anywhere, even inside a name.
            folded = after and is_recipient_list(after.text) and ":" not in after.text[:5]
            open_ended = row.text[-1] in ",;"
            unfinished = len(people) > 1 and not has_address(people[-1]) and not open_ended
            carried = people.pop() if folded and unfinished else ""
            runs_on = open_ended and not (after and RECIPIENT_FIELD.match(after.text))
            field = "To:" if runs_on and RECIPIENT_FIELD.match(line) else ""
            yield from (_as_one_cell(Row(row.line, person, ())) for person in people)
        elif shares_lines and (names := _names_on_one_line(row.text)):
            yield from (Row(row.line, name, (name,)) for name in names)
        elif not is_table and row.filled[1:] and all(map(could_be_a_person, row.filled)):
            yield _as_one_cell(row)
        else:
            yield row


def _parts(line: str) -> tuple[str, list[str]]:
    """The line's separator, and what it parts."""
    separator = next((mark for mark in "\t;,，、" if mark in line.strip(_PADDING)), None)
    if not separator or "\n" in line or is_recipient_list(line):
        return "", []
    cells = (cell.strip(_PADDING) for cell in _first_record([line], separator)[0])
    return separator, list(filter(None, cells))


def _holds_full_names(line: str) -> bool:
    """Tabs, or two cells with no space between them, are more likely a table's."""
    separator, cells = _parts(line)
    several = separator != "\t" and (len(cells) > 2 or "; " in line)
    return several and bool(cells) and _are_full_names(cells)


def _are_full_names(cells: list[str]) -> bool:
    return all(is_full_name(cell) and not is_title(cell) for cell in cells)


def _names_on_one_line(line: str) -> list[str]:
    separator, cells = _parts(line)
    if sum(has_address(b) and not has_address(a) for a, b in pairwise(cells)) > 1:
        return recipients(",".join(cells))
    # Two cells are more likely one name, unless they are parted as Outlook parts people.
    several = len(cells) > 2 or "; " in line or (separator == ";" and _are_full_names(cells))
    return cells if several and all(map(is_wordy, cells)) else []
