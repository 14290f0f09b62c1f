"""Starting a game and making a move, each all or nothing."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from werkzeug.exceptions import Conflict, TooManyRequests

from webapp.engine.board import Board
from webapp.engine.grid import Layout
from webapp.engine.playthrough import Playthrough, advance, read_move
from webapp.engine.text import read_number
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.store import games
from webapp.store.records import after_move, new_record
from webapp.web.site import session, site
from webapp.web.sitting import Sitting, lock_game


class Moved(NamedTuple):
    before: Sitting | None
    """None when the post repeated the last one, and so did nothing."""
    after: Sitting


class _Undealt(Exception):
    def __init__(self, board: Board) -> None:
        self.board = board


def request_key(form: Mapping[str, str]) -> str | None:
    """What marks a repeated post: the client's `key`, or a page's ticket with the same fields."""
    source = form.get("key") or (form.get("ticket") and repr(sorted(form.items())))
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:24] if source else None


def start_game(play: Playthrough, key: str | None) -> Sitting:
    with session.write() as tx:
        return add_game(tx, play, key)


def add_game(tx: Transaction, play: Playthrough, key: str | None, **columns: Any) -> Sitting:
    """Inside `session.write()`. `columns` are set on the new Record, as in `practice=True`."""
    last_key, last_id = session.get("last_start", (None, None))
    if key and key == last_key and (earlier := games.find(tx, session.id, last_id)):
        return Sitting.of(tx, earlier)
    if games.count(tx, session.id) >= (most := site().settings.max_games):
        raise TooManyRequests(
            f"This browser has {most:,} games, which is the limit. "
            "Delete some on the history page to start another."
        )
    now = clock.now()
    record = new_record(session.id, play, now)._replace(**columns)
    session["last_start"] = (key, record.id)
    return Sitting(play, games.add(tx, record), now=now)


def make_move(game_id: str, form: Mapping[str, str]) -> Moved:
    dealt: dict[Board, Layout] = {}
    while True:
        try:
            with session.write() as tx:
                return _move(tx, lock_game(tx, game_id), form, dealt)
        except _Undealt as first_dig:
            # Dealing can take a second, so it happens between two tries, with no lock held.
            dealt[first_dig.board] = site().solvers.layout(first_dig.board)


def _move(
    tx: Transaction, before: Sitting, form: Mapping[str, str], dealt: Mapping[Board, Layout]
) -> Moved:
    def ready_layout(board: Board) -> Layout:
        if board not in dealt:
            raise _Undealt(board)
        return dealt[board]

    assert before.record is not None
    key = request_key(form)
    if key and key == before.record.move_key:
        return Moved(None, before)
    before.check_round_is_open()
    _check_turn(before.play, form.get("turn", ""))
    move = read_move(before.play, form.get("move", ""))
    play = advance(before.play, move, before.game_time, ready_layout)
    after = Sitting(play, None, before.round, before.now)
    after.record = games.save(tx, after_move(before.record, play, after.view, key, before.now))
    return Moved(before, after)


def _check_turn(play: Playthrough, seen: str) -> None:
    if not seen.strip():
        return
    turn = read_number("the turn", seen)
    if turn != play.turn:
        raise Conflict(
            f"That move was meant for turn {turn}, but the game is at turn {play.turn}, perhaps "
            "from another tab. It was not applied. Look at the board again, then move."
        )
