"""Finding the maps among all else that a program prints."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

_ROW = re.compile(r"(.*)\|([^|]*)\|")
# A banner's words, a counter such as L3, or a border. E, T and X are symbols of Escape.
_DECORATION = re.compile(r".*([a-z]{2}|[A-DF-SU-Z]{2}|[a-zA-DF-SU-W][:=]? ?\d).*| *[-=_~─━═]+ *")


class Map(NamedTuple):
    rows: tuple[str, ...]
    first_line: int
    last_line: int


class _Row(NamedTuple):
    line: int
    prompt: str
    cells: str


def find_maps(lines: Sequence[str], width: int, height: int, *, meant: bool = False) -> list[Map]:
    """With `meant`, also those that look like maps but cannot be right, as with spaced cells."""
    rows = _without_mentions(_rows(lines, width, meant), height)
    first = 1
    while first < len(rows) and rows[first].line == rows[0].line + first:
        first += 1
    # Other lines may stand between rows, and none need stand between maps. So maps are counted
    # off by their height, unless the first is plainly a block of another height.
    plain = 1 < first < 2 * height and _is_prose(lines, rows[first - 1].line + 1)
    size = first if plain else height
    blocks = [rows[start : start + size] for start in range(0, len(rows), size)]
    return [Map(tuple(row.cells for row in one), one[0].line, one[-1].line) for one in blocks]


def prompt_before(line: str) -> str:
    """What stands before the row on a map's first line."""
    return line.rsplit("|", 2)[0]


def _is_prose(lines: Sequence[str], number: int) -> bool:
    return number < len(lines) and not lines[number].lstrip().startswith("|")


def _rows(lines: Sequence[str], width: int, meant: bool) -> list[_Row]:
    rows = []
    matches = enumerate(_ROW.fullmatch(line.strip().removeprefix("\ufeff")) for line in lines)
    for _, group in groupby(matches, lambda one: bool(one[1])):
        block = [_Row(number, *match.groups()) for number, match in group if match]
        # A banner may have blank lines, which would pass for Escape's rows.
        filled = [row.cells for row in block if row.cells.strip()]
        banner = bool(filled) and all(map(_DECORATION.fullmatch, filled))
        for row in block:
            signs = (len(row.cells) == width, not (banner or _DECORATION.fullmatch(row.cells)))
            if any(signs) if meant else all(signs):
                rows.append(row)
    return rows


def _without_mentions(rows: list[_Row], height: int) -> list[_Row]:
    """A row after other text is a map's first, behind a prompt, only if a map is one row short."""
    kept: list[_Row] = []
    # How many lone rows follow: in all, and with no other line between.
    alone = unbroken = 0
    for row in reversed(rows):
        if unbroken and kept[-1].line != row.line + 1:
            unbroken = 0
        if not row.prompt or height - 1 in (alone % height, unbroken):
            kept.append(row)
        alone, unbroken = (0, 0) if row.prompt else (alone + 1, unbroken + 1)
    return kept[::-1]
