"""Makes a question of a debrief's position, about the cells around its mistake. It solves."""

from contextlib import suppress
from dataclasses import replace

from webapp.classroom.asking.position import Position, position_in
from webapp.classroom.asking.provers import PROVERS, Prover
from webapp.coach.errors import within_budget
from webapp.coach.protocol import Judgement, Verdict
from webapp.engine.grid import Cell, cell_at, index_of
from webapp.engine.protocol import View
from webapp.errors import Refusal
from webapp.sentences import msg
from webapp.solver.clues import Budget, TooHard

MOST_ASKED = 4
REACH = 9
"""From the risked cell, in columns and in rows, so that a projector shows all that is asked."""
_MOST_TRIED = 12
_SHORT_PROOF = 3
"""In deductions."""
_CLEARLY_RISKIER = 0.01


def pose(view: View, slip: Judgement) -> Position:
    """Raises PastBudget."""
    position = position_in(view)
    puzzle = position.puzzle
    with within_budget():
        prover = PROVERS[puzzle.game](position.view())
    near = _within_reach(prover, slip.target, view.width)
    if not near:
        raise Refusal(msg("This position has no unexplored cell to ask about. Choose another."))
    risked = index_of(slip.target, view.width)
    better = index_of(slip.better_target or slip.target, view.width)
    # Without a total, a risk is only an assumption.
    had_to_guess = slip.verdict is Verdict.FORCED and puzzle.total is not None
    if had_to_guess and (cells := _to_compare(prover, near, risked, better)):
        puzzle = replace(puzzle, question="safest")
    else:
        cells = _to_prove(prover, near, risked, better)
    ask = tuple(cell_at(cell, view.width) for cell in sorted(cells))
    return replace(position, puzzle=replace(puzzle, ask=ask))


def _within_reach(prover: Prover, centre: Cell, width: int) -> list[int]:
    """Unexplored cells, the nearest first. Those that touch no number come last."""

    def apart(index: int) -> tuple[int, int]:
        x, y = cell_at(index, width)
        return abs(x - centre.x), abs(y - centre.y)

    touched = {cell for clue in prover.clues for cell in clue.cells}
    near = (cell for cell in prover.risks if max(apart(cell)) <= REACH)
    return sorted(near, key=lambda cell: (cell not in touched, sum(apart(cell)), cell))


def _to_compare(prover: Prover, near: list[int], risked: int, better: int) -> list[int]:
    """A safer guess, the one that was made, and others. Empty if no guess is clearly safer."""
    risks = prover.risks
    best = better if better in near else min(near, key=risks.__getitem__)
    riskier = [cell for cell in near if risks[cell] >= risks[best] + _CLEARLY_RISKIER]
    if not risks[best] or risked not in riskier:
        return []
    guesses = (cell for cell in riskier if risks[cell] < 1)
    return list(dict.fromkeys([best, risked, *guesses]))[:MOST_ASKED]


def _to_prove(prover: Prover, near: list[int], risked: int, better: int) -> list[int]:
    """The cell that was risked, a safe one that was missed, and others that are quick to tell."""
    quick, budget = [], Budget()
    with suppress(TooHard):
        for cell in near[:_MOST_TRIED]:
            if len(prover.steps(cell, budget)) <= _SHORT_PROOF:
                quick.append(cell)
    safe = [cell for cell in (better, *quick, *near) if cell in near and not prover.risks[cell]]
    chosen = [cell for cell in (risked, *safe[:1], *quick) if cell in near]
    return list(dict.fromkeys(chosen or near[:1]))[:MOST_ASKED]
