"""What has been worked out on a position, and the steps that each cell rests on."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import NamedTuple, Self

from webapp.course.puzzles.position import Cells, Position
from webapp.solver.clues import Clue

NONE: Cells = frozenset()


class Idea(Enum):
    """The value is the id of the lesson that teaches it."""

    FULL = "full-number"
    SATISFIED = "satisfied-number"
    CHAINING = "chaining"
    ONE_ONE = "one-one"
    ONE_TWO = "one-two"
    ONE_TWO_ONE = "one-two-one"
    SUBTRACTING = "subtracting"
    SUPPOSE = "suppose"
    TOTAL = "total"
    DIGIT = "escape-digit"
    WRAP = "escape-wrap"
    TWO_DIGITS = "escape-two-digits"


class Number(NamedTuple):
    """A clue, at one moment of the reasoning."""

    clue: Clue
    open: Cells
    found: Cells
    """Its proved hazards."""
    lacks: int

    @property
    def source(self) -> int:
        return self.clue.source

    @property
    def cleared(self) -> Cells:
        """Its proved safe cells."""
        return self.clue.cells - self.open - self.found


class Step(NamedTuple):
    """The `numbers`, with the settled cells that it `uses`, prove `hazards` and `safe`."""

    idea: Idea
    numbers: tuple[Number, ...]
    hazards: Cells
    safe: Cells
    uses: Cells
    chain: tuple["Step", ...] = ()
    """What would follow from a supposition. The last of `numbers` is then the one that breaks."""

    @property
    def cells(self) -> Cells:
        return self.hazards | self.safe


class Reasoning:
    def __init__(self, position: Position, numbers: list[Number] | None = None) -> None:
        self.position = position
        self.numbers = numbers or [Number(c, c.cells, NONE, c.hazards) for c in position.clues]
        """Those that still have an open cell."""
        self.hazards = self.safe = NONE
        self.broken: Number | None = None
        """A number that cannot be right, after a false supposition."""
        self.steps: list[Step] = []
        self.rests_on: dict[int, frozenset[int]] = {}
        """For each proved cell, the places in `steps` of its whole proof."""

    @property
    def settled(self) -> Cells:
        return self.hazards | self.safe

    def different_numbers(self) -> list[Number]:
        """Of those with the same open cells, only the one with least to subtract."""
        most_first = sorted(self.numbers, key=lambda number: -len(number.found))
        return list({number.open: number for number in most_first}.values())

    def exhaust(self, rules: Sequence[Callable[[Self], Iterable[Step]]]) -> Self:
        """Again and again, takes every step of the first rule that has any."""
        while not self.broken and any(self._take(list(rule(self))) for rule in rules):
            pass
        return self

    def supposing(self, hazards: Cells, safe: Cells) -> "Reasoning":
        """A fresh line of thought from here. Its proofs take all that is settled for granted."""
        supposed = Reasoning(self.position, self.numbers)
        supposed._settle(hazards, safe)
        return supposed

    def proof(self, cells: Iterable[int]) -> list[Step]:
        """The steps that settle these cells. Each names only the safe cells that matter."""
        wanted = set(cells)
        steps = [self.steps[place] for place in sorted(self._places(wanted))]
        wanted.update(*(step.uses for step in steps))
        return [step._replace(safe=step.safe & wanted) for step in steps]

    def _take(self, steps: list[Step]) -> bool:
        if not steps:
            return False
        # Where several steps prove a cell, it keeps the one with the shortest proof.
        for step in sorted(steps, key=self._cost):
            new = step.cells - self.settled
            if new and not self.broken and not self._overtaken(step):
                places = self._places(step.uses) | {len(self.steps)}
                self.rests_on.update(dict.fromkeys(new, places))
                self.steps.append(step)
                self._settle(step.hazards & new, step.safe & new)
        return True

    def _overtaken(self, step: Step) -> bool:
        """Whether it compares numbers that have changed since, so that less may now do."""
        return len(step.numbers) > 1 and any(number.open & self.settled for number in step.numbers)

    def _cost(self, step: Step) -> tuple[int, int]:
        return len(self._places(step.uses)) + len(step.numbers), -len(step.hazards)

    def _places(self, cells: Iterable[int]) -> frozenset[int]:
        return NONE.union(*[self.rests_on.get(cell, NONE) for cell in cells])

    def _settle(self, hazards: Cells, safe: Cells) -> None:
        self.hazards, self.safe, cells = self.hazards | hazards, self.safe | safe, hazards | safe
        numbers = []
        for number in self.numbers:
            if not cells.isdisjoint(number.open):
                found = number.found | (number.open & hazards)
                lacks = number.clue.hazards - len(found)
                number = Number(number.clue, number.open - cells, found, lacks)
                if not 0 <= lacks <= len(number.open):
                    self.broken = number
            if number.open:
                numbers.append(number)
        self.numbers = numbers
