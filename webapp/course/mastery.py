"""How far a learner has come in a lesson, and what they should do next."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

NEEDED, OUT_OF = 4, 5
"""A lesson is mastered by this many right among the latest tries, and then stays so."""
SOON, IN_A_ROW = 20, OUT_OF + 1
"""Mastery is confirmed if it comes within `SOON` puzzles, or later by so many right in a row.

The best blind answer is right about 1 time in 8, so it would reach plain mastery in the end.
"""
TRIES_BEFORE_MOVING_ON = 10
"""After so many puzzles without mastery, the trail leads past the lesson."""
RIGHT, WRONG = "1", "0"
ELSEWHERE = -1
"""In place of a puzzle's number, for mastery that was copied between a person and their seat."""

State = Literal["new", "started", "mastered"]


class Progress(NamedTuple):
    lesson: str
    tried: int = 0
    solved: int = 0
    first_tries: str = ""
    """RIGHT or WRONG for each of the first `OUT_OF` puzzles."""
    latest_tries: str = ""
    """The same for the latest, oldest first."""
    mastered_by: int | None = None
    """The number of the puzzle that earned mastery, or `ELSEWHERE`."""
    seen_at: int | None = None
    """When a puzzle was last started or answered."""
    mastered_at: int | None = None
    confirmed_at: int | None = None
    """When mastery became too good for luck, as a class's score asks."""

    @property
    def state(self) -> State:
        return "new" if self.seen_at is None else self.state_after(self.tried)

    @property
    def brought(self) -> bool:
        """It was mastered elsewhere, and has not been mastered again here."""
        return self.mastered_by == ELSEWHERE

    @property
    def stuck(self) -> bool:
        """It is time to offer something else, as it is again after as many more tries."""
        return not self.mastered_by and self.tried > 0 and self.tried % TRIES_BEFORE_MOVING_ON == 0

    def state_after(self, number: int) -> State:
        """As it was once that puzzle had been answered."""
        return "mastered" if self.mastered_by and self.mastered_by <= number else "started"

    @property
    def latest(self) -> list[bool]:
        """Whether each of the latest tries was right."""
        return [one == RIGHT for one in self.latest_tries]

    @property
    def goal(self) -> tuple[int, int]:
        """So many right, out of so many."""
        return NEEDED, OUT_OF

    @property
    def still_needed(self) -> int:
        """How many right answers in a row would bring mastery."""
        return 0 if self.mastered_by else 1 + self.after(True, 0).still_needed

    @property
    def still_to_confirm(self) -> int:
        """The same, for confirming it."""
        return 0 if self.confirmed_at else 1 + self.after(True, 1).still_to_confirm

    def after(self, correct: bool, now: int) -> "Progress":
        result, tried = RIGHT if correct else WRONG, self.tried + 1
        latest = (self.latest_tries + result)[-OUT_OF:]
        enough = latest.count(RIGHT) >= NEEDED
        mastered_now = self.mastered_by in (None, ELSEWHERE) and enough
        confirms = enough if tried <= SOON else self.latest_tries + result == RIGHT * IN_A_ROW
        return self._replace(
            tried=tried,
            solved=self.solved + correct,
            first_tries=(self.first_tries + result)[:OUT_OF],
            latest_tries=latest,
            mastered_by=tried if mastered_now else self.mastered_by,
            mastered_at=now if mastered_now and not self.brought else self.mastered_at,
            confirmed_at=self.confirmed_at or (now if confirms else None),
            seen_at=now,
        )


def next_lesson(course: Mapping[str, Progress], after: str) -> str | None:
    """The first other one that is not mastered, looking onward and then from the start."""
    order = list(course)
    place = order.index(after)
    onward = order[place + 1 :] + order[:place]
    return next((one for one in onward if not course[one].mastered_by), None)


def lesson_to_continue(course: Mapping[str, Progress]) -> str | None:
    """The one last worked on until it is mastered, then the next that is not, then None."""
    # Times are coarse. Of lessons seen together, the later in the course was likely the last.
    seen = [one for one in reversed(list(course.values())) if one.state != "new"]
    latest = max(seen, key=_seen_at, default=next(iter(course.values())))
    return next_lesson(course, latest.lesson) if latest.mastered_by else latest.lesson


def lesson_to_refresh(course: Iterable[Progress], now: int) -> str | None:
    """The mastered lesson that is most due. Each recent slip makes its wait count once more."""
    mastered = sorted((one for one in course if one.mastered_by), key=_seen_at)

    def overdue(one: Progress) -> int:
        return max(now - _seen_at(one), 1) * (1 + one.latest_tries.count(WRONG))

    # Never the same twice running, or the learner would know which idea to try.
    return max(mastered[:-1] or mastered, key=overdue).lesson if mastered else None


def _seen_at(progress: Progress) -> int:
    return progress.seen_at or 0
