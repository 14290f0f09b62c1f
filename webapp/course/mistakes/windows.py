"""Small parts of a position, each of which is a true position in its own right.

Every number in a window is the game's, and counts the same cells there. One that would count other
cells is left out: Gopher Hunt covers its cell, and Escape shows its zone as unchecked.

A window of Escape wraps too. Where it spans the board's edge, the middle of the board is cut out
instead, so that what was across the edge still is.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import product
from math import prod
from typing import NamedTuple

from webapp.coach.proofs.position import Cells, Position, neighbours
from webapp.course.puzzles.puzzle import EXPLORED, PLAYER, UNEXPLORED
from webapp.engine import gopher
from webapp.engine.escape.boards import UNSAFE
from webapp.engine.gopher.rules import COVERED
from webapp.engine.grid import split_rows

SIDES = range(5, 9)
"""Enough to know the place again, and few enough to tap on a phone."""
_CELLS_FOR_A_NUMBER = 5
"""A window may grow by this much to keep one more number."""


class Window(NamedTuple):
    cells: list[int]
    """For each of its own, that of the whole board."""
    rows: tuple[str, ...]
    left_out: Cells
    """The numbers, by their cells on the whole board."""


def windows(whole: Position, holding: Cells) -> Iterator[Window]:
    """Those that show these cells as they are, the smallest and least changed first."""
    wraps, width = whole.game != gopher.NAME, whole.width
    across = _runs({cell % width for cell in holding}, width, wraps=wraps)
    down = _runs({cell // width for cell in holding}, whole.height, wraps=wraps)
    made: list[tuple[int, Window]] = []
    for columns, rows in sorted(product(across, down), key=lambda runs: prod(map(len, runs))):
        # No larger one can come before these, and most callers stop at the first.
        while made and made[0][0] <= len(columns) * len(rows):
            yield heappop(made)[1]
        window = _window(whole, columns, rows)
        if holding.isdisjoint(window.left_out):
            cost = len(window.cells) + _CELLS_FOR_A_NUMBER * len(window.left_out)
            heappush(made, (cost, window))
    yield from (window for _, window in sorted(made))


def _runs(places: set[int], size: int, *, wraps: bool) -> Iterator[list[int]]:
    """Of columns, or of rows."""
    for length in sorted({min(side, size) for side in SIDES}):
        for first in range(size if wraps and length < size else size - length + 1):
            run = sorted((first + step) % size for step in range(length))
            if places.issubset(run):
                yield run


def _window(whole: Position, columns: list[int], rows: list[int]) -> Window:
    cells = [y * whole.width + x for y in rows for x in columns]
    near = neighbours(whole.game, len(columns), len(rows))
    touching = {cell: {cells[other] for other in near[at]} for at, cell in enumerate(cells)}
    really = neighbours(whole.game, whole.width, whole.height)
    # Any other cell is known to be safe, and one is as good as another.
    counted = (whole.unknown - whole.bombed) | whole.met
    numbers = {cell for cell in cells if whole.shown[cell].isdigit()}
    false = {cell for cell in numbers if touching[cell] & counted != really[cell] & counted}
    if whole.game == gopher.NAME:
        # No game shows a 0 beside a covered cell.
        zeros = {cell for cell in numbers if whole.shown[cell] == "0"}
        while exposed := {cell for cell in zeros - false if touching[cell] & false}:
            false |= exposed
        shown = [whole.shown[cell] if cell in numbers - false else COVERED for cell in cells]
    else:
        shown = [_zone(whole, cell, counted, checked=cell in numbers - false) for cell in cells]
    return Window(cells, split_rows("".join(shown), len(columns)), frozenset(false))


def _zone(whole: Position, zone: int, counted: Cells, *, checked: bool) -> str:
    """A puzzle has no bombs, lives or exit, and cannot show a digit on an unsafe zone."""
    if zone in counted:
        return UNSAFE if zone in whole.met else UNEXPLORED
    return whole.shown[zone] if checked or whole.shown[zone] == PLAYER else EXPLORED
