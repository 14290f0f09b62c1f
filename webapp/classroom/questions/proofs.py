"""Which cells a question asks about, and the proof of its answer. It runs in a solver process."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from webapp.classroom.questions.models import Position, position_in
from webapp.coach.errors import within_budget
from webapp.coach.escape import proof_wording as escape_wording
from webapp.coach.escape.knowledge import knowledge_of
from webapp.coach.gopher import reasons as gopher_wording
from webapp.coach.gopher.position import chances_of, whole_position
from webapp.coach.protocol import Judgement, Verdict
from webapp.course.puzzles import Marked, Puzzle, mark
from webapp.engine import escape, gopher
from webapp.engine.grid import Cell, cell_at, index_of
from webapp.engine.protocol import View
from webapp.errors import Refusal
from webapp.sentences import Listed, Text, compared, msg, paragraph, plural
from webapp.solver.clues import Budget, Clue, TooHard
from webapp.solver.deduce import Deduction, Proof, deduce

MOST_ASKED = 4
REACH = 9
"""From the risked cell, in columns and in rows, so that a projector shows all that is asked."""
_MOST_TRIED = 12
_SHORT_PROOF = 3
"""In deductions."""
_CLEARLY_RISKIER = 0.01


class Prover(NamedTuple):
    """A game's coach, asked about any one cell by its index. The course proves only puzzles."""

    risks: Mapping[int, float]
    """Of every unexplored cell."""
    clues: Sequence[Clue]
    unknown: frozenset[int]
    total: int | None
    words: Callable[[Sequence[Deduction]], Text]

    def steps(self, cell: int, budget: Budget) -> Sequence[Deduction]:
        """Its proof, or none if it cannot be told. Raises TooHard."""
        if 0 < self.risks[cell] < 1:
            return ()
        hazard = self.risks[cell] == 1
        proof = deduce(
            self.clues, self.unknown, self.total, wanted=[cell], hazard=hazard, budget=budget
        )
        return proof.steps if proof else ()


def pose(view: View, slip: Judgement) -> Position:
    """A question about the cells around a debrief's mistake. Raises PastBudget."""
    position = position_in(view)
    puzzle = position.puzzle
    with within_budget():
        prover = _PROVERS[puzzle.game](position.view())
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


def solve_puzzle(puzzle: Puzzle) -> Marked:
    """The right answer and its proof, in the lesson's own words."""
    right = mark(puzzle, (), ())
    return mark(puzzle, right.safe, right.hazard)


def solve_position(position: Position) -> Marked:
    """The same for a real game's position, in the coach's words. Raises PastBudget."""
    puzzle, view = position.puzzle, position.view()
    with within_budget():
        prover = _PROVERS[puzzle.game](view)
        risks = {cell: prover.risks[index_of(cell, view.width)] for cell in puzzle.ask}
        if puzzle.question == "safest":
            return _safest(risks)
        return _proved(prover, risks, view.width)


def _safest(risks: dict[Cell, float]) -> Marked:
    best, shown = min(risks, key=risks.__getitem__), compared(risks.values())
    reason = paragraph(
        msg("Count every layout that fits the board, and see how many go wrong at each letter."),
        *(msg("The risk at {cell} is {risk}.", cell=c, risk=shown[risks[c]]) for c in risks),
        msg("No other choice has so little risk: {cell} is the safest.", cell=best),
    )
    return Marked(True, (best,), (), reason, None, {})


def _proved(prover: Prover, risks: dict[Cell, float], width: int) -> Marked:
    told: list[Text] = []
    settled: dict[Cell, tuple[Text, bool]] = {}
    for steps in _arguments(prover, [index_of(cell, width) for cell in risks]):
        told.append(words := paragraph(prover.words(steps)))
        for index in sorted(steps[-1].cells):
            settled.setdefault(cell_at(index, width), (words.sentences[-1], steps[-1].hazard))
    if untold := tuple(cell for cell in risks if 0 < risks[cell] < 1):
        told.append(
            plural(
                "You cannot tell about {cells}: "
                "it is safe in some layouts that fit the board, and not in others.",
                "You cannot tell about {cells}: "
                "each is safe in some layouts that fit the board, and not in others.",
                len(untold),
                cells=Listed(untold),
            )
        )
    safe, hazard = (tuple(cell for cell in risks if risks[cell] == sure) for sure in (0, 1))
    return Marked(True, safe, hazard, paragraph(*told), None, settled)


def _arguments(prover: Prover, cells: list[int]) -> Iterator[Sequence[Deduction]]:
    """The steps that prove the cells, in groups to be worded together. Nothing is proved twice."""
    proofs = {cell: prover.steps(cell, Budget()) for cell in cells}
    proved: set[int] = set()
    for cell in sorted(cells, key=lambda cell: len(proofs[cell])):
        if cell in proved:
            continue
        steps = [step for step in proofs[cell] if not step.cells <= proved]
        if any(step.uses_total for step in steps):
            # A count can rest on hundreds of steps, which the coach sums up, and settle as many.
            asked = steps[-1].cells.intersection(cells)
            last = replace(steps[-1], cells=asked) if steps[-1].uses_total else steps[-1]
            yield [*steps[:-1], last]
            proved |= last.cells
        else:
            yield from ([step] for step in steps)
            proved.update(*(step.cells for step in steps))


def _gopher_prover(view: gopher.GopherView) -> Prover:
    position = whole_position(view)
    return Prover(
        chances_of(view, Budget()).risks,
        *position,
        words=lambda steps: gopher_wording.reason_for(view, position, steps).text,
    )


def _escape_prover(view: escape.EscapeView) -> Prover:
    known = knowledge_of(view, Budget())

    def words(steps: Sequence[Deduction]) -> Text:
        return escape_wording.reason_for(known, Proof(min(steps[-1].cells), tuple(steps))).text

    risks = {zone: risk for zone, risk in enumerate(known.risks) if known.is_new(zone)}
    return Prover(risks, known.clues, frozenset(known.unknown), known.total, words)


_PROVERS: Mapping[str, Callable[[Any], Prover]] = {
    gopher.NAME: _gopher_prover,
    escape.NAME: _escape_prover,
}
"""Each takes a view, and raises TooHard."""
