"""What a proof is made of: steps, each by one idea, from which its lesson and technique follow."""

from collections.abc import Iterable, Sequence, Set
from enum import IntEnum, StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from webapp.coach.proofs.position import NONE, Cells
from webapp.engine import escape
from webapp.solver.clues import Clue
from webapp.solver.suppose import Refutation


class Technique(StrEnum):
    """The families of ideas that scores are kept for, from the simplest to the hardest."""

    ONE_NUMBER = "one number"
    TWO_NUMBERS = "two overlapping numbers"
    TOTAL_COUNT = "the total count"
    CASES = "trying the cases"

    @property
    def difficulty(self) -> int:
        return list(Technique).index(self) + 1


class Idea(IntEnum):
    """In the course's order. The last two are what the general solver adds."""

    FULL = auto()
    SATISFIED = auto()
    CHAINING = auto()
    DIGIT = auto()
    WRAP = auto()
    ONE_ONE = auto()
    ONE_TWO = auto()
    ONE_TWO_ONE = auto()
    HALF_ONE_TWO_ONE = auto()
    SUBTRACTING = auto()
    TWO_DIGITS = auto()
    SUPPOSE = auto()
    TOTAL = auto()
    CASES = auto()
    CASES_WITH_TOTAL = auto()

    @property
    def technique(self) -> Technique:
        if self <= Idea.WRAP:
            return Technique.ONE_NUMBER
        if self <= Idea.TWO_DIGITS:
            return Technique.TWO_NUMBERS
        return Technique.TOTAL_COUNT if self is Idea.TOTAL else Technique.CASES

    def lesson(self, game: str) -> str:
        """The id of the lesson that teaches it. Escape's lessons on proof end with two digits."""
        return _LESSONS[min(self, Idea.TWO_DIGITS) if game == escape.NAME else self]


_LESSONS = {
    Idea.FULL: "full-number",
    Idea.SATISFIED: "satisfied-number",
    Idea.CHAINING: "chaining",
    Idea.DIGIT: "escape-digit",
    Idea.WRAP: "escape-wrap",
    Idea.ONE_ONE: "one-one",
    Idea.ONE_TWO: "one-two",
    Idea.ONE_TWO_ONE: "one-two-one",
    Idea.HALF_ONE_TWO_ONE: "one-two-one",
    Idea.SUBTRACTING: "subtracting",
    Idea.TWO_DIGITS: "escape-two-digits",
    Idea.SUPPOSE: "suppose",
    Idea.TOTAL: "total",
    Idea.CASES: "suppose",
    Idea.CASES_WITH_TOTAL: "total",
}
COURSE = list(_LESSONS.values())


@lru_cache(maxsize=256)
def grade(game: str, ideas: frozenset[Idea]) -> tuple[Technique, str]:
    """The hardest technique that any of these ideas takes, and the latest lesson."""
    technique = max((idea.technique for idea in ideas), key=lambda one: one.difficulty)
    return technique, max((idea.lesson(game) for idea in ideas), key=COURSE.index)


class Number(NamedTuple):
    """A clue, at one moment of the reasoning."""

    clue: Clue
    open: Cells
    found: Cells
    """Its proved hazards."""
    lacks: int

    @property
    def source(self) -> int:
        return self.clue.source

    @property
    def cleared(self) -> Cells:
        """Its proved safe cells."""
        return self.clue.cells - self.open - self.found

    @property
    def rest(self) -> Clue:
        """What it still says of its open cells."""
        return Clue(self.open, self.lacks, self.source)


class Step(NamedTuple):
    """The `numbers`, with the settled cells that it `uses`, prove `hazards` and `safe`."""

    idea: Idea
    numbers: tuple[Number, ...]
    hazards: Cells
    safe: Cells
    uses: Cells
    counter: Number | None = None
    """The total, if the step uses it, as a number that touches every cell."""
    supposition: Refutation | None = None
    """For `SUPPOSE`: what would follow from the opposite."""

    @property
    def cells(self) -> Cells:
        return self.hazards | self.safe

    @property
    def counted(self) -> tuple[Number, ...]:
        return (*self.numbers, self.counter) if self.counter else self.numbers


def needed(steps: Sequence[Step], cells: Iterable[int], believed: Set[int] = NONE) -> list[Step]:
    """Of steps that prove these cells, just enough, without the findings that only distract."""
    kept, doubted = [], set(cells)
    for step in reversed(steps):
        if not doubted.isdisjoint(step.cells):
            hazards = step.hazards & doubted if step.counter else step.hazards
            kept.append(step._replace(hazards=hazards, safe=step.safe & doubted))
            doubted = (doubted - step.cells) | (step.uses - believed)
    return kept[::-1]


class Proof(NamedTuple):
    game: str
    cell: int
    steps: list[Step]
    """The last proves the cell. The others prove what it relies on."""

    @property
    def technique(self) -> Technique:
        return grade(self.game, frozenset(step.idea for step in self.steps))[0]

    @property
    def lesson(self) -> str:
        return grade(self.game, frozenset(step.idea for step in self.steps))[1]

    @property
    def key_step(self) -> Step:
        """The last of those that need its lesson, by the latest idea."""
        own = [step for step in self.steps if step.idea.lesson(self.game) == self.lesson]
        return max(reversed(own), key=lambda step: step.idea)

    @property
    def numbers(self) -> list[Number]:
        return [number for step in self.steps for number in step.numbers]

    @property
    def touched(self) -> Cells:
        """Every unknown cell that its numbers count."""
        return NONE.union(*(one.clue.cells for step in self.steps for one in step.counted))

    def beyond(self, believed: Set[int]) -> "Proof":
        """What is left to tell someone who already knows of these hazards."""
        return self._replace(steps=needed(self.steps, self.steps[-1].cells, believed))
