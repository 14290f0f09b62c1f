"""A view as the solver sees it, and its odds. A flag is just another unexplored cell."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from webapp.coach.errors import within_budget
from webapp.coach.gopher.impossible_maps import impossible_map
from webapp.coach.gopher.masks import Masks
from webapp.coach.proofs import position as positions
from webapp.coach.proofs.position import NONE, Cells, Position
from webapp.coach.protocol import Odds
from webapp.engine.gopher import NAME, GopherView
from webapp.engine.gopher.rules import COVERED, FLAG
from webapp.engine.grid import index_of
from webapp.engine.protocol import Move
from webapp.solver.clues import Budget, Clue, Contradiction
from webapp.solver.notes import Notes
from webapp.solver.odds import CLUE_STEPS, Chances, exact_odds

NUMBERS = {str(number): number for number in range(9)}
_SWEEPS = 12
"""Enough for nearly any game. The solver follows a longer chain more cheaply."""


def neighbours(width: int, height: int) -> Sequence[Cells]:
    return positions.neighbours(NAME, width, height)


def flags(view: GopherView) -> Cells:
    return frozenset(index for index, shown in enumerate(view.cells) if shown == FLAG)


def dug_by(view: GopherView, move: Move) -> list[int]:
    """The cells that a dig or a chord opens, before any 0 spreads."""
    assert move.cell is not None
    index = index_of(move.cell, view.width)
    if move.verb == "dig":
        return [index]
    touching = neighbours(view.width, view.height)[index]
    return [other for other in sorted(touching) if view.cells[other] == COVERED]


def position_of(view: GopherView) -> Position:
    """Every number that still touches an unexplored cell."""
    masks = Masks(view)
    unknown = frozenset(masks.cells(masks.unexplored))
    clues = _clues(view, masks.cells(masks.beside(masks.unexplored, masks.explored)), unknown)
    return Position(NAME, view.width, view.height, view.cells, clues, unknown, view.gophers)


def open_position(view: GopherView, notes: Notes) -> Position:
    """What is left to settle, beyond notes that have taken in every number of the view."""
    everywhere = frozenset(range(len(view.cells)))
    blank = Position(NAME, view.width, view.height, view.cells, [], everywhere, view.gophers)
    return blank.beyond(notes)


def plainly_safe(view: GopherView) -> Iterable[int]:
    """The cells that the first two lessons prove safe, found far faster than the prover would."""
    masks = Masks(view)
    found = masks.beside(masks.matching(masks.unexplored), masks.unexplored)
    others = masks.unexplored ^ found
    if found.bit_count() == view.gophers:
        return masks.cells(others)
    return masks.cells(masks.beside(masks.matching(found), others))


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
    unknown: Cells,
    gophers: Cells = NONE,
) -> list[Clue]:
    cells, touching = view.cells, neighbours(view.width, view.height)
    return [
        Clue(
            touching[index] & unknown,
            NUMBERS[cells[index]] - len(touching[index] & gophers),
            index,
        )
        for index in numbers
    ]
