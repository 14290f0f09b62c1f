"""Where a table's heading is, and which of its columns make the names."""

from typing import NamedTuple

from webapp.classroom.roster.addresses import has_address, without_addresses
from webapp.classroom.roster.headings import (
    NAME_KINDS,
    Kind,
    could_be_a_name,
    describes_a_student,
    is_name_heading,
    is_title,
    kind_of,
    may_be_title_or_student,
)
from webapp.classroom.roster.rows import ROWS_WITH_THE_HEADING, Row, is_wordy
from webapp.players.names import name_key


class Column(NamedTuple):
    number: int
    """From 1."""
    heading: str
    example: str


def find_heading(rows: list[Row]) -> Row | None:
    for index, row in enumerate(rows[:ROWS_WITH_THE_HEADING]):
        if _is_surely_headings(row, row.filled):
            return row
        if has_address(row.text) or not any(map(kind_of, row.filled)):
            continue
        # Only words such as “Student”, which a column of roles has too.
        above, below = rows[:index], rows[index + 1 :]
        words = [column for column, cell in enumerate(row.cells) if kind_of(cell)]
        recurs = any(other.cell(column) == row.cell(column) for other in below for column in words)
        if _are_titles(row, above, below) and not (recurs and words[0]):
            return row
    return rows[0] if rows[2:] and _has_words_over_data(rows[0], rows[1:]) else None


def _are_titles(heading: Row, above: list[Row], below: list[Row]) -> bool:
    """One line such as “History 7B” is a title. Several are students with their classes."""
    alike = [r for r in above + below if len(r.filled) == 1 and may_be_title_or_student(r.text)]
    students = alike if alike[1:] and len(heading.filled) == 1 else []
    return all(is_title_of(heading, row) and row not in students for row in above)


def _has_words_over_data(first: Row, rest: list[Row]) -> bool:
    """A heading in any language. One such column is too few, since a mark may be “absent”."""
    over_data = [
        cell
        for column, cell in enumerate(first.cells)
        if all(row.cell(column) and not is_wordy(row.cell(column)) for row in rest)
    ]
    return len(over_data) > 1 and all(map(is_wordy, over_data))


def is_heading(row: Row) -> bool:
    """As when two lists were pasted together. Every row is asked, so it reads only the start."""
    return _is_surely_headings(row, row.filled[:3])


def _is_surely_headings(row: Row, cells: list[str]) -> bool:
    named = list(filter(is_name_heading, cells))
    sure = len(named) > 1 or not all(map(could_be_a_name, named))
    return sure and not has_address(row.text)


def is_title_of(heading: Row, above: Row) -> bool:
    """A line above the heading may still be a student, as in a list that was sorted whole."""
    return len(above.filled) < len(heading.filled) or is_title(above.text)


def filled_columns(heading: Row | None, rows: list[Row]) -> list[Column]:
    examples: dict[int, str] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell:
                examples.setdefault(column, cell)
    return [
        Column(column + 1, heading.cell(column) if heading else "", examples[column])
        for column in sorted(examples)
    ]


def name_columns(columns: list[Column], rows: list[Row]) -> list[int]:
    """The numbers of the one or two columns that most likely make a name."""

    def cells(number: int) -> list[str]:
        return [row.cell(number - 1) for row in rows]

    wordy = [
        column.number
        for column in columns
        if _mostly([is_wordy(without_addresses(cell)) for cell in cells(column.number) if cell])
    ]
    # “Student” may head ids, so words count before numbers, and “Name” before “Student”.
    named = [column for column in columns if is_name_heading(column.heading)]
    named = [column for column in named if column.number in wordy] or named
    named.sort(key=lambda column: could_be_a_name(column.heading))
    headed: dict[Kind | None, int] = {kind_of(c.heading): c.number for c in reversed(named)}
    full, first, last, preferred = (headed.get(kind) for kind in NAME_KINDS)
    if last and preferred and (all(cells(preferred)) or not first):
        first = preferred
    if first and full and not last:
        # “Name” beside “Vorname” is the surname.
        pairs = zip(cells(first), cells(full), strict=True)
        if not _mostly([name_key(given) in name_key(whole) for given, whole in pairs]):
            last = full
    if first and last:
        return [first, last]
    if only := full or first or preferred or last:
        return [only]

    if not wordy:
        return [column.number for column in columns[:1]]
    if wordy[0] + 1 in wordy and _are_two_parts(cells(wordy[0]), cells(wordy[0] + 1)):
        return wordy[:2]
    return wordy[:1]


def _are_two_parts(left: list[str], right: list[str]) -> bool:
    values = {cell.casefold() for cell in right if cell}
    a_group = all(map(describes_a_student, values)) or (len(values) == 1 and len(right) > 2)
    one_word = [" " not in cell for cell in left if cell]
    # Many surnames may be like Van Dyke, if what follows them differs as forenames do.
    forenames = len(values) == len(right) and not any(" " in value for value in values)
    return not a_group and (_mostly(one_word) or (any(one_word) and forenames))


def _mostly(facts: list[bool]) -> bool:
    return 2 * sum(facts) >= len(facts)
