"""How hard a proof a board's players are shown."""

from webapp.coach.proofs.steps import Idea
from webapp.engine.board import Board, Dealt

_LAST_IDEAS = {"easy": Idea.CHAINING, "tricky": Idea.SUBTRACTING}


def last_idea(board: Board) -> Idea:
    """The ideas up to this one always find a safe move on the board, if any can."""
    level = board.deal if isinstance(board, Dealt) else board.level
    return _LAST_IDEAS.get(level or "", max(Idea))
