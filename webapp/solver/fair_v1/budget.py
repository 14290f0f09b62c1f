"""The limit on a deal's work. It counts steps, never seconds, so every machine agrees."""

from .grid import Grid

_STEPS = 1_800_000_000
# Python's own cost for an operation, as a number of cells worked on.
_OVERHEAD = 2500

# Each kind of work, in rough proportion to its time.
ONE_NUMBER = 1
TWO_NUMBERS = 15
MOVE = 5
SCATTER = 30


class Budget:
    def __init__(self, grid: Grid) -> None:
        self._left = _STEPS // (_OVERHEAD + grid.area)

    def spend(self, steps: int) -> None:
        self._left -= steps

    @property
    def spent(self) -> bool:
        return self._left <= 0
