"""Moves gophers among the unknown cells, wherever the rules stick, until they win."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.solver.fair_v1.lottery import Lottery

from . import budget
from .trial import Trial

_NUMBERS_COMPARED = 8


class _Swap(NamedTuple):
    """The `cells` change places with as many of the `partners`."""

    size: int
    skews: bool
    """Whether it takes the unknown cells further from their share of the gophers."""
    cells: int
    partners: int


def mend(
    trial: Trial, play: Callable[[Trial], None], lottery: Lottery, work: budget.Budget
) -> bool:
    """False if it has to give this board up."""
    fewest_unknown, retreat = trial.grid.area, 1
    while not work.spent:
        play(trial)
        if trial.over:
            return True
        if swap := _smallest_swap(trial, lottery, work):
            trial.gophers ^= swap.cells | lottery.some(swap.partners, swap.size)
            continue
        # A dead end. Go back, twice as far each time that it has not helped.
        unknown = trial.unknown.bit_count()
        retreat = 1 if unknown < fewest_unknown else 2 * retreat
        fewest_unknown = min(unknown, fewest_unknown)
        if not trial.rewind(retreat):
            return False
        _scatter_again(trial, lottery, work)
    return False


def _smallest_swap(trial: Trial, lottery: Lottery, work: budget.Budget) -> _Swap | None:
    """One that makes a number's unknown neighbours all empty, or all gophers.

    Small swaps that keep the gophers evenly spread leave the board looking like a random one.
    """
    frontier, gophers, unknown = trial.frontier, trial.gophers, trial.unknown
    hidden = (unknown & gophers).bit_count()
    crowded = hidden * trial.grid.area > gophers.bit_count() * unknown.bit_count()
    swaps = []
    for _ in range(min(_NUMBERS_COMPARED, frontier.bit_count())):
        work.spend(budget.SWAP)
        number = lottery.one(frontier)
        frontier ^= number
        near = trial.grid.around(number) & unknown
        far = unknown & ~(near | trial.kept)
        clear = (crowded, near & gophers, far & ~gophers)
        fill = (not crowded, near & ~gophers, far & gophers)
        for skews, cells, partners in clear, fill:
            if not cells & trial.kept and cells.bit_count() <= partners.bit_count():
                swaps.append(_Swap(cells.bit_count(), skews, cells, partners))
    return min(swaps, key=lambda swap: (swap.size, swap.skews), default=None)


def _scatter_again(trial: Trial, lottery: Lottery, work: budget.Budget) -> None:
    """Deals the unknown cells afresh, filling first those that no number will ever touch."""
    work.spend(budget.SCATTER)
    grid, free = trial.grid, trial.unknown & ~trial.kept
    hidden = free & trial.gophers
    pool = free & grid.flood(grid.around(trial.frontier), trial.unknown)
    walled_in = free ^ pool
    spare = hidden.bit_count() - walled_in.bit_count()
    if spare >= 0:
        trial.gophers ^= hidden ^ (walled_in | lottery.some(pool, spare))
