"""Deal afresh until a board starts as its grade should, mend the rest, then play it again."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.solver.fair_v1.grid import Grid
from webapp.solver.fair_v1.lottery import Lottery

from . import budget
from .hard_starts import HardStarts
from .mending import mend
from .trial import Trial

# The part of the budget that goes on boards which show their grade early.
_CHOOSY_PERCENT = 40
# The first part of that, in which a hard board's start is sought rather than left to chance.
_SEEKING_PERCENT = 25
# In cells. On a large board, dealing afresh is cheaper than playing on.
_LONGEST_START = 500


class _Grade(NamedTuple):
    shows: Callable[[Trial], bool]
    """Plays until the board has been hard enough for the grade, and says whether it has."""
    percent_left: int
    """How much of the board should be unknown at that point, if such a board is soon found."""
    mends_by: Callable[[Trial], None]
    wins_by: Callable[[Trial], None]


def _needs_two_numbers_twice(trial: Trial) -> bool:
    for _ in range(2):
        trial.play_one_number()
        if trial.over or not trial.take_two_number_steps():
            return False
    return True


def _needs_a_hard_step(trial: Trial) -> bool:
    trial.play_two_rules()
    if trial.over or not trial.take_hard_steps():
        return False
    trial.play_all_rules()
    return True


_GRADES = {
    "easy": _Grade(lambda _: True, 0, Trial.play_one_number, Trial.play_one_number),
    "tricky": _Grade(_needs_two_numbers_twice, 0, Trial.play_two_rules, Trial.play_two_rules),
    "hard": _Grade(_needs_a_hard_step, 50, Trial.play_two_rules, Trial.play_all_rules),
}


def deal(
    name: str, width: int, height: int, gophers: int, opening: int, draw: Callable[[int], bytes]
) -> int | None:
    """A layout of that grade as a mask with bit `y * width + x`, or None if the budget runs out.

    The 3 × 3 block around the cell `opening` is empty. `draw(n)` gives n random bytes.
    """
    grade, grid, lottery = _GRADES[name], Grid(width, height), Lottery(draw)
    covered, work = grid.cells & ~grid.around(grid.cell(opening)), budget.Budget(grid)
    hard_starts = HardStarts(grid, covered, lottery, work)

    def started(layout: int, least_left: int) -> Trial | None:
        trial = Trial(grid, layout, covered, work)
        trial.least_left = least_left
        shown = grade.shows(trial)
        trial.least_left = 0
        return trial if shown else None

    while not work.spent:
        work.spend(budget.SCATTER)
        least_left = _least_left(grade, grid.area, work.percent_spent)
        seeking = name == "hard" and work.percent_spent < _SEEKING_PERCENT
        scattered = lottery.some(covered, gophers)
        layout = hard_starts.made_from(scattered, least_left) if seeking else scattered
        trial = started(layout, least_left) if layout else None
        if not trial or not mend(trial, grade.mends_by, lottery, work):
            continue
        # Mending may have made the start easier, or spoilt a hard step.
        if replay := started(trial.gophers, least_left):
            grade.wins_by(replay)
            if replay.over:
                return grid.unpadded(replay.gophers)
    return None


def _least_left(grade: _Grade, area: int, percent_spent: int) -> int:
    """How many cells must still be unknown when the grade shows. It asks less as work goes on."""
    patience = _CHOOSY_PERCENT - percent_spent
    if patience <= 0:
        return 0
    share = area * grade.percent_left * patience // (100 * _CHOOSY_PERCENT)
    return max(share, area - _LONGEST_START)
