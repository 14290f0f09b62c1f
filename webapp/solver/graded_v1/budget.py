"""The limit on a deal's work. It counts steps, never seconds, so every machine agrees."""

from webapp.solver.fair_v1.grid import Grid

_STEPS = 1_700_000_000
# Python's own cost for an operation, as a number of cells worked on.
_OVERHEAD = 2500

# Each kind of work, in rough proportion to its time.
ONE_NUMBER = 2
TWO_NUMBERS = 15
CLUE = 2
SWAP = 8
SCATTER = 20


class Budget:
    def __init__(self, grid: Grid) -> None:
        self._allowed = _STEPS // (_OVERHEAD + grid.area)
        self._used = 0

    def spend(self, steps: int) -> None:
        self._used += steps

    @property
    def percent_spent(self) -> int:
        return 100 * self._used // self._allowed

    @property
    def spent(self) -> bool:
        return self._used >= self._allowed
