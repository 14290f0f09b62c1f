"""A view as the solver sees it, and its odds. A flag is just another unexplored cell."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from webapp.coach.errors import within_budget
from webapp.coach.gopher.impossible_maps import impossible_map
from webapp.coach.gopher.masks import Masks
from webapp.coach.protocol import Odds
from webapp.engine.gopher import GopherView
from webapp.engine.gopher.rules import COVERED, FLAG
from webapp.engine.grid import around, index_of
from webapp.engine.protocol import Move
from webapp.solver.clues import Budget, Clue, Contradiction
from webapp.solver.notes import Notes
from webapp.solver.odds import CLUE_STEPS, Chances, exact_odds

NUMBERS = {str(number): number for number in range(9)}
_SWEEPS = 12
"""Enough for nearly any game. The solver follows a longer chain more cheaply."""


class Position(NamedTuple):
    clues: list[Clue]
    unknown: frozenset[int]
    gophers: int

    def chances(self, budget: Budget | None = None) -> Chances:
        return exact_odds(self.clues, self.unknown, self.gophers, budget)

    def given(self, *clues: Clue) -> "Position":
        return self._replace(clues=[*self.clues, *clues])

    def layouts_without(self, cells: Sequence[int], budget: Budget) -> int:
        """How many layouts leave all these cells empty."""
        try:
            return self.given(Clue(frozenset(cells), 0, cells[0])).chances(budget).weight
        except Contradiction:
            return 0

    def without(self, notes: Notes) -> "Position":
        """What is still open, beyond what the notes have settled."""
        unknown = self.unknown - notes.safe - notes.hazards
        return Position(notes.open_clues(), unknown, self.gophers - len(notes.hazards))


@lru_cache(maxsize=4)
def neighbours(width: int, height: int) -> Sequence[tuple[int, ...]]:
    return [tuple(around(index, width, height)) for index in range(width * height)]


def flags(view: GopherView) -> set[int]:
    return {index for index, shown in enumerate(view.cells) if shown == FLAG}


def dug_by(view: GopherView, move: Move) -> list[int]:
    """The cells that a dig or a chord opens, before any 0 spreads."""
    assert move.cell is not None
    index = index_of(move.cell, view.width)
    if move.verb == "dig":
        return [index]
    touching = neighbours(view.width, view.height)[index]
    return [other for other in touching if view.cells[other] == COVERED]


def whole_position(view: GopherView) -> Position:
    """Every number that still touches an unexplored cell."""
    masks = Masks(view)
    unknown = frozenset(masks.cells(masks.unexplored))
    numbers = masks.cells(masks.beside(masks.unexplored, masks.explored))
    return Position(_clues(view, numbers, unknown), unknown, view.gophers)


def plain_gophers(view: GopherView) -> int:
    """How many lie beside a number that touches only just enough unexplored cells."""
    masks = Masks(view)
    return masks.beside(masks.matching(masks.unexplored), masks.unexplored).bit_count()


def relevant_position(view: GopherView) -> Position:
    """All that a proof could use. Plain gophers far from any open question are left out."""
    masks = Masks(view)
    crowded = masks.matching(masks.unexplored)
    plain = masks.beside(crowded, masks.unexplored)
    live = masks.beside(masks.unexplored & ~plain, masks.explored)
    numbers = live | masks.beside(masks.beside(live, plain), crowded)
    buried = plain & ~masks.beside(numbers, plain)
    unknown = frozenset(masks.cells(masks.unexplored & ~buried))
    clues = _clues(view, masks.cells(numbers), unknown)
    return Position(clues, unknown, view.gophers - buried.bit_count())


def chances_of(view: GopherView, budget: Budget) -> Chances:
    """Raises TooHard, or a Contradiction that speaks only of what single numbers left open."""
    masks = Masks(view)
    gophers, undecided = 0, masks.unexplored
    for _ in range(_SWEEPS):
        safe = masks.beside(masks.matching(gophers), undecided)
        undecided ^= safe
        found = masks.beside(masks.matching(gophers | undecided), undecided)
        gophers, undecided = gophers | found, undecided ^ found
        if not safe | found:
            break
    done = masks.matching(gophers) & masks.matching(gophers | undecided)
    hazards, unknown = frozenset(masks.cells(gophers)), frozenset(masks.cells(undecided))
    clues = _clues(view, masks.cells(masks.explored ^ done), unknown, hazards)
    chances = exact_odds(clues, unknown, view.gophers - len(hazards), budget)
    chances.note(hazards, 1, 1)
    chances.note(list(masks.cells(masks.unexplored ^ gophers ^ undecided)), 0, 1)
    return chances


def odds(view: GopherView) -> Odds:
    """Raises ImpossibleMap or PastBudget."""
    count = len(view.cells)
    risks = dict.fromkeys(range(count), 0.0) if view.first_dig_is_safe else _risks(view)
    cells = list(map(risks.get, range(count)))
    return [cells[start : start + view.width] for start in range(0, count, view.width)]


def _risks(view: GopherView) -> dict[int, float]:
    budget = Budget()
    with within_budget():
        with suppress(Contradiction):
            return chances_of(view, budget).risks
        # Only the numbers as they stand on the map can show what is wrong with it.
        masks = Masks(view)
        unknown = frozenset(masks.cells(masks.unexplored))
        clues = _clues(view, masks.cells(masks.explored), unknown)
        budget.steps += CLUE_STEPS * len(clues)
        try:
            return exact_odds(clues, unknown, view.gophers, budget).risks
        except Contradiction as error:
            raise impossible_map(view, error) from None


def _clues(
    view: GopherView,
    numbers: Iterable[int],
    unknown: frozenset[int],
    gophers: frozenset[int] = frozenset(),
) -> list[Clue]:
    cells, touching = view.cells, neighbours(view.width, view.height)
    return [
        Clue(
            unknown.intersection(touching[index]),
            NUMBERS[cells[index]] - len(gophers.intersection(touching[index])),
            index,
        )
        for index in numbers
    ]
