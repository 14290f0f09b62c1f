"""From a roster's text to rows of cells."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from webapp.classroom.seats.roster.addresses import ADDRESS, has_address, without_addresses
from webapp.classroom.seats.roster.entries import BadRoster
from webapp.classroom.seats.roster.headings import count_headings, is_title, is_vague, kind_of
from webapp.sentences import Grouped, msg

ROWS_WITH_THE_HEADING = 16
MOST_COLUMNS = 30
"""Later ones are not looked at. A gradebook has hundreds, with the names at its left."""
_MOST_LINES_IN_A_ROW = 12

_SPACE = " \t\u00a0\ufeff\u200b"
# What a saved sheet leaves of the empty columns beside the names.
_PADDING = _SPACE + ",;"
_BULLET = re.compile(r"^([-*•]|\d{1,3}[.)]) +")
# A mark, a date, an id or a class: 12, 7B, S1234.
_DATA = re.compile(r"\W*+\d|[^\s\d]*+\d\S*+$|\W*+$")
_TO = re.compile(r"\s*(to|cc|bcc|an|à|para)\s?:\s*", re.IGNORECASE)
# A recipient ends at a semicolon or with an address. Outlook leaves “Moss, Ida <…>” unquoted.
_RECIPIENT = re.compile(r'(?:"(?:\\.|[^"\\]){0,100}+"|[^;@＠])*+(?:[@＠][^\s,;]*+)?')


class Row(NamedTuple):
    line: int
    text: str
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def cell(self, number: int) -> str:
        """From 1."""
        return self.cells[number - 1] if 0 < number <= len(self.cells) else ""

    def joined(self, numbers: list[int]) -> str:
        return " ".join(filter(None, map(self.cell, numbers)))

    def is_title_of(self, heading: "Row") -> bool:
        """A line above the heading may still be a student, as in a list that was sorted whole."""
        return len(self.filled) < len(heading.filled) or is_title(self.text)


def is_wordy(cell: str) -> bool:
    """Whether it could be a name, or a part of one, rather than data about a student."""
    return not _DATA.match(without_addresses(cell))


def split_rows(text: str, most: int) -> list[Row]:
    """A row for each filled line, or for each of the people on it."""
    filled = [pair for pair in enumerate(text.splitlines(), 1) if pair[1].strip(_PADDING + '"')]
    _check_length(len(filled), most)
    lines = filled[:1]
    for number, line in filled[1:]:
        # Mail folds a long To line anywhere, even inside a name.
        start, last = lines[-1]
        if _TO.match(last) and not _TO.match(line) and (line[0].isspace() or last[-1] in ",;"):
            lines[-1] = start, f"{last} {line.strip()}"
        else:
            lines.append((number, line))
    readings = [list(_records(lines, separator)) for separator in "\t;,|"]
    rows = max(readings, key=lambda rows: _count_columns(find_heading(rows)))
    if _count_columns(heading := find_heading(rows)):
        return [_no_wider_than(heading, row) for row in rows] if rows is readings[2] else rows
    splits = [sum(len(row.filled) > 1 for row in rows) for rows in readings[:3]]
    # Commas come inside cells too, so they decide only by a clear lead.
    rows = next(readings[index] for index, n in enumerate(splits) if 2 * n >= max(splits))
    is_table = 2 * max(splits) >= len(rows)
    if rows is readings[2]:
        # “Lee, Ann” and “Lee,Ann” are names, but “Ann Lee,Blue” is a row.
        bare = all(re.search(r'\S,\S|", *"', row.text) for row in rows)
        is_table = bare and not any(re.fullmatch(r"\w+,[^,]+", row.text) for row in rows)
    rows = [one for row in rows for one in _people_in(row, len(rows) == 1, is_table)]
    _check_length(len(rows), most)
    return rows


def find_heading(rows: list[Row]) -> Row:
    """Of the first rows, the one with the most headings. It has no cells if there is none."""
    found = []
    for index, row in enumerate(top := rows[:ROWS_WITH_THE_HEADING]):
        count = count_headings(row.filled) or (not index and "other" in map(kind_of, row.cells))
        if count == 1 and any(map(is_vague, row.cells)):
            # “Student” may be a role or a nickname, so it must stand where a heading does.
            recurs = not is_vague(row.cells[0]) and any(map(is_vague, rows[-1].cells))
            too_low = not row.filled[1:] and index > (0 if is_title(rows[-1].text) else 1)
            count = not (recurs or too_low) and all(above.is_title_of(row) for above in top[:index])
        found += [(count, len(row.filled), -index)] if count else []
    if found:
        return top[-max(found)[2]]
    # In any language, headings are words above data. One is too few, since a mark may be “absent”.
    return rows[0] if rows[2:] and words_over_data(rows) > 1 else Row(0, "", ())


def words_over_data(rows: list[Row]) -> int:
    """In how many columns."""
    first, *rest = rows
    return all(map(is_wordy, first.filled)) * sum(
        bool(cell and rest) and all(row.cell(n) and not is_wordy(row.cell(n)) for row in rest)
        for n, cell in enumerate(first.cells, 1)
    )


def _no_wider_than(heading: Row, row: Row) -> Row:
    """Whoever typed the table may have left “Lee, Ann” without its quotes."""
    cells = tuple(map(_bare, re.split(",(?! )", row.text, maxsplit=MOST_COLUMNS)))
    fits_better = len(cells) == len(heading.cells) < len(row.cells) and '"' not in row.text
    return row._replace(cells=cells) if fits_better else row


def _count_columns(heading: Row) -> int:
    """None if there is only one, as under “Last, First”."""
    if ", " in heading.text and kind_of(heading.text) and kind_of(heading.filled[0]) != "first":
        return 0
    return sum(map(bool, map(kind_of, heading.filled))) if heading.filled[1:] else 0


def _check_length(count: int, most: int) -> None:
    if count > most:
        raise BadRoster(
            msg("That list is too long: the limit is {most} entries.", most=Grouped(most))
        )


def _records(lines: list[tuple[int, str]], separator: str) -> Iterator[Row]:
    start = 0
    while start < len(lines):
        ahead = [line for _, line in lines[start : start + _MOST_LINES_IN_A_ROW]]
        cells, length = _first_record(ahead, separator)
        text = "\n".join(ahead[:length]).strip(_SPACE)
        yield Row(lines[start][0], text, tuple(map(_bare, cells[:MOST_COLUMNS])))
        start += length


def _first_record(lines: list[str], separator: str) -> tuple[list[str], int]:
    """Its cells, and how many lines it takes."""
    ended = (line.strip(" \ufeff") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        # The quote is a part of the name, as in "Ace" Lee, and must not swallow later lines.
        return lines[0].split(separator), 1


def _bare(cell: str) -> str:
    return _BULLET.sub("", cell.strip(_PADDING))


def _people_in(row: Row, alone: bool, is_table: bool) -> list[Row]:
    """For a list with no headings, whose line may be a row, a name, or several people."""
    if people := _recipients(row.text, alone) or _names(row.text, alone):
        return [Row(row.line, person, (_unquoted(person),)) for person in people]
    one_name = all(map(is_wordy, row.filled)) and not any(map(has_address, row.filled[:-1]))
    if not is_table and (one_name or not row.filled[1:]):
        return [row._replace(cells=(_unquoted(row.text),))]
    return [row]


def _unquoted(text: str) -> str:
    text = text.strip(_PADDING)
    if text.startswith('"') and text.endswith('"'):
        text = ", ".join(filter(None, _first_record([text], ",")[0]))
    return _bare(text)


def _recipients(line: str, alone: bool) -> list[str]:
    to = _TO.match(line)
    several = len(ADDRESS.findall(line)) > 1 and (alone or "<" in line)
    goes_on = (after := re.search(">[,;](.*)", line)) and _are_full_names([after[1]])
    if not (to or several or goes_on):
        return []
    people: list[str] = []
    for part in _RECIPIENT.findall(line, to.end() if to else 0):
        pieces = part.strip(_PADDING).split(",")
        apart = ";" not in line and '"' not in part and not has_address(part)
        people += pieces if apart or _are_full_names(pieces) else [part]
    return [person.strip(_PADDING) for person in people if person.strip(_PADDING)]


def _names(line: str, alone: bool) -> list[str]:
    """Two parts are more likely one name, unless they are parted as Outlook parts people."""
    separator = next((mark for mark in "\t;,，、" if mark in line.strip(_PADDING)), "\t")
    parts = list(filter(None, map(_bare, _first_record([line], separator)[0])))
    if "\n" in line or len(parts) < 2 or not all(map(is_wordy, parts)):
        return []
    full = _are_full_names(parts)
    several = len(parts) > 2 or "; " in line or (separator == ";" and full and alone)
    return parts if several and (alone or (full and separator != "\t")) else []


def _are_full_names(parts: list[str]) -> bool:
    names = map(without_addresses, parts)
    return all(name.split()[1:] and not is_title(name) and is_wordy(name) for name in names)
