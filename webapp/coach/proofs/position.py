"""What a game's view or a puzzle says, as the solver's clues. Cells are indexes."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from webapp.engine import gopher
from webapp.engine.grid import all_beside, around
from webapp.solver.clues import Budget, Clue
from webapp.solver.notes import Notes
from webapp.solver.odds import Chances, density_odds, exact_odds

Cells = frozenset[int]
NONE: Cells = frozenset()


class Position(NamedTuple):
    game: str
    width: int
    height: int
    shown: str
    """The text map as one string."""
    clues: Sequence[Clue]
    unknown: Cells
    """The cells that may have been dealt a hazard. A flag changes nothing."""
    total: int | None
    """The hazards among the `unknown` cells, if that is given."""
    met: Cells = NONE
    """The unsafe zones that were stepped on. The clues and the total leave them out."""
    bombed: Cells = NONE
    """Unknown zones that a bomb has made safe. No clue counts them, but the total still does."""

    def chances(self, *also: Clue, budget: Budget | None = None) -> Chances:
        """With no total, only what is certain means anything. Raises Contradiction or TooHard."""
        clues = [*self.clues, *also]
        if self.total is None:
            return density_odds(clues, self.unknown, Fraction(1, 2), budget)
        return exact_odds(clues, self.unknown, self.total, budget)

    def beyond(self, notes: Notes) -> "Position":
        """Only what these notes leave open. It is quicker to solve, but not fit to put in words."""
        return self._replace(
            clues=notes.open_clues(),
            unknown=self.unknown - notes.safe - notes.hazards,
            total=None if self.total is None else self.total - len(notes.hazards),
        )


@lru_cache(maxsize=32)
def neighbours(game: str, width: int, height: int) -> Sequence[Cells]:
    if game == gopher.NAME:
        return [frozenset(around(index, width, height)) for index in range(width * height)]
    return list(map(frozenset, all_beside(width, height)))


def across_the_edge(zone: int, width: int, height: int) -> Cells:
    """The neighbours that an Escape zone has only because the board wraps."""
    return frozenset(all_beside(width, height)[zone]).difference(around(zone, width, height))
