"""Which cells a question about a debrief's mistake asks about. It runs in a solver process."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from webapp.classroom.questions.models import Posed, posed_from
from webapp.coach.errors import within_budget
from webapp.coach.proofs.position import Position
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Idea
from webapp.coach.protocol import Judgement, Verdict
from webapp.course.puzzles.puzzle import position_of
from webapp.engine.grid import Cell, cell_at, index_of
from webapp.engine.protocol import View
from webapp.errors import Refusal
from webapp.sentences import msg
from webapp.solver.clues import TooHard

MOST_ASKED = 4
REACH = 9
"""From the risked cell, in columns and in rows, so that a projector shows all that is asked."""
_MOST_TRIED = 12
_SHORT_PROOF = 3
"""In steps."""
_CLEARLY_RISKIER = 0.01


Risks = Mapping[int, float]
"""Of every unexplored cell that may be asked about."""


def pose(view: View, slip: Judgement, level: Idea = Idea.CASES_WITH_TOTAL) -> Posed:
    """A question about the cells around a debrief's mistake. Raises PastBudget.

    It leaves out any cell whose proof needs an idea after `level`.
    """
    posed = posed_from(view)
    puzzle, position = posed.puzzle, position_of(posed.puzzle, posed.view())
    with within_budget():
        risks = {
            at: risk for at, risk in position.chances().risks.items() if at not in position.bombed
        }
        if level < Idea.CASES:
            within = Prover(position).exhaust(level).settled
            risks = {at: risk for at, risk in risks.items() if 0 < risk < 1 or at in within}
    near = _within_reach(position, risks, slip.target)
    if not near:
        raise Refusal(msg("This position has no unexplored cell to ask about. Choose another."))
    risked = index_of(slip.target, view.width)
    better = index_of(slip.better_target or slip.target, view.width)
    # Without a total, a risk is only an assumption.
    had_to_guess = slip.verdict is Verdict.FORCED and puzzle.total is not None
    if had_to_guess and (cells := _to_compare(risks, near, risked, better)):
        puzzle = replace(puzzle, question="safest")
    else:
        cells = _to_prove(position, risks, near, risked, better)
    ask = tuple(cell_at(cell, view.width) for cell in sorted(cells))
    return replace(posed, puzzle=replace(puzzle, ask=ask))


def _within_reach(position: Position, risks: Risks, centre: Cell) -> list[int]:
    """Unexplored cells, the nearest first. Those that touch no number come last."""

    def apart(index: int) -> tuple[int, int]:
        x, y = cell_at(index, position.width)
        return abs(x - centre.x), abs(y - centre.y)

    touched = {cell for clue in position.clues for cell in clue.cells}
    near = (cell for cell in risks if max(apart(cell)) <= REACH)
    return sorted(near, key=lambda cell: (cell not in touched, sum(apart(cell)), cell))


def _to_compare(risks: Risks, near: list[int], risked: int, better: int) -> list[int]:
    """A safer guess, the one that was made, and others. Empty if no guess is clearly safer."""
    best = better if better in near else min(near, key=risks.__getitem__)
    riskier = [cell for cell in near if risks[cell] >= risks[best] + _CLEARLY_RISKIER]
    if not risks[best] or risked not in riskier:
        return []
    guesses = (cell for cell in riskier if risks[cell] < 1)
    return list(dict.fromkeys([best, risked, *guesses]))[:MOST_ASKED]


def _to_prove(
    position: Position, risks: Risks, near: list[int], risked: int, better: int
) -> list[int]:
    """The cell that was risked, a safe one that was missed, and others that are quick to tell."""
    quick = []
    with suppress(TooHard):
        known = Prover(position)
        for cell in near[:_MOST_TRIED]:
            proof = None if 0 < risks[cell] < 1 else known.prove([cell], hazard=risks[cell] == 1)
            if proof is None or len(proof.steps) <= _SHORT_PROOF:
                quick.append(cell)
    safe = [cell for cell in (better, *quick, *near) if cell in near and not risks[cell]]
    chosen = [cell for cell in (risked, *safe[:1], *quick) if cell in near]
    return list(dict.fromkeys(chosen or near[:1]))[:MOST_ASKED]
