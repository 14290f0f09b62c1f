"""A list of students, pasted as a column from a spreadsheet or typed one to a line."""

import csv
import re
from collections.abc import Iterator

from webapp.classroom.names import name_key, read_nickname
from webapp.engine.text import quoted, tidy
from webapp.errors import Refusal
from webapp.sentences import Grouped, msg, plural

_HEADING = re.compile(
    r"((first|last|family|full|given|display|student|pupil)s?['’]?s?[ _]?)?"
    r"(nick ?|sur|fore)?names?:?"
    r"|(student|pupil)s?:?"
)
_LINES_ABOVE_A_HEADING = 3
_BULLET = re.compile(r"^([-*•]|\d{1,3}[.)]) +")
# "Lee, Ann" is a name, but "Ann,7B" and "Ann,ann@school.example" are rows of a CSV file.
_NOT_A_NAME = re.compile(r"^\s*\d|@")
# What a saved sheet leaves of the empty columns beside the names.
_PADDING = " \t\u00a0\ufeff,;"


class BadRoster(Refusal):
    code = "bad_roster"


def read_roster(text: str, most: int) -> list[str]:
    """The names in order. A heading such as "Name" is left out, with any title above it."""
    lines = list(_filled_lines(text))
    for index, (number, cells) in enumerate(lines[: _LINES_ABOVE_A_HEADING + 1]):
        columns = [column for cell in cells for column in re.split("[,;]", cell)]
        if any(_HEADING.fullmatch(tidy(column)) for column in columns):
            _check_one_column(number, columns)
            lines = lines[index + 1 :]
            break
    if not lines:
        raise BadRoster(msg("There are no names in that text. Paste one name on each line."))
    if len(lines) == 1 and len(re.findall("[,;]", lines[0][1][0])) > 1:
        raise BadRoster(
            msg("Line {line} looks like several names. Put one on each line.", line=lines[0][0])
        )
    if len(lines) > most:
        raise BadRoster(
            plural(
                "That list has {names} names. A class has at most {most} seat.",
                "That list has {names} names. A class has at most {most} seats.",
                most,
                names=Grouped(len(lines)),
                most=Grouped(most),
            )
        )
    first_seen: dict[str, int] = {}
    names = []
    for number, cells in lines:
        name = _read_line(number, cells)
        if (earlier := first_seen.setdefault(name_key(name), number)) != number:
            raise BadRoster(
                msg(
                    "Line {line} has {name}, the same name as line {earlier}. "
                    "Add an initial to tell them apart.",
                    line=number,
                    name=quoted(name),
                    earlier=earlier,
                )
            )
        names.append(name)
    return names


def _filled_lines(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(text.splitlines(), start=1):
        cells = [_unquoted(cell.strip(_PADDING)) for cell in line.split("\t")]
        filled = [cell for cell in cells if name_key(cell[:200])]
        # A chat's code fence, or the line with which a CSV file names its separator.
        if filled and not filled[0].startswith(("```", "sep=")):
            yield number, filled


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes a cell that holds a comma or a quote."""
    if cell.startswith('"') and cell.endswith('"') and len(cell) < csv.field_size_limit():
        return ", ".join(filter(None, next(csv.reader([cell]))))
    return cell


def _check_one_column(number: int, cells: list[str]) -> None:
    if len(cells) > 1:
        raise BadRoster(
            msg(
                "Line {line} has {columns} columns. Copy only the column of names.",
                line=number,
                columns=len(cells),
            )
        )


def _read_line(number: int, cells: list[str]) -> str:
    _check_one_column(number, cells)
    if cells[0].startswith('"') and cells[0].count('"') == 1:
        raise BadRoster(
            msg("The name on line {line} runs over two lines. Put it on one.", line=number)
        )
    name = _BULLET.sub("", cells[0])
    columns = re.split("[,;]", name)
    if ";" in name or any(map(_NOT_A_NAME.search, columns)):
        _check_one_column(number, columns)
    try:
        return read_nickname(name)
    except Refusal as refusal:
        raise BadRoster(
            msg("Line {line}: {problem}", line=number, problem=refusal.message)
        ) from None
