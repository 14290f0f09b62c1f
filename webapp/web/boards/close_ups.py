"""Small pieces of a large board, around a few cells that may lie far apart or across its edge."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from webapp.engine import escape
from webapp.engine.grid import Cell
from webapp.engine.protocol import View
from webapp.web.boards.drawing import render_piece
from webapp.web.boards.marks import Mark, Marks, layered

_WRAPPING_GAMES = {escape.NAME}
_SEEN_WHOLE = 10
"""A phone shows all of a board with no more columns or rows than this."""
_MOST_COLUMNS, _MOST_ROWS = 9, 7


def needs_close_ups(view: View) -> bool:
    return max(view.width, view.height) > _SEEN_WHOLE


def close_ups(game: str, view: View, cells: Iterable[Cell], marks: Marks) -> list[Markup]:
    """Pieces that hold these cells with all their neighbours. A line shows the board's edge."""
    pieces = []
    for group in groups(game, view, cells):
        columns, rows = _around(game, view, group)
        right = {Cell(0, y): Mark("edge-x") for y in rows if 0 in columns[1:]}
        below = {Cell(x, 0): Mark("edge-y") for x in columns if 0 in rows[1:]}
        pieces.append(render_piece(game, view, columns, rows, layered(marks, right, below)))
    return pieces


def fit_one_piece(game: str, view: View, cells: Sequence[Cell]) -> bool:
    columns, rows = _around(game, view, cells)
    return len(columns) <= _MOST_COLUMNS and len(rows) <= _MOST_ROWS


def groups(game: str, view: View, cells: Iterable[Cell]) -> list[list[Cell]]:
    found: list[list[Cell]] = []
    for cell in cells:
        if group := next((one for one in found if fit_one_piece(game, view, [*one, cell])), None):
            group.append(cell)
        else:
            found.append([cell])
    return found


def _around(game: str, view: View, cells: Sequence[Cell]) -> tuple[list[int], list[int]]:
    wraps = game in _WRAPPING_GAMES
    columns, rows = {x for x, _ in cells}, {y for _, y in cells}
    return _span(columns, view.width, wraps), _span(rows, view.height, wraps)


def _span(places: set[int], size: int, wraps: bool) -> list[int]:
    """The shortest run of columns, or of rows, that holds these and one more at each end."""
    if not wraps:
        return list(range(max(min(places) - 1, 0), min(max(places) + 2, size)))
    length, first = min((max((at - first) % size for at in places), first) for first in places)
    return [(first - 1 + step) % size for step in range(min(length + 3, size))]
