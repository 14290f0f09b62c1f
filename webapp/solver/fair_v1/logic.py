"""What a player can prove from the numbers, worked out for the whole board at once.

The dealer knows the layout, so it never counts. It asks which of a number's unknown neighbours
are gophers, and that tells it what the player's arithmetic would show.

Each rule looks at the contents only of cells that it then settles. So gophers may later be moved
among the cells that are still unknown, and every deduction so far still holds.
"""

from functools import cache

from .grid import Grid, shifted

_BLOCK = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
# Where a second number can stand and share neighbours with the first.
_OVERLAPS = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if (x, y) != (0, 0)]


def by_one_number(grid: Grid, numbers: int, gophers: int, empties: int) -> int:
    """The unknown `gophers` and `empties` beside a number that touches only one of the kinds."""
    undecided = numbers & grid.around(gophers) & grid.around(empties)
    return grid.around(numbers ^ undecided) & (gophers | empties)


def by_two_numbers(grid: Grid, numbers: int, gophers: int, empties: int) -> int:
    """The unknown cells that are settled by comparing two overlapping numbers.

    When the first needs as many more gophers than the second as it has cells to itself, those
    cells are all gophers, and the cells that the second has to itself are all empty.
    """
    unknown = gophers | empties
    numbers &= grid.around(unknown)
    steps = [y * grid.stride + x for x, y in _BLOCK]
    sees_empty = {step: numbers & shifted(empties, -step) for step in steps}
    sees_gopher = {step: numbers & shifted(gophers, -step) for step in steps}
    settled = 0
    for gap, own_steps in _overlaps(grid.stride):
        spoilt_firsts = spoilt_seconds = 0
        for step in own_steps:
            spoilt_firsts |= sees_empty[step]
            spoilt_seconds |= sees_gopher[-step]
        firsts = (numbers ^ spoilt_firsts) & shifted(numbers ^ spoilt_seconds, -gap)
        if firsts:
            for step in own_steps:
                settled |= shifted(firsts, step) | shifted(firsts, gap - step)
    return settled & unknown


@cache
def _overlaps(stride: int) -> list[tuple[int, list[int]]]:
    """For each gap between two numbers, the steps from the first to the cells it has to itself.

    The second number's own cells lie at the opposite steps.
    """
    return [
        (
            gap_y * stride + gap_x,
            [
                y * stride + x
                for x, y in _BLOCK
                if (x, y) != (0, 0) and (x - gap_x, y - gap_y) not in _BLOCK
            ],
        )
        for gap_x, gap_y in _OVERLAPS
    ]
