"""Chooses among the safest guesses by looking ahead, at each number that a cell could show."""

from contextlib import suppress

from webapp.coach.gopher.position import neighbours
from webapp.coach.proofs.position import Position
from webapp.engine.gopher import GopherView
from webapp.solver.clues import Budget, Clue, Contradiction, TooHard
from webapp.solver.notes import Notes
from webapp.solver.odds import Chances

CANDIDATES = 10
LOOK_AHEAD_STEPS = 300_000
CERTAINTY_WORTH = 1.1
"""A certain next move beats the safest guess, as it also tends to lead to more."""


def best_guess(view: GopherView, position: Position, chances: Chances, budget: Budget) -> int:
    """Always a cell of the lowest risk. Short of budget, the best of those tried so far."""
    notes = Notes(position.clues)
    notes.mark(chances.hazards, hazard=True)
    position = position.beyond(notes)
    touching, lowest = neighbours(view.width, view.height), min(chances.risks.values())
    tied = [cell for cell in position.unknown if chances.risks[cell] == lowest]
    unknown_around = {cell: position.unknown.intersection(touching[cell]) for cell in tied}
    candidates = _one_of_each_kind(unknown_around, notes)[:CANDIDATES]
    prospects = dict.fromkeys(candidates, 0.0)
    if len(candidates) > 1:
        budget.steps = min(budget.steps, LOOK_AHEAD_STEPS)
        with suppress(TooHard):
            for cell in candidates:
                prospects[cell] = _prospects(
                    position, cell, unknown_around[cell], chances.weight, budget
                )
    return max(candidates, key=prospects.__getitem__)


def _one_of_each_kind(unknown_around: dict[int, frozenset[int]], notes: Notes) -> list[int]:
    """One cell of each kind. Those with few unknown neighbours, the likeliest zeros, come first."""
    kinds: dict[tuple[int, int | None, frozenset[int]], int] = {}
    for cell in sorted(unknown_around, key=lambda cell: (len(unknown_around[cell]), cell)):
        beside_clues = frozenset(other for other in unknown_around[cell] if other in notes.touching)
        own = cell if cell in notes.touching else None
        kinds.setdefault((len(unknown_around[cell]), own, beside_clues), cell)
    return list(kinds.values())


def _prospects(
    position: Position, cell: int, around: frozenset[int], layouts: int, budget: Budget
) -> float:
    """About the chance of surviving this dig and the next. `around` is what its number counts."""
    score, safe = 0.0, Clue(frozenset([cell]), 0, cell)
    for number in range(len(around) + 1):
        with suppress(Contradiction):
            after = position.chances(safe, Clue(around, number, cell), budget=budget)
            del after.risks[cell]
            risk = min(after.risks.values(), default=1)
            # With only gophers left, the dig has won the game.
            score += after.weight / layouts * (CERTAINTY_WORTH if risk in (0, 1) else 1 - risk)
    return score
