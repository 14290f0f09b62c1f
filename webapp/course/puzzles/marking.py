"""Marks an answer by the exact solver, and says why."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from webapp.course.puzzles.counterexamples import counterexample
from webapp.course.puzzles.position import read_position
from webapp.course.puzzles.puzzle import Puzzle
from webapp.course.puzzles.reasons import Reasons
from webapp.course.puzzles.wording import Line
from webapp.engine.grid import Cell, cell_at, index_of
from webapp.sentences import Text, paragraph


@dataclass(frozen=True)
class Marked:
    correct: bool
    safe: tuple[Cell, ...]
    """With `hazard`, the right answer."""
    hazard: tuple[Cell, ...]
    reason: Text
    """After a wrong answer to `prove`, it speaks only of the cells that were wrong."""
    counterexample: tuple[str, ...] | None
    """A layout that fits the puzzle, in which as many wrong claims as can be are false.

    To name a cell as the safest claims no certainty, so the right pick gets none. A wrong pick
    gets one with a hazard on that cell, and none on the safest.
    """
    settled_by: Mapping[Cell, tuple[Text, bool]]
    """For each cell that `reason` proves: its sentence that does so, and whether it is a hazard."""


def mark(puzzle: Puzzle, safe: Collection[Cell], hazard: Collection[Cell]) -> Marked:
    """The caller has checked that these are asked cells, and that none is in both."""
    position = read_position(puzzle.game, puzzle.rows, puzzle.total)
    width, chances = position.width, position.chances()
    risks = {index: chances.risks[index] for index in (index_of(c, width) for c in puzzle.ask)}
    reasons = Reasons(puzzle, position, risks)
    said = {index_of(cell, width): cell in hazard for cell in (*safe, *hazard)}

    if puzzle.question == "safest":
        best = min(risks, key=risks.__getitem__)
        truth, lines = {best: False}, reasons.for_safest(best, frozenset(said))
    else:
        truth = {cell: risk == 1 for cell, risk in risks.items() if risk in (0, 1)}
        wrong = frozenset(cell for cell in risks if said.get(cell) != truth.get(cell))
        lines = reasons.for_mistakes(wrong) if wrong else reasons.for_all()

    wishes = {cell: not said[cell] for cell in sorted(said) if said[cell] != truth.get(cell)}
    if wishes and puzzle.question == "safest":
        wishes |= truth
    told = list(lines)
    return Marked(
        correct=said == truth,
        safe=tuple(cell_at(cell, width) for cell in truth if not truth[cell]),
        hazard=tuple(cell_at(cell, width) for cell in truth if truth[cell]),
        reason=paragraph(*(line.text for line in told)),
        counterexample=counterexample(puzzle, position, wishes) if wishes else None,
        settled_by=_settled_by(told, width),
    )


def _settled_by(lines: Iterable[Line], width: int) -> dict[Cell, tuple[Text, bool]]:
    settled: dict[Cell, tuple[Text, bool]] = {}
    for text, hazards, safe in lines:
        for cell in sorted(hazards | safe):
            settled.setdefault(cell_at(cell, width), (text, cell in hazards))
    return settled
