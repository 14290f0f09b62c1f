"""What blind guessers get in a check, and how often the report says that a class rose.

Run `python -m benchmarks.checks [CHECKS]`, to deal so many.
"""

import sys
import time
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean

from benchmarks.puzzles import blind_chances
from webapp.classroom.checks import paper
from webapp.classroom.checks.report import CONFIDENCE, compare

CHECKS, CLASSES = 2000, 2000
SIZES = (6, 12, 30)
MOST_MISSTATED = 0.1
"""In right answers, between what the report says of guessing and what was measured."""
MOST_FALSE_RISES = 0.04

Chances = Sequence[float]
Student = Callable[[Random], tuple[Chances, Chances]]
"""Gives one student's chance at each puzzle, before and after."""


def guesser(before: Chances, after: Chances) -> Student:
    return lambda _: (before, after)


def learner(gain: float) -> Student:
    """Abilities differ widely, and later puzzles are harder."""

    def student(dice: Random) -> tuple[Chances, Chances]:
        ability = dice.uniform(0.1, 0.8)
        before = [ability * (1 - place / 20) for place in range(paper.PUZZLES)]
        return before, [min(one + gain, 1) for one in before]

    return student


def right_answers(dice: Random, chances: Chances) -> int:
    return sum(dice.random() < chance for chance in chances)


def score(right: int) -> int:
    return paper.POINTS * max(right - 1, 0)


def said_to_rise(student: Student, size: int, classes: int) -> float:
    dice, rises = Random(size), 0
    for _ in range(classes):
        everyone = [student(dice) for _ in range(size)]
        right = [
            (right_answers(dice, early), right_answers(dice, late)) for early, late in everyone
        ]
        rises += compare(right, paper.BLIND, CONFIDENCE).finding == "rose"
    return rises / classes


def main(checks: int) -> bool:
    started = time.process_time()
    dealt = [paper.deal(b"%d" % seed) for seed in range(checks)]
    print(f"Dealing a check takes {(time.process_time() - started) / checks * 1000:.0f} ms of CPU.")
    by_place = [blind_chances(puzzles) for puzzles in zip(*dealt, strict=True)]
    blind = {name: [one[name] for one in by_place] for name in by_place[0]}
    for lesson, chance in zip(paper.LESSONS_ASKED, blind["commonest"], strict=True):
        print(f"{lesson:20} commonest answer {chance:.3f}")
    dice = Random(0)
    for name, chances in blind.items():
        mean = fmean(score(right_answers(dice, chances)) for _ in range(10_000))
        print(f"{name:12} gets {sum(chances):.2f} right, and scores {mean:.1f}")
    print(f"The report says that guessing gets {paper.BLIND:.2f}.")
    passed = abs(sum(blind["commonest"]) - paper.BLIND) <= MOST_MISSTATED

    unchanged = {
        "random clickers": guesser(blind["random"], blind["random"]),
        "random, then best blind": guesser(blind["random"], blind["commonest"]),
        "non-learners": learner(0),
    }
    learners = {"learners, +10 points": learner(0.1), "learners, +25 points": learner(0.25)}
    print(f"Said to rise, in classes of {SIZES}:")
    for name, student in (unchanged | learners).items():
        rates = [said_to_rise(student, size, CLASSES) for size in SIZES]
        print(f"{name:24}", *(f"{rate:7.1%}" for rate in rates))
        passed &= name in learners or max(rates) <= MOST_FALSE_RISES
    return passed


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else CHECKS))
