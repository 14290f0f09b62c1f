"""Reading a roster: which of its rows are students, and each one's name and id.

It goes by the headings. Where there are none, or a line is odd, the preview asks the teacher.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from webapp.classroom.seats.roster import headings
from webapp.classroom.seats.roster.addresses import has_address, without_addresses
from webapp.classroom.seats.roster.entries import BadRoster, Entry
from webapp.classroom.seats.roster.headings import count_headings, is_title, is_vague, kind_of
from webapp.classroom.seats.roster.rows import (
    Row,
    find_heading,
    is_wordy,
    split_rows,
    words_over_data,
)
from webapp.players.names import name_words
from webapp.sentences import Text, msg

_OTHER_COLUMN = msg("This is in another column. If it is a student, give it a line of its own.")


class Column(NamedTuple):
    number: int
    """From 1."""
    heading: str
    cells: list[str]

    @property
    def example(self) -> str:
        return next(filter(None, self.cells))


class Roster(NamedTuple):
    entries: list[Entry]
    columns: Sequence[Column] = ()
    chosen: Sequence[int] = ()
    """The numbers of the columns that were joined to make the names."""
    id_column: int = 0
    guessed: bool = False
    """No heading says which of several columns has the names."""


def read_roster(
    text: str, most_seats: int, chosen: Sequence[int] = (), id_column: int | None = None
) -> Roster:
    """Every filled line has an entry. Its name and its id are still to be checked."""
    # A meeting's attendance report lists each student several times.
    rows = split_rows(text, 4 * most_seats + 100)
    heading = find_heading(rows)
    named = [n for n, cell in enumerate(heading.cells, 1) if kind_of(cell) in headings.NAME_KINDS]
    reasons = {row: _why_no_student(rows, n, heading, named) for n, row in enumerate(rows)}
    people = [row for row in rows if not reasons[row]]
    numbers = range(1, max((len(row.cells) for row in rows), default=0) + 1)
    every = [Column(n, heading.cell(n), [row.cell(n) for row in people]) for n in numbers]
    columns = [column for column in every if any(column.cells)]
    if unknown := {*chosen} - {c.number for c in columns} | {id_column or 0} - {0, *numbers}:
        raise BadRoster(msg("That list has nothing in column {number}.", number=min(unknown)))
    headed, surnames = _headed_columns(columns)
    names = list(dict.fromkeys(chosen)) or headed or named[:1] or _wordy_columns(columns)
    id_column = _id_column(columns) if id_column is None else id_column
    for column in columns:
        left_out = headings.why_left_out(column.heading, column.cells)
        reasons |= {
            row: left_out[cell]
            for row, cell in zip(people, column.cells, strict=True)
            if cell in left_out
        }
    called = {row: row.joined(names if row.cells[1:] else [1]) for row in rows}
    all_odd = _mostly([_is_odd(called[row]) for row in people])
    # With no heading to say what a column holds, its words may be people too.
    unread = [c.number for c in columns if not (chosen or c.heading or c.number in names)]
    entries = []
    for row, name in called.items():
        if reasons[row]:
            entries.append(Entry(row.line, row.text, name, reasons[row]))
            continue
        entry = Entry(row.line, row.text, name, surname=row.joined(surnames))
        doubt = _doubt(row, heading, rows, is_vague(name) or (_is_odd(name) and not all_odd))
        entries.append(entry._replace(school_id=row.cell(id_column), doubt=doubt))
        others = [without_addresses(row.cell(n)) for n in unread if row.cells[1:]]
        if text := "; ".join(filter(_may_be_a_person, others)):
            entries.append(Entry(row.line, text, text, _OTHER_COLUMN))
    return Roster(entries, columns, names, id_column, len(columns) > 1 and not (chosen or headed))


def _why_no_student(rows: list[Row], index: int, heading: Row, named: list[int]) -> Text | None:
    row, following = rows[index], rows[index + 1 : index + 2]
    # Every row is asked, as when two lists were pasted together, so only its start is read.
    if row.cells == heading.cells or count_headings([c for c in row.filled[:3] if not is_vague(c)]):
        return msg("This is a heading.")
    # In a table, a lone cell may be a footer, or the title of the next part.
    leads = any(one.cells == heading.cells for one in following)
    unnamed = named and row.cells[1:] and " " in row.cells[0] and not row.joined(named)
    is_lone = len(row.filled) == 1 < len(heading.filled)
    is_above = row.line < heading.line and ((leads and not index) or row.is_title_of(heading))
    is_note = headings.is_note(row.text, None if index else rows[-1].text)
    if (is_lone and (leads or unnamed or is_title(row.text))) or is_above or is_note:
        return msg("This is a title or a note.")
    # The name may be in one cell or in two, and Date is a surname too.
    words = list(filter(is_wordy, map(row.cell, named) if named else row.cells))
    names = [" ".join(words[:2]), *(cell for cell in words[:1] if cell.split()[1:])]
    if any(headings.is_no_student(name) for name in names if heading.cells or " " in name):
        return msg("This is not a student.")
    return None


def _doubt(row: Row, heading: Row, rows: list[Row], is_odd: bool) -> Text | None:
    if heading.cells and any(row.cells[len(heading.cells) :]):
        return msg("This line has more cells than there are headings. Is the name whole?")
    if is_odd or (row is rows[0] and words_over_data(rows)):
        return msg("Is this a student? Untick it if it is a title or a heading.")
    return None


def _is_odd(name: str) -> bool:
    return is_title(name) or any(map(str.isdigit, without_addresses(name)))


def _may_be_a_person(cell: str) -> bool:
    return any(map(is_wordy, re.split("[,;\t]", cell))) and not is_vague(cell)


def _headed_columns(columns: list[Column]) -> tuple[list[int], list[int]]:
    """The numbers of those that make a name, and of those that make a surname to sort by."""
    # “Student” may head ids, so words count before numbers, and “Name” before “Student”.
    ranked = sorted(columns, key=lambda column: (not _is_wordy(column), is_vague(column.heading)))
    found = {kind_of(column.heading): column for column in reversed(ranked)}
    full, first, last, preferred = map(found.get, headings.NAME_KINDS)
    if last and preferred and (all(preferred.cells) or not (first or full)):
        first = preferred
    if full and _is_wordy(full) and (half := first or last) and not (first and last):
        # “Name” is the other half beside “Surname” or “Vorname”, unless it holds both.
        pairs = zip(half.cells, full.cells, strict=True)
        if not _mostly([name_words(part) < name_words(name) for part, name in pairs]):
            first, last = first or full, last or full
    names = [first, last] if first and last else [full or first or preferred or last]
    if full and not last and headings.leads_with_surname(full.heading):
        last = full
    surnames = [last, found.get("second")] if last else []
    return [c.number for c in names if c], [c.number for c in surnames if c]


def _wordy_columns(columns: list[Column]) -> list[int]:
    """The first, and the next too if the first holds only halves of names."""
    wordy = list(filter(_is_wordy, columns)) or columns[:1]
    halves = wordy[1:] and wordy[1].number == wordy[0].number + 1
    halves = halves and not is_vague(wordy[1].example)
    halves = halves and any(" " not in cell for cell in wordy[0].cells)
    # Not a house or a role that all of them share.
    halves = halves and (len({*wordy[1].cells}) > 1 or len(wordy[1].cells) < 3)
    return [column.number for column in wordy[: 2 if halves else 1]]


def _id_column(columns: list[Column]) -> int:
    for index in headings.id_headings([column.heading for column in columns]):
        ids = list(filter(None, columns[index].cells))
        # “School ID” may be the school's own, and “User ID” an address.
        if 2 * len({*ids}) >= len(ids) and not all(map(has_address, ids)):
            return columns[index].number
    return 0


def _is_wordy(column: Column) -> bool:
    return _mostly([is_wordy(cell) for cell in column.cells if cell])


def _mostly(facts: list[bool]) -> bool:
    return 2 * sum(facts) >= len(facts)
