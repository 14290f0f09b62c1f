"""A layout being played by logic alone, one kind of reasoning at a time."""

from webapp.solver.fair_v1 import logic
from webapp.solver.fair_v1.grid import Grid

from . import budget
from .hard_steps import by_hard_step

_KEPT_DISTANCE = 4


class Trial:
    def __init__(self, grid: Grid, gophers: int, unknown: int, work: budget.Budget) -> None:
        self.grid = grid
        self._work = work
        self.gophers = gophers
        self.unknown = unknown
        self.least_left = 0
        """Play stops when fewer cells than this are unknown."""
        self.kept = 0
        """Cells near a hard step. Moving a gopher there would most likely do away with it."""
        self._trail: list[int] = []

    @property
    def over(self) -> bool:
        """Whether play has reached `least_left`, or the total settles all that is unknown."""
        unknown = self.unknown
        return unknown & self.gophers in (0, unknown) or unknown.bit_count() < self.least_left

    @property
    def frontier(self) -> int:
        """The dug cells that touch an unknown one."""
        return self.dug & self.grid.around(self.unknown)

    def play_one_number(self) -> None:
        """Until that rule runs out, or the play is over."""
        all_empties = self.grid.cells ^ self.gophers
        while not self.over:
            self._work.spend(budget.ONE_NUMBER)
            gophers = self.unknown & self.gophers
            empties = self.unknown ^ gophers
            numbers = all_empties ^ empties
            if not self._settle(logic.by_one_number(self.grid, numbers, gophers, empties)):
                return

    def play_two_rules(self) -> None:
        self.play_one_number()
        while not self.over and self.take_two_number_steps():
            self.play_one_number()

    def play_all_rules(self) -> None:
        self.play_two_rules()
        while not self.over and self.take_hard_steps():
            self.play_two_rules()

    def take_two_number_steps(self) -> bool:
        """All that are on the board, at once. Says whether there were any."""
        self._work.spend(budget.TWO_NUMBERS)
        gophers = self.unknown & self.gophers
        return self._settle(
            logic.by_two_numbers(self.grid, self.dug, gophers, self.unknown ^ gophers)
        )

    def take_hard_steps(self) -> bool:
        """Says whether there were any."""
        frontier = self.frontier
        near = settled = by_hard_step(self.grid, frontier, self.gophers, self.unknown, self._work)
        if settled and not self.kept:
            for _ in range(_KEPT_DISTANCE):
                near = self.grid.around(near) & self.grid.cells
            self.kept = self.grid.around(near & frontier)
        return self._settle(settled)

    def rewind(self, rounds: int) -> bool:
        """Forgets the latest rounds of deductions, unless that is far more than there are."""
        if rounds > 2 * len(self._trail):
            return False
        first = max(0, len(self._trail) - rounds)
        self.unknown = self._trail[first]
        del self._trail[first:]
        return True

    @property
    def dug(self) -> int:
        return self.grid.cells & ~(self.unknown | self.gophers)

    def _settle(self, cells: int) -> bool:
        if cells:
            self._trail.append(self.unknown)
            self.unknown ^= cells
        return bool(cells)
