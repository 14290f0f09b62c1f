"""A mistake as it is kept for one learner."""

from typing import NamedTuple

from webapp.course.puzzles import Puzzle
from webapp.course.puzzles.symmetries import turned


class OwnMistake(NamedTuple):
    id: str
    session_id: str
    """Its learner, who need not own the game."""
    game_id: str
    turn: int
    """The move, from 1, as the game's review counts them."""
    lesson: str
    """The latest that the puzzle's answer needs."""
    original: Puzzle
    """The same way up as the game."""
    made_at: int
    """When the game ended."""
    due_at: int
    tried: int = 0
    solved: int = 0
    """The right answers since the last wrong one."""

    @property
    def missed(self) -> bool:
        """Its latest try was wrong."""
        return self.tried > 0 and not self.solved

    @property
    def puzzle(self) -> Puzzle:
        """Turned or mirrored once it has been tried, so that remembering the answer is no help."""
        return turned(self.original, self.tried)
