"""Whether following the hints wins a game, found without putting any hint into words."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from webapp.coach import gopher
from webapp.coach.errors import PastBudget, within_budget
from webapp.coach.escape.knowledge import knowledge_of
from webapp.coach.escape.plans import best_plan
from webapp.coach.gopher.position import plainly_safe
from webapp.engine.errors import NeedlessMove
from webapp.engine.escape import EscapeView
from webapp.engine.gopher import GopherView
from webapp.engine.grid import cell_at
from webapp.engine.playthrough import Playthrough, advance
from webapp.engine.protocol import Move
from webapp.solver.clues import Budget


def coach_wins(play: Playthrough) -> bool:
    """A position that is too hard for a hint counts as a loss."""
    next_moves, earlier = _NEXT_MOVES[play.board.game], Budget()
    while play.status == "playing":
        try:
            moves = next_moves(play.view(), earlier)
        except PastBudget:
            return False
        for move in moves:
            # An earlier dig's flood may have opened the cell.
            with suppress(NeedlessMove):
                play = advance(play, move, now=0)
    return play.status == "won"


def _gopher_moves(view: GopherView, _earlier: Budget) -> list[Move]:
    """Safe digs in any order lead to the same position, and so to the same guess."""
    safe = [Move("dig", cell_at(index, view.width)) for index in plainly_safe(view)]
    return safe or [gopher.hint(view).move]


def _escape_moves(view: EscapeView, earlier: Budget) -> list[Move]:
    budget = Budget()
    budget.paid_for = earlier.paid_for
    with within_budget():
        return [best_plan(knowledge_of(view, budget)).move]


_NEXT_MOVES: dict[str, Callable[[Any, Budget], list[Move]]] = {
    "gopher": _gopher_moves,
    "escape": _escape_moves,
}
