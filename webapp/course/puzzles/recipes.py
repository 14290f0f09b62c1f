"""For each lesson, where its positions come from and what is asked of them."""

from collections.abc import Callable, Iterator, Mapping
from random import Random

from webapp.course.puzzles import hunts, walks
from webapp.course.puzzles.asking import Prove, Safest
from webapp.course.puzzles.position import Position, across_the_edge
from webapp.course.puzzles.puzzle import Scene
from webapp.course.puzzles.reasoning import Idea, Step

Recipe = tuple[Callable[[Random], Iterator[Scene]], Prove | Safest]


def _becomes_one_one_or_one_two(_: Position, step: Step) -> bool:
    first, second = step.numbers
    return first.lacks <= 2 and second.lacks == 1 and bool(first.found | second.found)


def _is_short(_: Position, step: Step) -> bool:
    return len(step.chain) <= 3


def _needs_the_total(position: Position, step: Step) -> bool:
    without = position._replace(total=None).chances()
    return (step.hazards | step.safe).isdisjoint(without.hazards | without.safe)


def _reaches_across(position: Position, step: Step) -> bool:
    across = across_the_edge(step.numbers[0].source, position.width, position.height)
    return not across.isdisjoint(step.hazards | step.safe)


RECIPES: Mapping[str, Recipe] = {
    "full-number": (hunts.early, Prove(Idea.FULL, 3, asked=5, untold=(2, 3))),
    "satisfied-number": (hunts.early, Prove(Idea.SATISFIED, 4)),
    "chaining": (hunts.early, Prove(Idea.CHAINING, 5)),
    "cannot-tell": (hunts.early, Prove(Idea.SATISFIED, 4, asked=5, untold=(2, 3))),
    "one-one": (hunts.stuck, Prove(Idea.ONE_ONE, 4)),
    "one-two": (hunts.stuck, Prove(Idea.ONE_TWO, 4)),
    "one-two-one": (hunts.walls, Prove(Idea.ONE_TWO_ONE, 4)),
    "subtracting": (hunts.stuck, Prove(Idea.SUBTRACTING, 5, suits=_becomes_one_one_or_one_two)),
    "suppose": (hunts.ringed, Prove(Idea.SUPPOSE, 4, leniency=0.3, suits=_is_short)),
    "total": (hunts.late, Prove(Idea.TOTAL, 6, asked=5, untold=(2,), suits=_needs_the_total)),
    "safest-guess": (hunts.guessed, Safest()),
    "escape-digit": (walks.inland, Prove(Idea.DIGIT, 3)),
    "escape-wrap": (walks.anywhere, Prove(Idea.WRAP, 3, suits=_reaches_across)),
    "escape-two-digits": (walks.round_a_corner, Prove(Idea.TWO_DIGITS, 3, untold=(1, 2, 2))),
    "escape-risk": (walks.risky, Safest()),
}
