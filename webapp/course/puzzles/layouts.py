"""A whole layout that fits a position, to show that a claim can be false."""

from collections.abc import Mapping

from webapp.course.puzzles.position import Cells, Position
from webapp.solver.clues import Clue


def fitting_layout(position: Position, wishes: Mapping[int, bool]) -> Cells:
    """The hazards among the unknown cells. Each wish, hazard or not, is met if earlier ones allow.

    The other cells are left safe where they can be, so that the picture holds nothing needless.
    """
    fixed: list[Clue] = []
    chances = position.chances()
    numbered = {cell for clue in position.clues for cell in clue.cells}
    for cell in [*wishes, *sorted(numbered)]:
        if cell not in chances.safe and cell not in chances.hazards:
            fixed.append(Clue(frozenset([cell]), int(wishes.get(cell, False)), cell))
            chances = position.chances(*fixed)
    free = sorted(position.unknown - chances.safe - chances.hazards)
    spare = 0 if position.total is None else position.total - len(chances.hazards)
    return frozenset(chances.hazards).union(free[n * len(free) // spare] for n in range(spare))
