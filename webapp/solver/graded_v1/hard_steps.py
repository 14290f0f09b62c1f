"""The two ways on that a hard board may ask for, where the two rules have run out.

Both are short enough for a person to follow, and both still work when more of the board is known.
So the coach finds them in whatever order the player digs.
"""

from collections.abc import Iterator

from webapp.solver.fair_v1.grid import Grid

from . import budget

# The most numbers that may have to be read between a supposition and the number that it breaks.
_LONGEST_CHAIN = 4

Clue = tuple[int, int]
"""A number's unknown neighbours, and how many gophers it lacks."""


def by_hard_step(grid: Grid, numbers: int, gophers: int, unknown: int, work: budget.Budget) -> int:
    """The unknown cells that a count of the total settles, or else those that suppositions do."""
    clues = clues_of(grid, numbers, gophers, unknown, work)
    return _by_counting(clues, unknown & gophers, unknown) or _by_supposing(clues, gophers, work)


def clues_of(
    grid: Grid, numbers: int, gophers: int, unknown: int, work: budget.Budget
) -> list[Clue]:
    neighbours = [grid.around(number) & unknown for number in _each(numbers)]
    work.spend(budget.CLUE * len(neighbours))
    return [(cells, (cells & gophers).bit_count()) for cells in dict.fromkeys(neighbours)]


def _by_counting(clues: list[Clue], gophers: int, unknown: int) -> int:
    """The cells away from a number that touches every gopher left, or every empty cell."""
    for cells, _ in clues:
        away = unknown ^ cells
        if away and away & gophers in (0, away):
            return away
    return 0


def _by_supposing(clues: list[Clue], gophers: int, work: budget.Budget) -> int:
    # Cells go by their bit's place, since a long integer is slow to hash.
    touching: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in _each(clue[0]):
            touching.setdefault(cell.bit_length(), []).append(clue)
    settled = 0
    for place in touching:
        cell = 1 << place - 1
        if _breaks_a_number(touching, cell, cell & ~gophers, work):
            settled |= cell
    return settled


def _breaks_a_number(
    touching: dict[int, list[Clue]], supposed: int, gophers: int, work: budget.Budget
) -> bool:
    """Follows the supposition that, of the cells `supposed`, just `gophers` are gophers."""
    waiting, forced = list(touching[supposed.bit_length()]), 0
    for cells, lacks in waiting:
        work.spend(1)
        open_cells = cells & ~supposed
        need, room = lacks - (cells & gophers).bit_count(), open_cells.bit_count()
        if not 0 <= need <= room:
            return True
        if room and need in (0, room) and forced < _LONGEST_CHAIN:
            forced += 1
            supposed |= open_cells
            gophers |= open_cells if need else 0
            waiting += (clue for cell in _each(open_cells) for clue in touching[cell.bit_length()])
    return False


def _each(cells: int) -> Iterator[int]:
    while cells:
        yield (lowest := cells & -cells)
        cells ^= lowest
