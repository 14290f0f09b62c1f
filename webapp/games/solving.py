"""Deals and the coach's answers, worked out in the solver pool and remembered for a while.

Never call these inside a transaction.
"""

import threading
from collections.abc import Callable, Hashable
from copy import copy
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

from webapp.coach.catalog import COACHES
from webapp.coach.protocol import Hint, Odds, Reason
from webapp.coach.review import Review, review
from webapp.coach.timeline import Timeline
from webapp.engine.board import Board, Dealt, layout_of
from webapp.engine.grid import Layout
from webapp.engine.protocol import Move, View
from webapp.errors import Refusal
from webapp.games.game import Game
from webapp.players.player import Player

Answer = TypeVar("Answer")


class _Memory:
    """The latest answers, whoever asked. It keeps refusals too, which are the costliest of all."""

    def __init__(self, size: int) -> None:
        remember = cached(LRUCache(size), key=lambda _player, *rest: rest, lock=threading.Lock())
        self._outcome = remember(_outcome)

    def ask(self, player: Player, work: Callable[..., Answer], *about: Hashable) -> Answer:
        answer = self._outcome(player, work, *about)
        if isinstance(answer, Refusal):
            raise copy(answer)
        return cast(Answer, answer)


def _outcome(player: Player, work: Callable[..., Any], *about: Hashable) -> Any:
    try:
        return player.solve(work, *about)
    except Refusal as refusal:
        return copy(refusal)  # A copy holds no traceback.


# Apart, so that a stream of hints does not push out a class's reviews.
_deals, _hints, _reviews = _Memory(64), _Memory(128), _Memory(128)


def layout_for(player: Player, board: Board) -> Layout:
    """Raises NoFairBoard. Only a fair deal of a custom size can take long."""
    heavy = isinstance(board, Dealt) and board.deal == "fair" and board.preset is None
    return _deals.ask(player, layout_of, board) if heavy and board.fixed else layout_of(board)


def hint_for(player: Player, game_name: str, view: View) -> Hint:
    return _hints.ask(player, COACHES[game_name].hint, view)


def odds_for(player: Player, game_name: str, view: View) -> Odds:
    return _hints.ask(player, COACHES[game_name].odds, view)


def why_unsafe(player: Player, game_name: str, view: View, move: Move) -> Reason | None:
    return _hints.ask(player, COACHES[game_name].why_unsafe, view, move)


def review_of(player: Player, game: Game) -> Review:
    """Whether this game may be reviewed yet is for the caller to check."""
    return _reviews.ask(player, review, game.play)


def view_at(player: Player, game: Game, turn: int) -> View:
    """What its player saw after this many moves."""
    if turn == game.play.turn:
        return game.view
    return _reviews.ask(player, Timeline, game.play).view(turn)
