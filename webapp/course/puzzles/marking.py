"""Marks an answer by the exact solver, and says why."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from webapp.coach.catalog import COACHES
from webapp.coach.errors import within_budget
from webapp.coach.proofs.position import Cells
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.wording import Wording
from webapp.course.puzzles.counterexamples import counterexample
from webapp.course.puzzles.doubts import why_untold
from webapp.course.puzzles.guesses import why_safest
from webapp.course.puzzles.puzzle import Puzzle, position_of
from webapp.engine import gopher
from webapp.engine.grid import Cell, index_of
from webapp.engine.protocol import View
from webapp.sentences import Message, Text, paragraph, plural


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
    risks: Mapping[Cell, float]
    """Of each asked cell, if the question is which is safest."""


def solve(puzzle: Puzzle, view: View | None = None) -> Marked:
    """The right answer, with its whole proof. Raises PastBudget, but never for a lesson's puzzle.

    `view` is for a position from a real game, whose board shows more than its text map.
    """
    with within_budget():
        return _marked(puzzle, view, None)


def mark(puzzle: Puzzle, safe: Collection[Cell], hazard: Collection[Cell]) -> Marked:
    """The caller has checked that these are asked cells, and that none is in both."""
    width = len(puzzle.rows[0])
    return _marked(puzzle, None, {index_of(c, width): c in hazard for c in (*safe, *hazard)})


def _marked(puzzle: Puzzle, view: View | None, said: dict[int, bool] | None) -> Marked:
    position = position_of(puzzle, view)
    words, known = COACHES[puzzle.game].wording(position), Prover(position)
    everywhere, guessing = position.chances().risks, puzzle.question == "safest"
    risks = {at: everywhere[at] for at in (index_of(cell, position.width) for cell in puzzle.ask)}
    truth = {cell: risk == 1 for cell, risk in risks.items() if risk in (0, 1)}
    if guessing:
        truth = {min(risks, key=risks.__getitem__): False}
    said = truth if said is None else said
    if guessing:
        lines = why_safest(words, known, risks, frozenset(said))
    else:
        wrong = frozenset(cell for cell in risks if said.get(cell) != truth.get(cell))
        lines = _why(words, known, truth, frozenset(risks), wrong)

    wishes = {cell: not said[cell] for cell in sorted(said) if said[cell] != truth.get(cell)}
    if wishes and guessing:
        wishes |= truth
    return Marked(
        correct=said == truth,
        safe=tuple(words.cell(cell) for cell in truth if not truth[cell]),
        hazard=tuple(words.cell(cell) for cell in truth if truth[cell]),
        reason=paragraph(*lines),
        counterexample=counterexample(puzzle, position, wishes) if wishes else None,
        risks={words.cell(cell): risk for cell, risk in risks.items() if guessing},
    )


def _why(
    words: Wording, known: Prover, truth: Mapping[int, bool], asked: Cells, wrong: Cells
) -> Iterator[Message]:
    """Of every cell, or only the wrong ones. Those claims that go too far then come first."""
    proved = [cell for cell in sorted(wrong or asked) if cell in truth]
    for cell in proved:
        known.prove([cell], hazard=truth[cell])
    if wrong:
        yield from why_untold(words, wrong.difference(truth))
        yield from _you_can_prove(words, {cell: truth[cell] for cell in proved})
    yield from words.proof(known.steps_to(proved))
    if not wrong:
        yield from why_untold(words, asked.difference(truth))


def _you_can_prove(words: Wording, truth: Mapping[int, bool]) -> Iterator[Message]:
    hazards = [cell for cell in truth if truth[cell]]
    if hazards and words.position.game == gopher.NAME:
        yield plural(
            "You can prove that {cells} hides a gopher.",
            "You can prove that {cells} hide gophers.",
            len(hazards),
            cells=words.cells(hazards),
        )
    elif hazards:
        yield plural(
            "You can prove that {cells} is unsafe.",
            "You can prove that {cells} are unsafe.",
            len(hazards),
            cells=words.cells(hazards),
        )
    if safe := truth.keys() - hazards:
        yield plural(
            "You can prove that {cells} is safe.",
            "You can prove that {cells} are safe.",
            len(safe),
            cells=words.cells(safe),
        )
