"""Lists of cells and of numbers, as arguments for both games' sentences."""

from collections.abc import Iterable

from webapp.engine.grid import Cell, cell_at
from webapp.sentences import Listed, msg

MOST_LISTED = 8


def listed_cells(indexes: Iterable[int], width: int) -> Listed:
    """In reading order."""
    return Listed(tuple(cell_at(index, width) for index in sorted(indexes)), most=MOST_LISTED)


def listed_numbers(numbers: Iterable[tuple[int, Cell]], most: int = MOST_LISTED) -> Listed:
    """Only for a list whose length varies. Other sentences name their numbers themselves."""
    names = (msg("the {number} at {cell}", number=number, cell=cell) for number, cell in numbers)
    return Listed(tuple(names), most=most)
