"""A question's right answer, and the proof of all of it. It solves, so ask it in the pool."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from webapp.classroom.asking.position import Position
from webapp.classroom.asking.provers import PROVERS, Prover
from webapp.coach.errors import within_budget
from webapp.course.puzzles import Marked, Puzzle, mark
from webapp.engine.grid import Cell, cell_at, index_of
from webapp.sentences import Listed, Text, compared, msg, paragraph, plural
from webapp.solver.clues import Budget
from webapp.solver.deduce import Deduction


def of_a_puzzle(puzzle: Puzzle) -> Marked:
    """In its lesson's own words."""
    right = mark(puzzle, (), ())
    return mark(puzzle, right.safe, right.hazard)


def of_a_game(position: Position) -> Marked:
    """In the coach's words. Raises PastBudget."""
    puzzle, view = position.puzzle, position.view()
    with within_budget():
        prover = PROVERS[puzzle.game](view)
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
