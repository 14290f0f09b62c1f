"""Deals and the coach's answers, worked out by a solver and remembered for a while.

Never call these inside a transaction.
"""

import hashlib
import pickle
import threading
from collections.abc import Callable
from typing import TypeVar, cast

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
from webapp.infra.solver_pool import SolversBusy
from webapp.players.player import Player
from webapp.players.sessions import renew

MEGABYTE = 1024 * 1024
_ENTRY_BYTES = 400
"""What an entry takes besides its answer: its key, and its places in the cache's tables."""

Answer = TypeVar("Answer")


class Memory:
    """The answers used last, up to a number of bytes, since one can outweigh a thousand others.

    They are kept pickled, which makes their size small and exact.
    """

    def __init__(self, max_bytes: int) -> None:
        cache: LRUCache[bytes, bytes] = LRUCache(max_bytes, lambda kept: len(kept) + _ENTRY_BYTES)
        self._pickled = cached(cache, key=_digest, lock=threading.Lock())(_pickled)

    def recall(self, about: object, work_out: Callable[[], Answer]) -> Answer:
        """`about` is all that the answer depends on, as values whose `repr` shows them whole."""
        return cast(Answer, pickle.loads(self._pickled(about, work_out)))


def _pickled(_about: object, work_out: Callable[[], object]) -> bytes:
    return pickle.dumps(work_out())


def _digest(about: object, _work_out: object) -> bytes:
    return hashlib.blake2s(repr(about).encode()).digest()


# Apart, so that a stream of hints does not push out a class's reviews.
_deals, _hints, _reviews = Memory(MEGABYTE), Memory(2 * MEGABYTE), Memory(8 * MEGABYTE)


def layout_for(player: Player, board: Board) -> Layout:
    """Raises NoFairBoard."""
    return _ask(_deals, player, layout_of, board) if _can_take_long(board) else layout_of(board)


def ask_coach(player: Player, work: Callable[..., Answer], *about: object) -> Answer:
    """Any pure function's answer about a position."""
    return _ask(_hints, player, work, *about)


def hint_for(player: Player, game_name: str, view: View) -> Hint:
    return ask_coach(player, COACHES[game_name].hint, view)


def odds_for(player: Player, game_name: str, view: View) -> Odds:
    return ask_coach(player, COACHES[game_name].odds, view)


def why_unsafe(player: Player, game_name: str, view: View, move: Move) -> Reason | None:
    return ask_coach(player, COACHES[game_name].why_unsafe, view, move)


def review_of(player: Player, game: Game) -> Review:
    """Whether this game may be reviewed yet is for the caller to check."""
    return _ask(_reviews, player, review, game.play)


def view_at(player: Player, game: Game, turn: int) -> View:
    """What its player saw after this many moves."""
    if turn == game.play.turn:
        return game.view
    return _ask(_reviews, player, Timeline, game.play).view(turn)


def _can_take_long(board: Board) -> bool:
    """Any other deal takes a few milliseconds, which is less than it might wait for a dealer."""
    if not (isinstance(board, Dealt) and board.fixed) or board.deal == "classic":
        return False
    return board.deal in ("hard", "logic") or board.preset is None


def _ask(memory: Memory, player: Player, work: Callable[..., Answer], *about: object) -> Answer:
    """The answer, whoever asked first. Refusals are kept too, being the costliest of all."""

    def outcome() -> Answer | Refusal:
        try:
            if memory is _deals and not player.is_new:
                return player.site.dealers.run(player.id, work, *about)
            return player.solve(work, *about)
        except Refusal as refusal:
            return refusal
        except SolversBusy:
            if player.is_new:
                # The refusal carries a cookie, so that a person's next try is no newcomer's.
                renew(player)
            raise

    answer = memory.recall((work, about), outcome)
    if isinstance(answer, Refusal):
        raise answer
    return answer
