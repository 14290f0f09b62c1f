"""Reading a pasted roster: which of its rows are students, and what each is called."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from webapp.classroom.seats.roster.entries import BadRoster, Entry, has_address, without_addresses
from webapp.classroom.seats.roster.headings import (
    NAME_KINDS,
    Kind,
    could_be_a_name,
    describes_a_student,
    is_name_heading,
    is_no_student,
    is_title,
    kind_of,
    may_be_title_or_student,
    plain_words,
)
from webapp.classroom.seats.roster.rows import (
    ROWS_WITH_THE_HEADING,
    Row,
    could_be_a_person,
    is_wordy,
    split_rows,
)
from webapp.engine.text import quoted
from webapp.players.names import name_key
from webapp.sentences import Text, msg


class Column(NamedTuple):
    number: int
    """From 1."""
    heading: str
    example: str


_LINES_FOR_A_SEAT = 4
"""A meeting's attendance report lists each student several times."""
_SPARE_LINES = 100

_HEADING = msg("This is a heading.")
_TITLE = msg("This is a title or a note.")
_NO_STUDENT = msg("This is not a student.")
_OTHER_COLUMN = msg("This is in another column. If it is a student, give it a line of its own.")


class Roster(NamedTuple):
    entries: list[Entry]
    columns: list[Column]
    chosen: list[int]
    """The numbers of the columns that were joined to make the names."""


def read_roster(text: str, most_seats: int, chosen: Sequence[int] = ()) -> Roster:
    """Every filled line has an entry. Its name is still to be checked."""
    rows = split_rows(text, _LINES_FOR_A_SEAT * most_seats + _SPARE_LINES)
    heading = _find_heading([row for row in rows if row.cells])
    titles = _title_lines(rows, heading) if heading else set()
    reasons = [_TITLE if row.line in titles else _why_no_student(row, heading) for row in rows]
    people = [row for row, reason in zip(rows, reasons, strict=True) if not reason]
    left_out = _why_left_out(heading, people) if heading else {}
    reasons = [reason or left_out.get(row.line) for row, reason in zip(rows, reasons, strict=True)]
    students = [row for row, reason in zip(rows, reasons, strict=True) if not reason]
    columns = _filled_columns(heading, students or people)
    if unknown := set(chosen) - {column.number for column in columns}:
        raise BadRoster(msg("That list has nothing in column {number}.", number=min(unknown)))
    numbers = list(dict.fromkeys(chosen)) or _name_columns(columns, students or people)
    entries = [
        Entry(row.line, row.text, _name(row, numbers), reason)
        for row, reason in zip(rows, reasons, strict=True)
    ]
    if not chosen:
        unread = [c.number for c in columns if not c.heading and c.number not in numbers]
        entries += _left_over(students, unread)
    return Roster(sorted(entries, key=lambda entry: entry.line), columns, numbers)


def _left_over(rows: list[Row], unread: list[int]) -> Iterator[Entry]:
    """With no heading to say what a column holds, its words may be people too."""
    for row in rows:
        cells = [row.cell(number - 1) for number in unread if len(row.cells) > 1]
        people = [cell for cell in cells if any(map(could_be_a_person, re.split("[,;\t]", cell)))]
        if text := "; ".join(map(without_addresses, people)):
            yield Entry(row.line, text, text, _OTHER_COLUMN)


def _title_lines(rows: list[Row], heading: Row) -> set[int]:
    lines = {row.line for row in rows if row.line < heading.line and _is_title_of(heading, row)}
    if rows[1:2] == [heading] and heading.line > rows[0].line + 1:
        lines.add(rows[0].line)
    # In a table, a footer or the title of its next part.
    for row, after in zip_longest(rows, rows[1:]):
        alone = len(row.filled) == 1 < len(heading.filled)
        if alone and (is_title(row.text) or (after and _is_heading(after))):
            lines.add(row.line)
    return lines


def _why_no_student(row: Row, heading: Row | None) -> Text | None:
    if not row.cells:
        return _TITLE
    if row is heading or _is_heading(row):
        return _HEADING
    # The name may be in one cell or in two, and Date is a surname too.
    words = [cell for cell in row.cells[:4] if is_wordy(cell)]
    names = (" ".join(words[:2]), *(cell for cell in words[:1] if " " in cell))
    if any(is_no_student(name) for name in names if heading or " " in name):
        return _NO_STUDENT
    return None


def _name(row: Row, chosen: list[int]) -> str:
    if len(row.cells) == 1:
        return row.cells[0]
    return " ".join(filter(None, (row.cell(number - 1) for number in chosen)))


# Where a table's heading is, and which of its columns make the names.


def _find_heading(rows: list[Row]) -> Row | None:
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
    return all(_is_title_of(heading, row) and row not in students for row in above)


def _has_words_over_data(first: Row, rest: list[Row]) -> bool:
    """A heading in any language. One such column is too few, since a mark may be “absent”."""
    over_data = [
        cell
        for column, cell in enumerate(first.cells)
        if all(row.cell(column) and not is_wordy(row.cell(column)) for row in rest)
    ]
    return len(over_data) > 1 and all(map(is_wordy, over_data))


def _is_heading(row: Row) -> bool:
    """As when two lists were pasted together. Every row is asked, so it reads only the start."""
    return _is_surely_headings(row, row.filled[:3])


def _is_surely_headings(row: Row, cells: list[str]) -> bool:
    named = list(filter(is_name_heading, cells))
    sure = len(named) > 1 or not all(map(could_be_a_name, named))
    return sure and not has_address(row.text)


def _is_title_of(heading: Row, above: Row) -> bool:
    """A line above the heading may still be a student, as in a list that was sorted whole."""
    return len(above.filled) < len(heading.filled) or is_title(above.text)


def _filled_columns(heading: Row | None, rows: list[Row]) -> list[Column]:
    examples: dict[int, str] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell:
                examples.setdefault(column, cell)
    return [
        Column(column + 1, heading.cell(column) if heading else "", examples[column])
        for column in sorted(examples)
    ]


def _name_columns(columns: list[Column], rows: list[Row]) -> list[int]:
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


# The columns that say who is a student of the class: a role, and a status.


class _Words(NamedTuple):
    heading: str
    wanted: str
    unwanted: str
    suspect: str
    """Unwanted too, if another row shows that the column is of this kind."""


_ROLE = _Words(
    r"((user|course|class|enroll?ment|member|account) )?(roles?|type)( name)?"
    r"|(rol|roles|tipo|perfil)( de(l)? (usuario|curso))?|cargo|funcion",
    r"students?|pupils?|learners?|alumn[oa]s?|estudiantes?",
    r"teachers?|instructor|organi[sz]er|owner|observer|manager|ta|guardian|parent|relative|aide"
    r"|assistant|admin(istrator)?|proctor|staff|faculty|designer|counsell?or|principal"
    r"|profesora?|docente|maestr[oa]|organizadora?|tutora?|padre|madre|familiar|apoderad[oa]"
    r"|acudiente|auxiliar|ayudante|administradora?|observadora?|directora?|orientadora?"
    r"|mother|father|care(giver|r)|paraprofessional",
    r"\w+",
)
_STATUS = _Words(
    r"((student|user|enroll?ment|account) )?status|enroll?ment( state)?"
    r"|(estado|estatus|situacion)( del?( la)? \w+)?|matricula",
    r"active|enroll?ed|current|invited|pending|new|(activ|matriculad|inscrit|nuev)[oa]|alta",
    r"withdrawn?|withdrew|inactive|(to ?be ?)?deleted|dropped|left|leaver|transferred(?! in)"
    r"|graduated|suspended|archived|concluded|unenroll?ed|(not|no) (active|enroll?ed|current)"
    r"|baja(?! cal)"
    r"|(retirad|inactiv|no activ|no matriculad|trasladad|egresad|suspendid|eliminad|anulad)[oa]",
    r"completed|finished|rejected|former|alumn(i|us|a)|exited|expelled|cancell?ed",
)


def _why_left_out(heading: Row, rows: list[Row]) -> dict[int, Text]:
    """By line. A row with no role or status is a student."""
    reasons: dict[int, Text] = {}
    for line, status in _unwanted(_STATUS, heading, rows).items():
        reasons[line] = msg("This student’s status is {status}.", status=quoted(status))
    for line, role in _unwanted(_ROLE, heading, rows).items():
        reasons[line] = msg("This is not a student: the role is {role}.", role=quoted(role))
    return reasons


def _unwanted(words: _Words, heading: Row, rows: list[Row]) -> dict[int, str]:
    found = {}
    for column, title in enumerate(heading.cells):
        if not re.fullmatch(words.heading, plain_words(title)):
            continue
        cells = {row.line: row.cell(column) for row in rows if row.cell(column)}
        unwanted = {line for line, cell in cells.items() if _has(words.unwanted, cell)}
        wanted = {line for line, cell in cells.items() if _has(words.wanted, cell)} - unwanted
        for line, cell in cells.items():
            if line in unwanted or (wanted and line not in wanted and _has(words.suspect, cell)):
                found[line] = cell
    return found


def _has(pattern: str, cell: str) -> bool:
    return bool(re.search(rf"\b({pattern})\b", plain_words(cell)))
