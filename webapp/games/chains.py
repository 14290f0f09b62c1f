"""Moves whose posts overlap, applied in their player's order and each exactly once.

A page that moves again before it has its answer puts the moves in a chain. Each post names the
chain, its own place in it, and the turn at which the chain began. The game's receipt says how far
the chain has come, so any web process can tell whether a post is next, early or a repeat. A move
from anywhere else replaces that receipt, and so cuts the chain off.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from webapp.engine.actions import Action, Dealing, controls_of
from webapp.engine.errors import NeedlessMove
from webapp.errors import Refusal, WrongTime
from webapp.games import moves, queries
from webapp.games.game import Game, get_game
from webapp.games.moves import Moved
from webapp.infra.database import Transaction
from webapp.players import receipts
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import msg

PATIENCE_SECONDS = 1.0
"""The longest that an early post waits for those before it."""
WAITING_PER_PLAYER = 4
WAITING_PER_PROCESS = 32
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.003, 0.04

_waiting: list[str] = []
"""The player of each post that is waiting in this process."""
_counting = threading.Lock()


class Post(NamedTuple):
    chain: str
    place: int
    """From 0."""
    turn: int
    """The turn that the player saw when the chain began."""


class TooEarly(Exception):
    """The posts before this one have not come. Nothing has changed, and it may be sent again."""


class _Reached(NamedTuple):
    """How far a chain has come."""

    next_place: int
    ended: bool = False


def move(player: Player, game_id: str, dealing: Dealing, post: Post, *, may_wait: bool) -> Moved:
    """A refusal ends the chain, and so does a move that goes badly."""
    if post.place:
        _wait_for_earlier(player, game_id, post, may_wait)
    try:
        return moves.make(player, game_id, dealing, partial(_apply, post))
    except (Refusal, WrongTime):
        with writing(player) as tx:
            game = get_game(tx, player.id, game_id, lock=True)
            if _reached(tx, game_id, game.play.turn, post) == _Reached(post.place):
                _write(tx, game_id, post, _Reached(post.place, ended=True))
        raise


def _apply(post: Post, tx: Transaction, game: Game, action: Action) -> Moved:
    assert game.id
    reached = _reached(tx, game.id, game.play.turn, post)
    if reached and post.place < reached.next_place:
        return Moved(None, game, stops=reached == _Reached(post.place + 1, ended=True))
    if closed := game.policy.why_no_moves():
        raise closed
    if reached and reached.ended:
        dropped = msg("That move was not made. Look at the board again, then move.")
        raise WrongTime(dropped, code="stale_turn")
    if reached is None:
        changed = msg(
            "That move was not made, since the game had changed, perhaps in another tab. "
            "Look at the board again, then move."
        )
        raise WrongTime(changed, code="stale_turn")
    if post.place > reached.next_place:
        raise TooEarly
    try:
        moved = moves.store(tx, game, action)
        play = moved.after.play
        stops = play.status != "playing" or controls_of(play).is_setback(play.events)
        moved = moved._replace(stops=stops)
    except NeedlessMove as needless:
        # Most often an earlier move of the chain has done its work, so those after it still hold.
        moved = Moved(game, game, needless=needless.message)
    _write(tx, game.id, post, _Reached(post.place + 1, moved.stops))
    return moved


def _reached(tx: Transaction, game_id: str, turn: int, post: Post) -> _Reached | None:
    """None if the game has gone on without this chain."""
    match (receipts.last_key(tx, moves.scope_of(game_id)) or "").rsplit(" ", 2):
        case [post.chain, next_place, state]:
            return _Reached(int(next_place), state == "ended")
    return _Reached(0) if turn == post.turn else None


def _write(tx: Transaction, game_id: str, post: Post, reached: _Reached) -> None:
    key = f"{post.chain} {reached.next_place} {'ended' if reached.ended else 'open'}"
    receipts.write(tx, moves.scope_of(game_id), key, game_id)


def _wait_for_earlier(player: Player, game_id: str, post: Post, may_wait: bool) -> None:
    """It holds no lock. It looks in the database, since the others may go to another process."""
    if not _is_early(player, game_id, post):
        return
    deadline, pause = time.monotonic() + PATIENCE_SECONDS, _FIRST_PAUSE_SECONDS
    with _place_to_wait(player.id) as has_place:
        while may_wait and has_place and time.monotonic() < deadline:
            time.sleep(pause)
            if not _is_early(player, game_id, post):
                return
            pause = min(pause * 1.5, _LONGEST_PAUSE_SECONDS)
    raise TooEarly


def _is_early(player: Player, game_id: str, post: Post) -> bool:
    with reading(player) as tx:
        row = queries.find(tx, player.id, game_id)
        reached = _reached(tx, game_id, row.turn, post) if row else None
    return reached is not None and not reached.ended and post.place > reached.next_place


@contextmanager
def _place_to_wait(player_id: str) -> Iterator[bool]:
    with _counting:
        own = _waiting.count(player_id)
        if has_place := own < WAITING_PER_PLAYER and len(_waiting) < WAITING_PER_PROCESS:
            _waiting.append(player_id)
    try:
        yield has_place
    finally:
        if has_place:
            with _counting:
                _waiting.remove(player_id)
