"""A plain player that checks deals. It counts, uses sets, and shares nothing with the dealer."""

from collections.abc import Iterable
from functools import lru_cache


def is_winnable(width: int, height: int, gophers: int, opening: int) -> bool:
    """Whether logic alone clears the board. `gophers` has bit `y * width + x`."""
    neighbours = _neighbours(width, height)
    hidden = {cell for cell in range(width * height) if gophers >> cell & 1}
    numbers = {
        cell: len(near & hidden) for cell, near in enumerate(neighbours) if cell not in hidden
    }
    player = _Player(neighbours, numbers)
    player.dig([opening])
    player.play(total=len(hidden))
    return player.dug == numbers.keys()


class _Player:
    """Learns a cell's number only by digging it. Digging a gopher raises KeyError."""

    def __init__(self, neighbours: list[frozenset[int]], numbers: dict[int, int]) -> None:
        self._neighbours = neighbours
        self._numbers = numbers
        self._unknown = set(range(len(neighbours)))
        self._flags: set[int] = set()
        self._shown: dict[int, int] = {}
        self._changed: set[int] = set()

    @property
    def dug(self) -> set[int]:
        return set(self._shown)

    def dig(self, cells: Iterable[int]) -> None:
        for cell in cells:
            self._shown[cell] = self._numbers[cell]
            self._changed.add(cell)
            self._settle(cell)

    def play(self, total: int) -> None:
        while self._changed:
            self._study(self._changed.pop())
        if len(self._flags) == total:
            self.dig(list(self._unknown))

    def _flag(self, cells: Iterable[int]) -> None:
        for cell in cells:
            self._flags.add(cell)
            self._settle(cell)

    def _settle(self, cell: int) -> None:
        self._unknown.remove(cell)
        self._changed.update(near for near in self._neighbours[cell] if near in self._shown)

    def _clue(self, cell: int) -> tuple[frozenset[int], int]:
        """A number's unknown neighbours, and how many gophers they hold."""
        near = self._neighbours[cell]
        return near & self._unknown, self._shown[cell] - len(near & self._flags)

    def _study(self, cell: int) -> None:
        cells, need = self._clue(cell)
        if need == 0:
            self.dig(cells)
        elif need == len(cells):
            self._flag(cells)
        else:
            self._compare(cell)

    def _compare(self, cell: int) -> None:
        clue = self._clue(cell)
        others = {near for shared in clue[0] for near in self._neighbours[shared]}
        for other in filter(self._shown.__contains__, others):
            other_clue = self._clue(other)
            for (more, need_more), (less, need_less) in (clue, other_clue), (other_clue, clue):
                if more != less and need_more - need_less == len(more - less):
                    self._flag(more - less)
                    self.dig(less - more)
                    self._changed.add(cell)
                    return


@lru_cache(maxsize=4)
def _neighbours(width: int, height: int) -> list[frozenset[int]]:
    return [
        frozenset(
            near_y * width + near_x
            for near_y in range(max(y - 1, 0), min(y + 2, height))
            for near_x in range(max(x - 1, 0), min(x + 2, width))
            if (near_x, near_y) != (x, y)
        )
        for y in range(height)
        for x in range(width)
    ]
