"""A whole layout that fits a puzzle, to show that a claim can be false.

It refutes as many of an answer's false claims as one layout can. Naming the safest cell claims no
certainty, so only a wrong pick gets one.
"""

from collections.abc import Mapping

from webapp.coach.proofs.position import Position
from webapp.course.puzzles.puzzle import EMPTY, Puzzle
from webapp.engine import gopher
from webapp.engine.escape.boards import UNSAFE
from webapp.engine.gopher.boards import GOPHER
from webapp.engine.grid import split_rows
from webapp.solver.clues import Clue


def counterexample(
    puzzle: Puzzle, position: Position, wishes: Mapping[int, bool]
) -> tuple[str, ...]:
    """Each wish, for a hazard on a cell or for none, is met if the earlier ones allow it."""
    hazards = _fitting_hazards(position, wishes)
    symbol = GOPHER if puzzle.game == gopher.NAME else UNSAFE
    cells = [
        symbol if index in hazards or shown == UNSAFE else EMPTY
        for index, shown in enumerate("".join(puzzle.rows))
    ]
    return split_rows("".join(cells), position.width)


def _fitting_hazards(position: Position, wishes: Mapping[int, bool]) -> set[int]:
    fixed: list[Clue] = []
    chances = position.chances()
    for cell in [*wishes, *sorted(cell for clue in position.clues for cell in clue.cells)]:
        if cell not in chances.safe and cell not in chances.hazards:
            fixed.append(Clue(frozenset([cell]), int(wishes.get(cell, False)), cell))
            chances = position.chances(*fixed)
    # What is left touches no number. It gets only the hazards that a total needs, spread out.
    free = sorted(position.unknown - chances.safe - chances.hazards)
    spare = 0 if position.total is None else position.total - len(chances.hazards)
    return chances.hazards | {free[place * len(free) // spare] for place in range(spare)}
