"""A run, and what its misses say."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from webapp.course.lessons import LESSONS

MISSES_ALLOWED = 3


class Run(NamedTuple):
    dealt: int = 0
    score: int = 0
    """The right answers."""
    earlier_best: int = 0
    played_at: int = 0
    open_id: str | None = None
    """The puzzle that waits for its answer."""

    @property
    def misses(self) -> int:
        """Not a count of wrong answers, so a puzzle that was deleted with its game is one too."""
        return self.dealt - self.score - bool(self.open_id)

    @property
    def misses_left(self) -> int:
        return MISSES_ALLOWED - self.misses

    @property
    def is_over(self) -> bool:
        return self.misses >= MISSES_ALLOWED

    @property
    def is_going(self) -> bool:
        return self.dealt > 0 and not self.is_over

    @property
    def best(self) -> int:
        return max(self.score, self.earlier_best)


def most_missed(lessons: Iterable[str]) -> str | None:
    """Of equals it is the earliest in the course, since the later ones build on it."""
    missed = Counter(lessons)
    return max(LESSONS, key=missed.__getitem__) if missed else None
