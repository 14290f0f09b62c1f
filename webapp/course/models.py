"""A puzzle as it is stored for one learner."""

from typing import NamedTuple

from webapp.course.answers import Answer
from webapp.course.puzzles import Puzzle


class PuzzleRow(NamedTuple):
    id: str
    session_id: str
    lesson: str
    number: int | None
    """Which of the learner's tries in this lesson it was, from 1. None if it is not one yet."""
    mixed: bool
    """It was dealt in mixed practice, so its lesson is a secret until it is answered."""
    puzzle: Puzzle
    answer: Answer | None = None
    correct: bool | None = None
    answered_at: int | None = None
    place: int | None = None
    """In the learner's latest run, from 1."""
    mistake_id: str | None = None
    """The own mistake that it is a copy of, which may have retired since. It is never a try."""
    game_id: str | None = None
    turn: int | None = None
    """With `game_id`, the move that was that mistake."""
