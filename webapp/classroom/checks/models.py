"""One student's puzzles in a check. Times are milliseconds since 1970."""

from typing import NamedTuple

from webapp.classroom.assignments.models import Task
from webapp.classroom.seats.models import HeldSeat
from webapp.course.answers import Answer
from webapp.course.puzzles import Puzzle

ID_PREFIX = "check-"
"""So that a check's puzzle can stand at `/puzzles/<id>`, as any other does."""


class CheckPuzzle(NamedTuple):
    id: str
    assignment_id: str
    seat_id: str
    number: int
    """Its place in the check, from 1."""
    lesson: str
    puzzle: Puzzle
    answer: Answer | None = None
    correct: bool | None = None
    answered_at: int | None = None


class Sitting(NamedTuple):
    """A check as one student has it."""

    seat: HeldSeat
    task: Task
    puzzles: list[CheckPuzzle]
    """In order."""

    @property
    def current(self) -> CheckPuzzle | None:
        """None once it is finished or closed. Only then may anything tell what was right."""
        if self.task.work.is_over:
            return None
        return next((one for one in self.puzzles if not one.answer), None)

    def puzzle(self, puzzle_id: str) -> CheckPuzzle:
        return next(one for one in self.puzzles if one.id == puzzle_id)


class Taken(NamedTuple):
    """A check that a student has finished."""

    seat_id: str
    assignment_id: str
    right: frozenset[str]
    """The lessons whose puzzles they got right."""
    first_answer_at: int
    last_answer_at: int
