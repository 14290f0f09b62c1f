"""A layout being played by logic alone, with a trail back to the opening."""

from . import budget, logic
from .grid import Grid


class Trial:
    def __init__(self, grid: Grid, gophers: int, unknown: int, work: budget.Budget) -> None:
        self._grid = grid
        self._work = work
        self.gophers = gophers
        self.unknown = unknown
        self._trail: list[int] = []

    @property
    def frontier(self) -> int:
        """The dug cells that touch an unknown one."""
        dug = self._grid.cells & ~(self.unknown | self.gophers)
        return dug & self._grid.around(self.unknown)

    def solve(self) -> bool:
        """Deduce until the board is won, or nothing more is certain."""
        grid = self._grid
        all_empties = grid.cells ^ self.gophers
        while True:
            gophers = self.unknown & self.gophers
            empties = self.unknown ^ gophers
            if not gophers or not empties:
                return True  # The total count settles whatever is left.
            numbers = all_empties ^ empties
            self._work.spend(budget.ONE_NUMBER)
            settled = logic.by_one_number(grid, numbers, gophers, empties)
            if not settled:
                self._work.spend(budget.TWO_NUMBERS)
                settled = logic.by_two_numbers(grid, numbers, gophers, empties)
            if not settled:
                return False
            self._trail.append(self.unknown)
            self.unknown ^= settled

    def rewind(self, rounds: int) -> None:
        """Forget the latest rounds of deductions."""
        if self._trail:
            keep = max(0, len(self._trail) - rounds)
            self.unknown = self._trail[keep]
            del self._trail[keep:]
