"""How much harder a practice run gets, for a simulated learner who sometimes slips.

Run `python -m benchmarks.runs [PUZZLES]`, for so many at each stage.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from statistics import fmean

from webapp.coach.proofs.prover import Prover
from webapp.course.lessons import LESSONS
from webapp.course.mastery import Progress
from webapp.course.practice.stages import LAST_STAGE, lesson_for
from webapp.course.puzzles import Puzzle, make_puzzle, solve
from webapp.course.puzzles.puzzle import position_of
from webapp.engine.grid import index_of

PUZZLES = 300
SLIP = 0.03
"""The chance of misreading one number of a proof, or of marking one cell wrongly."""
BLUR = 0.08
"""The standard deviation of the error in judging a risk."""
_COURSE = list(LESSONS)
LEARNERS = {
    "the first lesson": _COURSE[:1],
    "the first two": _COURSE[:2],
    "the first six": _COURSE[:6],
    "all of them": _COURSE,
    "only safest-guess": ["safest-guess"],
    "only escape-risk": ["escape-risk"],
}


def puzzles_at(stage: int, mastered: Sequence[str]) -> Iterator[Puzzle]:
    course = {lesson: Progress(lesson, mastered_by=1, seen_at=0) for lesson in mastered}
    for now in range(1, sys.maxsize):
        lesson = lesson_for(stage, course.values(), now)
        assert lesson
        course[lesson] = course[lesson].after(True, now)
        yield make_puzzle(lesson, b"run %d" % now, stage)


def chance_of_solving(puzzle: Puzzle, dice: Random) -> float:
    """The learner finds every idea as easy as another, and knows nothing of stages."""
    right = solve(puzzle)
    if puzzle.question == "safest":
        picks = (min(puzzle.ask, key=lambda c: dice.gauss(right.risks[c], BLUR)) for _ in range(50))
        return fmean(pick in right.safe for pick in picks)
    position = position_of(puzzle)
    known = Prover(position)
    proved = {index_of(c, position.width): c in right.hazard for c in (*right.safe, *right.hazard)}
    for cell, hazard in proved.items():
        known.prove([cell], hazard=hazard)
    numbers = sum(len(step.numbers) for step in known.steps_to(list(proved)))
    return (1 - SLIP) ** (numbers + len(puzzle.ask))


def share_solved(stage: int, mastered: Sequence[str], count: int) -> float:
    dice = Random(0)
    return fmean(chance_of_solving(one, dice) for one in islice(puzzles_at(stage, mastered), count))


def main() -> int:
    count = int(sys.argv[1]) if sys.argv[1:] else PUZZLES
    print(f"The share of {count} puzzles that is solved at each stage, by the lessons mastered.")
    print("Target: fewer at the last stage than at the first.")
    met = True
    for name, mastered in LEARNERS.items():
        shares = [share_solved(stage, mastered, count) for stage in range(LAST_STAGE + 1)]
        print(f"{name:18}" + "".join(f"{share:7.1%}" for share in shares))
        met &= shares[-1] < shares[0]
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
