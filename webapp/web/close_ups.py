"""Small pieces of a large board, around a few cells that may lie far apart or across its edge."""

from collections.abc import Iterable

from markupsafe import Markup

from webapp.engine import escape
from webapp.engine.grid import Cell
from webapp.engine.protocol import View
from webapp.web.board import Mark, Marks, render_piece
from webapp.web.marks import layered

_WRAPPING_GAMES = {escape.NAME}
_FITS_A_PHONE = 10
"""A board with no more columns or rows than this is seen whole."""
_NEAR = 2
"""Cells this close share a neighbour, and so share a piece."""


def close_ups(game: str, view: View, cells: Iterable[Cell], marks: Marks) -> list[Markup]:
    """A piece for each group of cells, with all their neighbours."""
    if max(view.width, view.height) <= _FITS_A_PHONE:
        return []
    wraps, pieces = game in _WRAPPING_GAMES, []
    for group in _groups(cells, view, wraps):
        columns = _span({x for x, _ in group}, view.width, wraps)
        rows = _span({y for _, y in group}, view.height, wraps)
        right = {Cell(0, y): Mark("edge-x") for y in rows if 0 in columns[1:]}
        below = {Cell(x, 0): Mark("edge-y") for x in columns if 0 in rows[1:]}
        pieces.append(render_piece(game, view, columns, rows, layered(marks, right, below)))
    return pieces


def _groups(cells: Iterable[Cell], view: View, wraps: bool) -> list[list[Cell]]:
    def near(one: Cell, other: Cell) -> bool:
        across, down = abs(one.x - other.x), abs(one.y - other.y)
        if wraps:
            across, down = min(across, view.width - across), min(down, view.height - down)
        return max(across, down) <= _NEAR

    groups: list[list[Cell]] = []
    for cell in cells:
        joined = [group for group in groups if any(near(cell, other) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([cell, *(other for group in joined for other in group)])
    return groups


def _span(places: set[int], size: int, wraps: bool) -> list[int]:
    """The shortest run of columns, or of rows, that holds these and one more at each end."""
    if not wraps:
        return list(range(max(min(places) - 1, 0), min(max(places) + 2, size)))
    length, first = min((max((at - first) % size for at in places), first) for first in places)
    return [(first - 1 + step) % size for step in range(min(length + 3, size))]
