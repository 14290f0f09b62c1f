"""Looks for a start that makes one hard board unlike the next.

Left to chance, most early hard steps are the 1-3-1 corner, straight after the opening. On a small
board the others are too rare to wait for, but often a few moves from a board that sticks early.
"""

from itertools import combinations

from webapp.solver.fair_v1.grid import Grid
from webapp.solver.fair_v1.lottery import Lottery

from . import budget
from .hard_steps import Clue, by_hard_step, clues_of
from .trial import Trial

# How many cells beyond the opening must be dug before the hard step.
_WARM_UP = 3
_MOST_MOVES = 16
# With more gophers, dealing afresh finds a start sooner than moving them does.
_FEW_GOPHERS = 20
_CELLS_PER_NEARBY_GOPHER = 5
# The middle number of each 1-n-1 corner, and the percent of the budget for which it is refused.
_CORNERS_REFUSED_UNTIL = {2: 4, 3: 9}


class HardStarts:
    def __init__(self, grid: Grid, covered: int, lottery: Lottery, work: budget.Budget) -> None:
        self._grid, self._covered, self._lottery, self._work = grid, covered, lottery, work
        self._block = grid.cells ^ covered
        self._nearby = grid.around(grid.around(self._block) & grid.cells) & covered

    def made_from(self, layout: int, least_left: int) -> int | None:
        """A layout a few moves from that one, whose hard step is wanted and follows a warm-up."""
        trial = self._stuck(self._crowded(layout), least_left)
        if not trial:
            return None
        if self._is_wanted(trial):
            return trial.gophers
        for _ in range(_MOST_MOVES if layout.bit_count() <= _FEW_GOPHERS else 0):
            moved = self._stuck(self._with_one_moved(trial), least_left)
            if moved and self._warm_up(moved) >= self._warm_up(trial):
                trial = moved
                if self._is_wanted(trial):
                    return trial.gophers
        return None

    def _crowded(self, layout: int) -> int:
        """With enough gophers near the opening. Among fewer, the two rules seldom stick early."""
        nearby, some = self._nearby, self._lottery.some
        lacking = nearby.bit_count() // _CELLS_PER_NEARBY_GOPHER - (layout & nearby).bit_count()
        count = min(lacking, (layout & ~nearby).bit_count())
        if count <= 0:
            return layout
        self._work.spend(budget.SCATTER)
        return layout ^ some(layout & ~nearby, count) ^ some(nearby & ~layout, count)

    def _stuck(self, layout: int, least_left: int) -> Trial | None:
        trial = Trial(self._grid, layout, self._covered, self._work)
        trial.least_left = least_left
        trial.play_two_rules()
        return None if trial.over else trial

    def _with_one_moved(self, trial: Trial) -> int:
        """An unknown gopher goes to an unknown cell beside a number, if there is such a cell."""
        self._work.spend(budget.SWAP)
        places = self._grid.around(trial.frontier) & trial.unknown & ~trial.gophers
        if not places:
            return trial.gophers
        leaving = self._lottery.one(trial.unknown & trial.gophers)
        return trial.gophers ^ leaving ^ self._lottery.one(places)

    def _warm_up(self, trial: Trial) -> int:
        grid = self._grid
        zeros = grid.cells & ~grid.around(trial.gophers)
        opened = grid.around(grid.flood(self._block, zeros))
        return min((trial.dug & ~opened).bit_count(), _WARM_UP)

    def _is_wanted(self, trial: Trial) -> bool:
        if self._warm_up(trial) < _WARM_UP:
            return False
        position = self._grid, trial.frontier, trial.gophers, trial.unknown, self._work
        clues, spent = clues_of(*position), self._work.percent_spent
        for middle, until in _CORNERS_REFUSED_UNTIL.items():
            if spent < until and _has_corner(clues, middle):
                return False
        return bool(by_hard_step(*position))


def _has_corner(clues: list[Clue], middle: int) -> bool:
    """Whether a number that lacks `middle` needs the gophers of two 1s, and all its other cells."""
    ones = [cells for cells, lacks in clues if lacks == 1]
    return any(
        (cells & ~(first | second)).bit_count() == middle - 2
        for cells, lacks in clues
        if lacks == middle
        for first, second in combinations([one for one in ones if one & cells], 2)
    )
