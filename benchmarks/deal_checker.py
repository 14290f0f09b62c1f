"""A plain player that checks deals. It counts, uses sets, and shares nothing with the dealer."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import ms_toollib

_UNEXPLORED = 10
"""In ms_toollib's maps."""


class Grading(NamedTuple):
    grade: str
    """Easy, tricky or hard; "fair" for a board between the first two; or "guess"."""
    left: int = 0
    """How many cells were unknown when the two rules first ran out."""


def is_winnable(width: int, height: int, gophers: int, opening: int) -> bool:
    """Whether the two rules clear the board. `gophers` has bit `y * width + x`."""
    player = _Player(width, height, gophers, opening)
    player.use_two_rules()
    return player.won


def grading(width: int, height: int, gophers: int, opening: int) -> Grading:
    """Where the two rules run out, ms_toollib says which cells are certainly safe."""
    player = _Player(width, height, gophers, opening)
    stops = player.use_two_rules()
    if player.won:
        return Grading({0: "easy", 1: "fair"}.get(stops, "tricky"))
    left = len(player.unknown)
    while not player.won and (safe := player.safe_in_every_layout()):
        player.dig(safe)
        player.use_two_rules()
    return Grading("hard" if player.won else "guess", left)


class _Player:
    """Learns a cell's number only by digging it. Digging a gopher raises KeyError."""

    def __init__(self, width: int, height: int, gophers: int, opening: int) -> None:
        hidden = {cell for cell in range(width * height) if gophers >> cell & 1}
        self._width, self._total = width, len(hidden)
        self._neighbours = _neighbours(width, height)
        self._numbers = {
            cell: len(near & hidden)
            for cell, near in enumerate(self._neighbours)
            if cell not in hidden
        }
        self.unknown = set(range(width * height))
        self._flags: set[int] = set()
        self._shown: dict[int, int] = {}
        self._changed: set[int] = set()
        self._not_compared: set[int] = set()
        self.dig([opening])

    @property
    def won(self) -> bool:
        return len(self._shown) == len(self._numbers)

    def dig(self, cells: Iterable[int]) -> None:
        for cell in cells:
            self._shown[cell] = self._numbers[cell]
            self._changed.add(cell)
            self._settle(cell)

    def use_two_rules(self) -> int:
        """Returns how many times the first ran out, and the second went on."""
        stops = 0
        self._use_one_number()
        while not self.won and self._use_two_numbers():
            stops += 1
            self._use_one_number()
        return stops

    def safe_in_every_layout(self) -> list[int]:
        starts = range(0, len(self._neighbours), self._width)
        rows = [[self._shown.get(y + x, _UNEXPLORED) for x in range(self._width)] for y in starts]
        odds, _ = ms_toollib.cal_probability_onboard(rows, self._total)
        risks = [risk for row in odds for risk in row]
        return [cell for cell in self.unknown if abs(risks[cell]) < 1e-12]

    def _flag(self, cells: Iterable[int]) -> None:
        for cell in cells:
            self._flags.add(cell)
            self._settle(cell)

    def _settle(self, cell: int) -> None:
        self.unknown.remove(cell)
        self._changed.update(near for near in self._neighbours[cell] if near in self._shown)

    def _clue(self, cell: int) -> tuple[frozenset[int], int]:
        """A number's unknown neighbours, and how many gophers they hold."""
        near = self._neighbours[cell]
        return near & self.unknown, self._shown[cell] - len(near & self._flags)

    def _use_one_number(self) -> None:
        while self._changed:
            cell = self._changed.pop()
            cells, need = self._clue(cell)
            if need == 0:
                self.dig(cells)
            elif need == len(cells):
                self._flag(cells)
            else:
                self._not_compared.add(cell)
        if len(self._flags) == self._total:
            self.dig(list(self.unknown))

    def _use_two_numbers(self) -> bool:
        """Finds every step on the board before it takes any."""
        gophers: set[int] = set()
        safe: set[int] = set()
        while self._not_compared:
            clue = self._clue(self._not_compared.pop())
            others = {near for shared in clue[0] for near in self._neighbours[shared]}
            for other in map(self._clue, others & self._shown.keys()):
                for (more, need_more), (less, need_less) in (clue, other), (other, clue):
                    if need_more - need_less == len(more - less):
                        gophers |= more - less
                        safe |= less - more
        self._flag(gophers)
        self.dig(safe)
        return bool(gophers or safe)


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
