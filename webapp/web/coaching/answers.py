"""The coach's answers, worked out in the solver pool and remembered for a while.

Never call these inside a transaction.
"""

from collections.abc import Callable, Hashable
from typing import TypeVar

from webapp.coach.catalog import COACHES
from webapp.coach.protocol import Hint, Odds, Reason
from webapp.coach.review import Review, review
from webapp.coach.timeline import Timeline
from webapp.engine.protocol import Move, View
from webapp.web.site import site
from webapp.web.sitting import Sitting
from webapp.web.solvers import remembered

Answer = TypeVar("Answer")


def hint_for(game: str, view: View) -> Hint:
    return _ask(COACHES[game].hint, view)


def odds_for(game: str, view: View) -> Odds:
    return _ask(COACHES[game].odds, view)


def why_unsafe(game: str, view: View, move: Move) -> Reason | None:
    return _ask(COACHES[game].why_unsafe, view, move)


def review_of(sitting: Sitting) -> Review:
    """Whether this game may be reviewed yet is for the caller to check."""
    return _study(review, sitting.play)


def view_at(sitting: Sitting, turn: int) -> View:
    """What the player saw after this many moves."""
    play = sitting.play
    return sitting.view if turn == play.turn else _study(Timeline, play).view(turn)


def _solve(question: Callable[..., Answer], *about: Hashable) -> Answer:
    return site().solvers.run(question, *about)


_ask = remembered(128, _solve)
# Apart, so that a stream of hints does not push out a class's reviews.
_study = remembered(128, _solve)
