"""What a text map says, as the solver's clues."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from webapp.course.puzzles.puzzle import NEAR, UNEXPLORED
from webapp.engine import gopher
from webapp.engine.escape.boards import UNSAFE
from webapp.engine.gopher.rules import COVERED
from webapp.engine.grid import all_beside, around
from webapp.solver.clues import Clue
from webapp.solver.odds import Chances, density_odds, exact_odds

Cells = frozenset[int]


class Position(NamedTuple):
    game: str
    width: int
    height: int
    clues: Sequence[Clue]
    unknown: Cells
    total: int | None
    """The hazards among the `unknown` cells, if that is given."""
    shown: str
    """The text map as one string."""

    def chances(self, *also: Clue) -> Chances:
        """With no total, only what is certain means anything. Raises Contradiction."""
        clues = [*self.clues, *also]
        if self.total is None:
            return density_odds(clues, self.unknown, Fraction(1, 2))
        return exact_odds(clues, self.unknown, self.total)


def read_position(game: str, rows: Sequence[str], total: int | None) -> Position:
    """`rows` has no flags, and no digit over an unsafe zone. `total` is for the whole board."""
    width, height, cells = len(rows[0]), len(rows), "".join(rows)
    near = neighbours(game, width, height)
    hidden = COVERED if game == gopher.NAME else NEAR + UNEXPLORED
    unknown = frozenset([index for index, symbol in enumerate(cells) if symbol in hidden])
    stepped_on = {index for index, symbol in enumerate(cells) if symbol == UNSAFE}
    clues = []
    for index, symbol in enumerate(cells):
        if symbol.isdigit() and (touched := near[index] & unknown):
            hazards = int(symbol)
            if game != gopher.NAME:
                hazards = len(near[index] - stepped_on) - hazards
            clues.append(Clue(touched, hazards, index))
    left = None if total is None else total - len(stepped_on)
    return Position(game, width, height, clues, unknown, left, cells)


@lru_cache(maxsize=32)
def neighbours(game: str, width: int, height: int) -> Sequence[Cells]:
    if game == gopher.NAME:
        return [frozenset(around(index, width, height)) for index in range(width * height)]
    return list(map(frozenset, all_beside(width, height)))


def across_the_edge(zone: int, width: int, height: int) -> Cells:
    """The neighbours that an Escape zone has only because the board wraps."""
    return frozenset(all_beside(width, height)[zone]).difference(around(zone, width, height))
