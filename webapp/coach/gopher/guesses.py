"""Chooses a guess by looking one move ahead: at each number that the cell could show."""

from contextlib import suppress

from webapp.coach.gopher.position import Position, neighbours
from webapp.engine.gopher import GopherView
from webapp.solver.clues import Budget, Clue, Contradiction, TooHard
from webapp.solver.notes import Notes
from webapp.solver.odds import Chances

CANDIDATES = 10
EXTRA_RISK = 0.05
PROGRESS_BONUS = 0.1
LOOK_AHEAD_STEPS = 150_000


def best_guess(view: GopherView, position: Position, chances: Chances, budget: Budget) -> int:
    """Short of budget, it is the best of the candidates tried so far, the safest first."""
    touching = neighbours(view.width, view.height)
    notes = Notes(position.clues)
    notes.mark(chances.hazards, hazard=True)
    position = position.without(notes)
    hidden = {cell: position.unknown.intersection(touching[cell]) for cell in position.unknown}
    candidates = _candidates(chances, hidden, notes)
    budget.steps = min(budget.steps, LOOK_AHEAD_STEPS)
    best, best_score = candidates[0], 0.0
    with suppress(TooHard):
        for cell in candidates:
            if (1 - chances.risks[cell]) * (1 + PROGRESS_BONUS) <= best_score:
                break
            score = _score(position, cell, hidden[cell], chances.weight, budget)
            if score > best_score:
                best, best_score = cell, score
    return best


def _candidates(chances: Chances, hidden: dict[int, frozenset[int]], notes: Notes) -> list[int]:
    risks = chances.risks
    limit = min(risks.values()) + EXTRA_RISK
    cells = sorted((risks[c], len(hidden[c]), c) for c in hidden if risks[c] <= limit)
    kinds: dict[object, int] = {}
    for _, size, cell in cells:
        near = frozenset(notes.touching.keys() & {cell, *hidden[cell]})
        kinds.setdefault((size, near, cell in near and cell), cell)
    return list(kinds.values())[:CANDIDATES]


def _score(
    position: Position, cell: int, hidden: frozenset[int], layouts: int, budget: Budget
) -> float:
    score = 0.0
    safe = Clue(frozenset([cell]), 0, cell)
    for number in range(len(hidden) + 1):
        with suppress(Contradiction):
            after = position.given(safe, Clue(hidden, number, cell)).chances(budget)
            del after.risks[cell]
            risk = min(after.risks.values(), default=1)
            worth = 1 + PROGRESS_BONUS if risk in (0, 1) else 1 - risk
            score += after.weight / layouts * worth
    return score
