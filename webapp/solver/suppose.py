"""Shows a supposition to be wrong: this would follow, then that, and then a clue would break."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.solver.clues import STEPS, Budget, Clue, TooHard, apart

_Supposed = dict[int, bool]
"""Whether each cell that the supposition has settled so far would be a hazard."""


class Total(NamedTuple):
    """The hazards still to be found, and how many unsettled cells hold them."""

    hazards: int
    cells: int


@dataclass(frozen=True, slots=True)
class Forced:
    """One clue would make these cells all hazards, or all safe."""

    clue: Clue
    cells: frozenset[int]
    hazard: bool
    rests_on: frozenset[int]


@dataclass(frozen=True, slots=True)
class Broken:
    """A clue would have too many hazards, or else too few cells for them."""

    clue: Clue
    crowded: bool
    rests_on: frozenset[int]


@dataclass(frozen=True, slots=True)
class Clash:
    """The first clue would need more hazards in the shared cells than the second allows."""

    clues: tuple[Clue, Clue]
    rests_on: frozenset[int]


@dataclass(frozen=True, slots=True)
class Miscount:
    """Clues with no cell in common would `need` more hazards than are `left`, or would leave
    more of them than the `room` elsewhere."""

    clues: tuple[Clue, ...]
    need: int
    left: int
    room: int
    rests_on: frozenset[int]


End = Broken | Clash | Miscount


@dataclass(frozen=True, slots=True)
class Refutation:
    """Were the `cells` all hazards (or all safe), the `steps` would follow, and lead to the `end`.

    A step that is itself a refutation settles its cell the other way.
    """

    cells: frozenset[int]
    hazard: bool
    steps: tuple["Forced | Refutation", ...]
    end: End
    rests_on: frozenset[int]

    @property
    def length(self) -> int:
        return 2 + sum(step.length if isinstance(step, Refutation) else 1 for step in self.steps)

    @property
    def clues(self) -> list[Clue]:
        """In the order of their first use."""
        used = [
            clue
            for part in (*self.steps, self.end)
            for clue in ([part.clue] if isinstance(part, Forced | Broken) else part.clues)
        ]
        return list(dict.fromkeys(used))


def chains(clues: Sequence[Clue], budget: Budget) -> Iterator[Refutation]:
    """Every supposition about one cell that leads, one clue at a time, to a broken clue."""
    return _Supposer(clues, budget).chains({})


def refutation(
    clues: Sequence[Clue], cells: frozenset[int], hazard: bool, total: Total | None = None
) -> Refutation | None:
    """Why the cells cannot all be hazards (or all safe). None if that is too tangled to tell."""
    with suppress(TooHard):
        return _Supposer(clues, Budget(STEPS // 4), total, pairs=True).refute(cells, hazard)
    return None


class _Supposer:
    def __init__(
        self, clues: Sequence[Clue], budget: Budget, total: Total | None = None, pairs: bool = False
    ) -> None:
        budget.spend(2 * len(clues))
        self._clues, self._budget, self._total, self._pairs = clues, budget, total, pairs
        self._decided = [clue for clue in clues if clue.hazards in (0, len(clue.cells))]
        self._touching: dict[int, list[Clue]] = {}
        for clue in clues:
            for cell in clue.cells:
                self._touching.setdefault(cell, []).append(clue)

    def refute(self, cells: frozenset[int], hazard: bool) -> Refutation | None:
        """By single clues or, where they stop, by a second supposition inside the first."""
        supposed: _Supposed = {}
        steps: list[Forced | Refutation] = []
        end = self._follow(supposed, cells, hazard, steps)
        while end is None:
            inner = min(self.chains(supposed), key=lambda one: one.length, default=None)
            if inner is None:
                return None
            steps.append(inner)
            end = self._follow(supposed, inner.cells, not inner.hazard, steps)
        return _trimmed(cells, hazard, steps, end)

    def chains(self, given: _Supposed) -> Iterator[Refutation]:
        harmless: set[tuple[int, bool]] = set()
        for cell in sorted(self._touching.keys() - given.keys()):
            for hazard in (True, False):
                if (cell, hazard) in harmless:
                    continue
                self._budget.spend(1 + len(given) // 8)
                cells, supposed = frozenset([cell]), given.copy()
                steps: list[Forced | Refutation] = []
                if end := self._follow(supposed, cells, hazard, steps):
                    yield _trimmed(cells, hazard, steps, end)
                else:
                    # What follows from a harmless supposition leads nowhere new.
                    harmless.update(supposed.items())

    def _follow(
        self,
        supposed: _Supposed,
        cells: frozenset[int],
        hazard: bool,
        steps: list[Forced | Refutation],
    ) -> End | None:
        """Adds the cells to `supposed`, and what follows to both it and `steps`, nearest first."""
        waiting = deque(() if supposed else self._decided)
        while True:
            supposed.update(dict.fromkeys(cells, hazard))
            for clue in self._beside(cells):
                self._budget.spend(3)
                open_cells, need, _ = _rest_of(clue, supposed)
                if not 0 <= need <= len(open_cells):
                    return Broken(clue, need < 0, _those(clue.cells, supposed, hazard=need < 0))
                if need in (0, len(open_cells)):
                    waiting.append(clue)
            if miscount := self._miscount(supposed):
                return miscount
            cells = frozenset()
            while not cells:
                if not waiting:
                    return self._clash(supposed) if self._pairs else None
                clue = waiting.popleft()
                cells, need, _ = _rest_of(clue, supposed)
            hazard = need > 0
            steps.append(Forced(clue, cells, hazard, _those(clue.cells, supposed, not hazard)))

    def _clash(self, supposed: _Supposed) -> Clash | None:
        for clue in dict.fromkeys(self._beside(supposed)):
            for other in dict.fromkeys(self._beside(clue.cells.difference(supposed))):
                self._budget.spend(6)
                for first, second in (clue, other), (other, clue):
                    one, two = _rest_of(first, supposed), _rest_of(second, supposed)
                    if one.hazards - len(one.cells - two.cells) > two.hazards:
                        empty = _those(first.cells - second.cells, supposed, hazard=False)
                        found = _those(second.cells - first.cells, supposed, hazard=True)
                        return Clash((first, second), empty | found)
        return None

    def _beside(self, cells: Iterable[int]) -> Iterator[Clue]:
        return (clue for cell in sorted(cells) for clue in self._touching.get(cell, ()))

    def _miscount(self, supposed: _Supposed) -> Miscount | None:
        if self._total is None:
            return None
        self._budget.spend(6 * len(self._clues))
        whole = {_rest_of(clue, supposed): clue for clue in self._clues}
        left = self._total.hazards - sum(supposed.values())
        for chosen in apart([rest for rest in whole if rest.cells]):
            clues = tuple(whole[rest] for rest in chosen)
            need = sum(rest.hazards for rest in chosen)
            room = self._total.cells - len(supposed) - sum(len(rest.cells) for rest in chosen)
            if need > left:
                near = {cell for clue in clues for cell in clue.cells}
                rests_on = frozenset(cell for cell in supposed if supposed[cell] or cell in near)
                return Miscount(clues, need, left, room, rests_on)
            if need + room < left:
                return Miscount(clues, need, left, room, frozenset(supposed))
        return None


def _rest_of(clue: Clue, supposed: _Supposed) -> Clue:
    cells = clue.cells.difference(supposed)
    return Clue(
        cells, clue.hazards - sum(map(supposed.__getitem__, clue.cells - cells)), clue.source
    )


def _those(cells: Iterable[int], supposed: _Supposed, hazard: bool) -> frozenset[int]:
    return frozenset(cell for cell in cells if supposed.get(cell) == hazard)


def _trimmed(
    cells: frozenset[int], hazard: bool, steps: list[Forced | Refutation], end: End
) -> Refutation:
    """Without the steps, and the safe cells, that the end does not rest on."""
    needed, kept = end.rests_on, []
    for step in reversed(steps):
        if used := step.cells & needed:
            kept.append(step if step.hazard else replace(step, cells=used))
            needed = (needed - used) | step.rests_on
    return Refutation(cells, hazard, tuple(reversed(kept)), end, needed - cells)
