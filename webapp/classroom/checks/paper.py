"""What every check asks, and how it is scored. Pure, so a solver process can deal it.

Stored checks are compared with new ones, so the lessons here must stay as they are.
"""

from collections.abc import Mapping
from typing import NamedTuple

from webapp.course.puzzles import Puzzle, make_puzzle
from webapp.sentences import Text, msg


class Idea(NamedTuple):
    id: str
    title: Text
    lessons: Mapping[str, float]
    """A puzzle of each, with the chance that the best blind answer to it is right.

    That is the lesson's commonest answer, given without a look at the board.
    `benchmarks.checks` measures these.
    """

    @property
    def blind(self) -> float:
        return sum(self.lessons.values())


IDEAS = (
    Idea(
        "one-number",
        msg("One number"),
        {"full-number": 0.12, "satisfied-number": 0.06, "chaining": 0.11},
    ),
    Idea("two-numbers", msg("Two numbers"), {"one-one": 0.06, "one-two": 0.065}),
    Idea("new-game", msg("A new game"), {"escape-wrap": 0.075, "escape-two-digits": 0.085}),
    Idea("harder-proofs", msg("Harder proofs"), {"suppose": 0.14, "total": 0.06}),
    Idea("risk", msg("Risk"), {"safest-guess": 0.125, "escape-risk": 0.125}),
)

LESSONS_ASKED = tuple(lesson for idea in IDEAS for lesson in idea.lessons)
PUZZLES = len(LESSONS_ASKED)
BLIND = sum(idea.blind for idea in IDEAS)
"""How many the best blind guesser gets right, on average."""

POINTS = 100 // (PUZZLES - 1)
SCORE_RULE = msg(
    "Each right answer after the first earns {points} points, since guessing alone gets about one.",
    points=POINTS,
)


def deal(seed: bytes) -> list[Puzzle]:
    return [make_puzzle(lesson, seed) for lesson in LESSONS_ASKED]
