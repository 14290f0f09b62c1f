"""What a player can prove from the numbers, worked out for the whole board at once.

The dealer knows the layout, so it never counts. It asks which of a number's unknown neighbours
are gophers, and that tells it what the player's arithmetic would show. In each rule `numbers`
are the dug cells, and `gophers` and `empties` are the unknown ones.

A rule depends on the contents only of cells that it then settles. So gophers may later be moved
among the cells that are still unknown, and every deduction so far still holds.
"""

from functools import cache

from .grid import Grid, shifted

_BLOCK = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
# Where a second number can stand and share two or more neighbours with the first.
_GAPS = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if 0 < abs(x) + abs(y) < 4]


def by_one_number(grid: Grid, numbers: int, gophers: int, empties: int) -> int:
    """The gophers beside full numbers, then the empty cells beside satisfied ones."""
    around = grid.around
    full = numbers ^ (numbers & around(empties))
    found = around(full) & gophers
    satisfied = numbers ^ (numbers & around(gophers ^ found))
    return found | (around(satisfied) & empties)


def by_two_numbers(grid: Grid, numbers: int, gophers: int, empties: int) -> int:
    """The unknown cells that are settled by comparing two overlapping numbers.

    When the first needs as many more gophers than the second as it has cells to itself, those
    cells are all gophers, and the cells that the second has to itself are all empty.
    """
    unknown = gophers | empties
    numbers &= grid.around(unknown)
    first_by_x = _clear_behind(numbers, empties, 1, grid.stride)
    first_by_y = _clear_behind(numbers, empties, grid.stride, 1)
    second_by_x = _clear_behind(numbers, gophers, 1, grid.stride)
    second_by_y = _clear_behind(numbers, gophers, grid.stride, 1)
    settled = 0
    for x, y, gap, own_steps in _overlaps(grid.stride):
        firsts = first_by_x[x] & first_by_y[y] & shifted(second_by_x[-x] & second_by_y[-y], -gap)
        if firsts:
            for step in own_steps:
                settled |= shifted(firsts, step)
    return settled & unknown


def has_coin_toss(grid: Grid, gophers: int) -> bool:
    """Whether a gopher could swap with the empty cell beside it and change no other number.

    Such a board can never be won by logic, and this is far quicker than finding out by playing.
    """
    empties = grid.cells ^ gophers
    for along, across in (1, grid.stride), (grid.stride, 1):
        pairs = (gophers & empties >> along) | (empties & gophers >> along)
        lines = empties | empties << across | empties >> across
        if pairs & ~(lines << along | lines >> 2 * along):
            return True
    return False


def _clear_behind(numbers: int, cells: int, along: int, across: int) -> dict[int, int]:
    """By the gap to another number along one axis: the `numbers` with none of `cells` in the
    lines of their block that the other number cannot reach."""
    lines = cells | cells << across | cells >> across
    clear_before = numbers ^ (numbers & lines << along)
    clear_after = numbers ^ (numbers & lines >> along)
    clear_level = numbers ^ (numbers & lines)
    return {
        -2: clear_after & clear_level,
        -1: clear_after,
        0: numbers,
        1: clear_before,
        2: clear_before & clear_level,
    }


@cache
def _overlaps(stride: int) -> list[tuple[int, int, int, list[int]]]:
    """Each gap as x, y and a shift, with the shifts from the first number to the cells that only
    one of the two touches."""
    overlaps = []
    for gap_x, gap_y in _GAPS:
        unshared = set(_BLOCK) ^ {(x + gap_x, y + gap_y) for x, y in _BLOCK}
        own_steps = sorted(y * stride + x for x, y in unshared - {(0, 0), (gap_x, gap_y)})
        overlaps.append((gap_x, gap_y, gap_y * stride + gap_x, own_steps))
    return overlaps
