"""What the solver is told, how much it may work, and the two ways in which it gives up.

Cells are plain integers, so the solver knows nothing of grids or games.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

STEPS = 2_000_000
"""The usual budget: under a second of work."""


class Clue(NamedTuple):
    """These unknown cells hold exactly this many hazards."""

    cells: frozenset[int]
    hazards: int
    source: int
    """The cell that shows the number."""


def apart(clues: Sequence[Clue]) -> Iterator[list[Clue]]:
    """Clues with no cell in common: first a choice rich in hazards, then one rich in safe cells."""
    for order in (
        sorted(clues, key=lambda clue: (-clue.hazards, len(clue.cells))),
        sorted(clues, key=lambda clue: (clue.hazards - len(clue.cells), clue.hazards)),
    ):
        chosen: list[Clue] = []
        covered: set[int] = set()
        for clue in order:
            if covered.isdisjoint(clue.cells):
                chosen.append(clue)
                covered |= clue.cells
        yield chosen


class Contradiction(Exception):
    """No layout fits. `clues` cannot all be true; with none, the total is at fault."""

    def __init__(self, clues: tuple[Clue, ...] = (), totals: tuple[int, int] = (0, 0)) -> None:
        super().__init__(clues, totals)
        self.clues = clues
        self.totals = totals
        """When the total is at fault, the fewest and the most hazards that the clues allow."""


class TooHard(Exception):
    """The budget ran out before the exact answer was found."""


class Budget:
    """Work still allowed. It is counted in steps, so every machine gives the same answers."""

    def __init__(self, steps: int = STEPS) -> None:
        self.steps = steps
        self.paid_for: dict[Hashable, Any] = {}
        """Results that later calls on this budget get for nothing."""

    def spend(self, steps: int) -> None:
        """Call it before the work. Steps that are refused stay in the budget."""
        if steps > self.steps:
            raise TooHard
        self.steps -= steps

    def spend_on_products(self, count: int, bits: int, other_bits: int) -> None:
        """For multiplying long integers, and for keeping the results."""
        self.spend(count + count * (bits * other_bits // 400_000 + (bits + other_bits) // 400))
