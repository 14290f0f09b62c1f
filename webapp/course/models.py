"""A puzzle as it is stored for one learner."""

from typing import NamedTuple

from webapp.course.answers import Answer
from webapp.course.puzzles import Puzzle


class PuzzleRow(NamedTuple):
    id: str
    session_id: str
    lesson: str
    number: int
    """Its place among the learner's puzzles in this lesson, from 1."""
    mixed: bool
    """It was last asked for as mixed practice, so its lesson is a secret until it is answered."""
    puzzle: Puzzle
    answer: Answer | None = None
    correct: bool | None = None
    answered_at: int | None = None
