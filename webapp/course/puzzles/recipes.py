"""For each lesson, where its positions come from and what is asked of them."""

from collections.abc import Callable, Iterator, Mapping
from random import Random

from webapp.coach.proofs.ideas import MOST_NUMBERS_ADDED
from webapp.coach.proofs.position import NONE, Cells, Position, across_the_edge
from webapp.coach.proofs.steps import Idea, Step
from webapp.course.puzzles import hunts, walks
from webapp.course.puzzles.asking import Prove, Safest
from webapp.course.puzzles.puzzle import Scene

Recipe = tuple[Callable[[Random], Iterator[Scene]], Prove | Safest]


def _by_a_known_pattern(_: Position, step: Step) -> Cells:
    first, second = step.numbers
    subtracts = first.found or second.found
    return step.cells if subtracts and first.lacks <= 2 and second.lacks == 1 else NONE


def _by_a_short_chain(_: Position, step: Step) -> Cells:
    return step.cells if step.supposition and len(step.supposition.steps) <= 3 else NONE


def _only_with_the_total(position: Position, step: Step) -> Cells:
    without = position._replace(total=None).chances()
    few = len(step.numbers) <= MOST_NUMBERS_ADDED
    return step.cells - without.hazards - without.safe if few else NONE


def _across_the_edge(position: Position, step: Step) -> Cells:
    return step.cells & across_the_edge(step.numbers[0].source, position.width, position.height)


RECIPES: Mapping[str, Recipe] = {
    "full-number": (hunts.early, Prove(Idea.FULL, 3, asked=5, untold=(2, 3))),
    "satisfied-number": (hunts.early, Prove(Idea.SATISFIED, 3)),
    "chaining": (hunts.opened, Prove(Idea.CHAINING, 3)),
    "cannot-tell": (hunts.early, Prove(Idea.SATISFIED, 3, asked=5, untold=(2, 3))),
    "one-one": (hunts.stuck, Prove(Idea.ONE_ONE, 4)),
    "one-two": (hunts.stuck, Prove(Idea.ONE_TWO, 4, leniency=0.15)),
    "one-two-one": (hunts.walls, Prove(Idea.ONE_TWO_ONE, 4)),
    "subtracting": (hunts.stuck, Prove(Idea.SUBTRACTING, 5, clearly=_by_a_known_pattern)),
    "suppose": (
        hunts.ringed,
        Prove(
            Idea.SUPPOSE,
            4,
            most_sentences=8,
            untold=(1, 2, 2),
            leniency=0.5,
            clearly=_by_a_short_chain,
        ),
    ),
    "total": (
        hunts.late,
        Prove(
            Idea.TOTAL,
            6,
            most_sentences=11,
            leniency=0.3,
            asked=5,
            untold=(2,),
            clearly=_only_with_the_total,
        ),
    ),
    "safest-guess": (hunts.guessed, Safest(Idea.SUBTRACTING)),
    "escape-digit": (walks.inland, Prove(Idea.DIGIT, 3)),
    "escape-wrap": (walks.anywhere, Prove(Idea.WRAP, 3, clearly=_across_the_edge)),
    "escape-two-digits": (walks.round_a_corner, Prove(Idea.TWO_DIGITS, 3, untold=(1, 2, 2))),
    "escape-risk": (walks.risky, Safest(Idea.WRAP)),
}
