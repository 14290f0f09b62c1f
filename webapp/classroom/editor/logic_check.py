"""Whether logic alone can solve a drawn board. It runs in a solver process."""

import time
from contextlib import suppress
from typing import NamedTuple

from webapp.classroom.teaching_aids import TEACHING_AIDS, TeachingAids
from webapp.coach.errors import PastBudget
from webapp.engine.board import Drawn
from webapp.engine.errors import IllegalMove
from webapp.engine.playthrough import Playthrough, advance, begin
from webapp.engine.protocol import View
from webapp.sentences import Text, msg

THINKING_SECONDS = 5


class Finding(NamedTuple):
    solvable: bool | None
    """None when the check ran out of time."""
    message: Text
    stuck: View | None = None
    """The position at which logic ran out."""


def try_by_logic(board: Drawn) -> Finding:
    """Plays every move that carries no risk, seeing only what a player would. It can take long."""
    aids, play = TEACHING_AIDS[board.game], begin(board)
    if play.status == "won":
        return Finding(
            True, msg("The start clears the whole board, so there is nothing left to play.")
        )
    give_up_at = time.monotonic() + THINKING_SECONDS
    with suppress(PastBudget):
        while time.monotonic() < give_up_at:
            view = play.view(reveal=False)
            moves = aids.sure_moves(view) if play.status == "playing" else []
            if not moves:
                return _outcome(aids, play)
            for move in moves:
                # An earlier move may have opened this cell already.
                with suppress(IllegalMove):
                    play = advance(play, move, 0)
    return Finding(
        None, msg("This board is too large or intricate to check. It can still be played.")
    )


def _outcome(aids: TeachingAids, play: Playthrough) -> Finding:
    if play.status == "won":
        return Finding(True, msg("Logic alone can solve this board: it needs no guess."))
    return Finding(False, aids.why_stuck(play.turn), play.view(reveal=False))
