"""Pencil notes: the cells settled so far, why, and what each clue still needs."""

from collections import deque
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from webapp.solver.clues import Clue, Contradiction


class Technique(StrEnum):
    """From the simplest to the hardest."""

    ONE_NUMBER = "one number"
    TWO_NUMBERS = "two overlapping numbers"
    TOTAL_COUNT = "the total count"
    CASES = "trying the cases"

    @property
    def difficulty(self) -> int:
        return list(Technique).index(self) + 1


class Finding(NamedTuple):
    """Cells that one piece of reasoning proves all safe, or all hazards."""

    technique: Technique
    clues: tuple[int, ...]
    """Places in `Notes.clues`."""
    cells: frozenset[int]
    hazard: bool
    uses_total: bool = False


class Notes:
    """Clues can be added at any time. A `Contradiction` names only the clue where it showed."""

    def __init__(self, clues: Iterable[Clue] = ()) -> None:
        self.clues: list[Clue] = []
        self.open_cells: list[set[int]] = []
        self.needs: list[int] = []
        self.touching: dict[int, list[int]] = {}
        """For each unsettled cell beside a clue, the places of its clues."""
        self.safe: set[int] = set()
        self.hazards: set[int] = set()
        self.findings: list[Finding] = []
        self._ready: deque[int] = deque()
        for clue in clues:
            self.add(clue)

    def add(self, clue: Clue) -> None:
        place, cells, need = len(self.clues), set(clue.cells), clue.hazards
        if self.hazards or self.safe:
            need -= len(cells & self.hazards)
            cells = cells - self.hazards - self.safe
        self.clues.append(clue)
        self.open_cells.append(cells)
        self.needs.append(need)
        for cell in cells:
            self.touching.setdefault(cell, []).append(place)
        if not 0 < need < len(cells):
            self._ready.append(place)

    def mark(self, cells: Iterable[int], hazard: bool) -> None:
        """Takes cells as settled, with no reason given."""
        open_cells, needs = self.open_cells, self.needs
        settled = self.hazards if hazard else self.safe
        for cell in cells:
            settled.add(cell)
            for place in self.touching.pop(cell, ()):
                left = open_cells[place]
                left.remove(cell)
                needs[place] = need = needs[place] - hazard
                if not 0 < need < len(left) and (left or need):
                    self._ready.append(place)

    def record(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.mark(finding.cells, finding.hazard)

    def settle(self) -> "Notes":
        """Settles all that single numbers can, and keeps no reasons."""
        for _, cells, hazard in self._decided():
            self.mark(tuple(cells), hazard)
        return self

    def settle_with_reasons(self) -> None:
        for place, cells, hazard in self._decided():
            self.record(Finding(Technique.ONE_NUMBER, (place,), frozenset(cells), hazard))

    def open_places(self) -> list[int]:
        return [place for place, cells in enumerate(self.open_cells) if cells]

    def open_clue(self, place: int) -> Clue:
        """What is left of a clue."""
        return Clue(frozenset(self.open_cells[place]), self.needs[place], self.clues[place].source)

    def open_clues(self) -> list[Clue]:
        return [self.open_clue(place) for place in self.open_places()]

    def _decided(self) -> Iterator[tuple[int, set[int], bool]]:
        """First come, first served, so that each cell gets its shortest chain of reasons."""
        while self._ready:
            place = self._ready.popleft()
            cells, need = self.open_cells[place], self.needs[place]
            if not 0 <= need <= len(cells):
                raise Contradiction((self.clues[place],))
            if cells:
                yield place, cells, need > 0
