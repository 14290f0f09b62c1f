"""Pencil notes: the cells settled so far, and what each clue still needs."""

from collections import deque
from collections.abc import Iterable

from webapp.solver.clues import Clue, Contradiction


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

    def settle(self) -> "Notes":
        """Settles all that single numbers can."""
        while self._ready:
            place = self._ready.popleft()
            cells, need = self.open_cells[place], self.needs[place]
            if not 0 <= need <= len(cells):
                raise Contradiction((self.clues[place],))
            if cells:
                self.mark(tuple(cells), need > 0)
        return self

    def decided(self) -> list[int]:
        """The places of the clues that need all their open cells, or none."""
        places = [place for place in dict.fromkeys(self._ready) if self.open_cells[place]]
        self._ready = deque(places)
        return places

    def open_places(self) -> list[int]:
        return [place for place, cells in enumerate(self.open_cells) if cells]

    def open_clues(self, places: Iterable[int] | None = None) -> list[Clue]:
        """What is left of these clues: by default, of all that have an open cell."""
        return [
            Clue(frozenset(self.open_cells[place]), self.needs[place], self.clues[place].source)
            for place in (self.open_places() if places is None else places)
        ]
