"""Whether the blanks in a pasted grid are only spacing, or may stand for cells.

Many programs leave a 0 or an empty cell blank. Dropping such blanks would give another board.
"""

import re
from itertools import pairwise

from webapp.engine.grid import around

_SEPARATOR = re.compile("[,;\t]")
_GAP = re.compile(r"(?<=\S) +(?=\S)|(?<=\S)(?=\S)")


def doubtful_line(lines: dict[int, str], never_beside: str) -> int | None:
    """The first line whose blanks may be cells. Such a cell touches no symbol in `never_beside`."""
    drawn = _all_as_drawn(lines)
    rows = _without_spacing({number: row for number, row in drawn.items() if row.strip()})
    width = min(len(row.rstrip()) for row in rows.values())
    doubts = [number for number, row in drawn.items() if row.isspace() and len(row) >= width]
    doubts += _trimmed_rows(rows, never_beside)
    if _is_uneven(list(rows.values())) or _blanks_fit(list(rows.values()), never_beside):
        doubts += [number for number, row in rows.items() if " " in row]
    return min(doubts, default=None)


def blank_row(lines: dict[int, str]) -> int | None:
    """The first blank line that lies between two rows and is exactly as wide as one."""
    drawn = _all_as_drawn(lines)
    rows = {number: row for number, row in drawn.items() if row.strip()}
    gaps = [range(above + 1, below) for above, below in pairwise(rows)]
    if len(gaps) > 1 and all(gaps):
        return None  # Double spacing.
    widths = {width for row in rows.values() for width in (len(row), len(row.rstrip()))}
    return next((n for gap in gaps for n in gap if len(drawn.get(n, "")) in widths), None)


def _all_as_drawn(lines: dict[int, str]) -> dict[int, str]:
    separated = any(_SEPARATOR.search(line.strip()) for line in lines.values())
    return {number: _as_drawn(line, separated) for number, line in lines.items()}


def _as_drawn(line: str, separated: bool) -> str:
    """One character for each cell that the line could hold."""
    line = line.upper().replace('"', "").replace("|", "")
    return "".join(cell.strip() or " " for cell in _SEPARATOR.split(line)) if separated else line


def _without_spacing(rows: dict[int, str]) -> dict[int, str]:
    """If every other column is blank, those columns only part the cells."""
    for start in (0, 1):
        if not any(row[1 - start :: 2].strip() for row in rows.values()):
            return {number: row[start::2] for number, row in rows.items()}
    return rows


def _trimmed_rows(rows: dict[int, str], never_beside: str) -> list[int]:
    """Gaps in single-spaced rows, where an editor may have trimmed a row of blanks to nothing."""
    pairs = list(pairwise(rows))
    if all(below - above > 1 for above, below in pairs):
        return []
    return [
        above + 1
        for above, below in pairs
        if below - above > 1 and not set(rows[above] + rows[below]) & set(never_beside)
    ]


def _is_uneven(rows: list[str]) -> bool:
    """Whether one row has gaps of several widths, or the rows hold different numbers of symbols."""
    counts = {len(row.replace(" ", "")) for row in rows}
    return len(counts) > 1 or any(len(set(_GAP.findall(row))) > 1 for row in rows)


def _blanks_fit(rows: list[str], never_beside: str) -> bool:
    """Whether the rows make a board too if every blank is a cell."""
    width, cells = len(rows[0]), "".join(rows)
    if len(rows) == 1 or any(len(row) != width for row in rows):
        return False
    return not any(
        cells[other] in never_beside
        for index, symbol in enumerate(cells)
        if symbol == " "
        for other in around(index, width, len(rows))
    )
