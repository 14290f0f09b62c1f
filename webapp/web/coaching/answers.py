"""The coach's answers, worked out in the solver pool and remembered for a while.

Never call these inside a transaction.
"""

from collections.abc import Callable, Hashable
from copy import copy
from functools import lru_cache
from typing import TypeVar, cast

from webapp.coach.catalog import COACHES
from webapp.coach.protocol import Hint, Odds, Reason
from webapp.coach.review import Review, review
from webapp.coach.timeline import Timeline
from webapp.engine.errors import Refusal
from webapp.engine.play import Play
from webapp.engine.protocol import Move, View
from webapp.web.site import site
from webapp.web.sitting import Sitting

Answer = TypeVar("Answer")


def hint_for(game: str, view: View) -> Hint:
    return _ask(COACHES[game].hint, view)


def odds_for(game: str, view: View) -> Odds:
    return _ask(COACHES[game].odds, view)


def why_unsafe(game: str, view: View, move: Move) -> Reason | None:
    return _ask(COACHES[game].why_unsafe, view, move)


def review_of(sitting: Sitting) -> Review:
    """Whether this game may be reviewed yet is for the caller to check."""
    return _review(sitting.play)


def view_at(sitting: Sitting, turn: int) -> View:
    """What the player saw after this many moves."""
    return sitting.view if turn == sitting.play.turn else _timeline(sitting.play).view(turn)


def _ask(question: Callable[..., Answer], *about: Hashable) -> Answer:
    answer = _answer(question, *about)
    if isinstance(answer, Refusal):
        raise copy(answer)
    return cast(Answer, answer)


@lru_cache(maxsize=128)
def _answer(question: Callable[..., object], *about: Hashable) -> object:
    try:
        return site().solvers.run(question, *about)
    except Refusal as refusal:
        # The costliest answers of all, so they are remembered too. A copy holds no traceback.
        return copy(refusal)


@lru_cache(maxsize=64)
def _review(play: Play) -> Review:
    return site().solvers.run(review, play)


@lru_cache(maxsize=64)
def _timeline(play: Play) -> Timeline:
    return site().solvers.run(Timeline, play)
