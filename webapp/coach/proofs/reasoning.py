"""What has been worked out on a position, and the steps that each cell rests on."""

from collections.abc import Collection, Iterable, Iterator

from webapp.coach.proofs.position import Cells, Position
from webapp.coach.proofs.steps import Number, Step, needed
from webapp.solver.clues import Budget, Clue
from webapp.solver.notes import Notes
from webapp.solver.odds import CLUE_STEPS

_NOT_ON_THE_BOARD = -1


class Reasoning:
    def __init__(self, position: Position, budget: Budget | None = None) -> None:
        self.position, self.budget = position, budget or Budget()
        self.budget.spend(2 * CLUE_STEPS * len(position.clues) + len(position.unknown) // 4)
        self.notes = Notes(position.clues)
        self.hazards, self.safe = self.notes.hazards, self.notes.safe
        self.steps: list[Step] = []
        self._rests_on: dict[int, int] = {}
        """For each settled cell, a bit for the place in `steps` of each step of its proof."""

    @property
    def settled(self) -> Cells:
        return frozenset(self._rests_on)

    def number(self, place: int) -> Number:
        clue, notes = self.notes.clues[place], self.notes
        open_cells = frozenset(notes.open_cells[place])
        return Number(clue, open_cells, clue.cells & self.hazards, notes.needs[place])

    def numbers(self) -> list[Number]:
        """Those with an open cell. Of two with the same ones, that with less to subtract."""
        places = self.notes.open_places()
        self.budget.spend(8 * len(places) + len(self.notes.clues) // 16)
        most_first = sorted(map(self.number, places), key=lambda number: -len(number.found))
        return sorted({one.open: one for one in most_first}.values(), key=lambda one: one.source)

    def counter(self) -> Number | None:
        unknown, total = self.position.unknown, self.position.total
        if total is None:
            return None
        self.budget.spend(len(unknown) // 4)
        clue, found = Clue(unknown, total, _NOT_ON_THE_BOARD), frozenset(self.hazards)
        return Number(clue, unknown.difference(self._rests_on), found, total - len(found))

    def take(self, steps: Iterable[Step]) -> None:
        """Where several steps prove a cell, it keeps the one with the shortest proof."""
        rests_on, touched = self._rests_on, set[int]()
        for step in sorted(steps, key=self._cost):
            new = step.cells.difference(rests_on)
            # Numbers that have changed since they were compared may now need a simpler idea.
            overtaken = len(step.numbers) > 1 and any(one.open & touched for one in step.numbers)
            if new and not overtaken:
                proof = self._bits(step.uses) | 1 << len(self.steps)
                rests_on.update(dict.fromkeys(new, proof))
                touched |= new
                self.steps.append(step)
                self.notes.mark(step.hazards & new, hazard=True)
                self.notes.mark(step.safe & new, hazard=False)

    def step_of(self, cell: int) -> Step:
        """The one that settled it."""
        return self.steps[self._rests_on[cell].bit_length() - 1]

    def length(self, cells: Iterable[int]) -> int:
        """Of their proof, in steps."""
        return self._bits(cells).bit_count()

    def steps_to(self, cells: Collection[int]) -> list[Step]:
        """The steps that settle these cells, in order."""
        return needed([self.steps[place] for place in _places(self._bits(cells))], cells)

    def _cost(self, step: Step) -> tuple[int, int, bool]:
        return self.length(step.uses) + len(step.numbers), -len(step.hazards), not step.safe

    def _bits(self, cells: Iterable[int]) -> int:
        bits = 0
        for cell in cells:
            bits |= self._rests_on[cell]
        return bits


def _places(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits).bit_length() - 1
        bits ^= lowest
