"""Find a layout that can be won by logic alone: by redealing, or else by moving gophers.

Redealing is uniform over the boards that the rules win. Mending is not: gophers clump, and from
about half gophers upwards the part far from the opening is solid with them.
"""

from collections.abc import Callable

from . import budget
from .grid import Grid
from .logic import has_coin_toss
from .lottery import Lottery
from .trial import Trial

# Redealing pays up to about the expert preset's size and density.
_REDEAL_AREA = 600
_REDEAL_PERCENT = 21
_REDEALS = 400
# Filling in around a shorter frontier than this tends to wall the player in.
_WIDE_FRONTIER = 12


def deal(
    width: int, height: int, gophers: int, opening: int, draw: Callable[[int], bytes]
) -> int | None:
    """A fair layout as a mask with bit `y * width + x`, or None if the step budget runs out.

    The 3 × 3 block around the cell `opening` is empty. `draw(n)` gives n random bytes.
    """
    grid = Grid(width, height)
    dealer = _Dealer(grid, gophers, grid.cell(opening), Lottery(draw))
    layout = dealer.redeal() or dealer.mend()
    return grid.unpadded(layout) if layout else None


class _Dealer:
    def __init__(self, grid: Grid, count: int, opening: int, lottery: Lottery) -> None:
        self._grid = grid
        self._count = count
        self._covered = grid.cells & ~grid.around(opening)
        self._lottery = lottery
        self._work = budget.Budget(grid)

    def redeal(self) -> int | None:
        """Deal afresh until a board happens to be fair."""
        area = self._grid.area
        if area > _REDEAL_AREA or 100 * self._count > _REDEAL_PERCENT * area:
            return None
        for _ in range(_REDEALS):
            trial = self._fresh_trial()
            if not has_coin_toss(self._grid, trial.gophers) and trial.solve():
                return trial.gophers
        return None

    def mend(self) -> int | None:
        """Play one board, and move gophers among the unknown cells wherever logic sticks."""
        trial = self._fresh_trial()
        fewest_unknown = self._grid.area
        retreat = 1
        while not trial.solve():
            if self._work.spent:
                return None
            if self._unstick(trial):
                continue
            # A dead end. Go back, twice as far each time that it has not helped.
            unknown = trial.unknown.bit_count()
            retreat = 1 if unknown < fewest_unknown else 2 * retreat
            fewest_unknown = min(unknown, fewest_unknown)
            trial.rewind(retreat)
            if trial.unknown == self._covered:
                fewest_unknown = self._grid.area
            self._scatter_again(trial)
            self._unstick(trial)
        return trial.gophers

    def _fresh_trial(self) -> Trial:
        self._work.spend(budget.SCATTER)
        gophers = self._lottery.some(self._covered, self._count)
        return Trial(self._grid, gophers, self._covered, self._work)

    def _unstick(self, trial: Trial) -> bool:
        """Make one number's unknown neighbours all empty or all gophers, if there is room."""
        self._work.spend(budget.MOVE)
        frontier = trial.frontier
        if not frontier:
            return False
        near = self._grid.around(self._lottery.one(frontier)) & trial.unknown
        far = trial.unknown ^ near
        clear = (near & trial.gophers, far & ~trial.gophers)
        fill = (near & ~trial.gophers, far & trial.gophers)
        prefer_fill = frontier.bit_count() >= _WIDE_FRONTIER and self._is_crowded(trial)
        for cells, partners in (fill, clear) if prefer_fill else (clear, fill):
            if cells.bit_count() <= partners.bit_count():
                trial.gophers ^= cells | self._lottery.some(partners, cells.bit_count())
                return True
        return False

    def _is_crowded(self, trial: Trial) -> bool:
        """Whether the unknown cells hold more than their share of the gophers."""
        hidden = (trial.unknown & trial.gophers).bit_count()
        return hidden * self._grid.area > self._count * trial.unknown.bit_count()

    def _scatter_again(self, trial: Trial) -> None:
        """Deal the unknown cells afresh, filling first those that no number will ever touch."""
        self._work.spend(budget.SCATTER)
        hidden = trial.unknown & trial.gophers
        count = hidden.bit_count()
        pool = self._grid.flood(self._grid.around(trial.frontier), trial.unknown)
        walled_in = trial.unknown ^ pool
        if walled_in.bit_count() > count:
            return
        scattered = self._lottery.some(pool, count - walled_in.bit_count())
        trial.gophers ^= hidden ^ (walled_in | scattered)
