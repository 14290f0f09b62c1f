"""Cells, layouts and neighbours. A cell's index is `y * width + x`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Cell(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x} {self.y}"


class Size(NamedTuple):
    width: int
    height: int
    hazards: int


@dataclass(frozen=True, slots=True)
class Layout:
    """What a board hides, in the symbols of its game's layout text."""

    width: int
    height: int
    cells: str
    dealt: bool = False
    by_logic: bool = False
    """Escape's `logic` deal. The player is told the deal, so the coach may rely on its promise."""

    @property
    def rows(self) -> tuple[str, ...]:
        return split_rows(self.cells, self.width)

    @property
    def text(self) -> str:
        return "\n".join(self.rows)


def split_rows(cells: str, width: int) -> tuple[str, ...]:
    return tuple([cells[start : start + width] for start in range(0, len(cells), width)])


def cell_at(index: int, width: int) -> Cell:
    return Cell(index % width, index // width)


def index_of(cell: Cell, width: int) -> int:
    return cell.y * width + cell.x


def around(index: int, width: int, height: int) -> list[int]:
    """The up to 8 cells that touch this one. Edges do not wrap."""
    y, x = divmod(index, width)
    columns = range(max(x - 1, 0), min(x + 2, width))
    return [
        row * width + column
        for row in range(max(y - 1, 0), min(y + 2, height))
        for column in columns
        if column != x or row != y
    ]


def beside(index: int, width: int, height: int) -> dict[str, int]:
    """The 4 cells a step away, by direction. Edges wrap."""
    y, x = divmod(index, width)
    return {
        direction: (y + down) % height * width + (x + across) % width
        for direction, (across, down) in DIRECTIONS.items()
    }


@lru_cache(maxsize=16)
def all_beside(width: int, height: int) -> tuple[tuple[int, ...], ...]:
    """`beside` for every cell, in the order of DIRECTIONS."""
    return tuple(tuple(beside(index, width, height).values()) for index in range(width * height))
