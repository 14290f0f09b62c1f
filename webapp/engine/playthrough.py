"""A game in progress, of any kind: its board, timed moves and present state.

Times are milliseconds on whatever clock the caller keeps.
"""

import struct
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from webapp.engine import links
from webapp.engine.board import Board, Dealt, layout_of
from webapp.engine.catalog import GAMES
from webapp.engine.errors import IllegalMove, MalformedMove
from webapp.engine.grid import Cell, Layout
from webapp.engine.protocol import Move, Rules, Status, View
from webapp.engine.text import tidy

MAX_TURNS = 50_000
MAX_MOVE_CHARACTERS = 200

LOG_ENTRY = struct.Struct(">BBBI")
"""A move in the log: verb, x, y, and milliseconds since the first move."""
_NO_CELL = 255
_LONGEST_TIME = 2**32 - 1


class Playthrough(NamedTuple):
    board: Board
    layout: Layout
    state: Any
    status: Status
    message: str
    began_covered: bool
    """The board was dealt at the first dig, so that dig is in the log."""
    log: bytes = b""
    started_at: int = 0
    moved_at: int = 0

    @property
    def rules(self) -> Rules[Any]:
        return GAMES[self.board.game]

    @property
    def turn(self) -> int:
        return len(self.log) // LOG_ENTRY.size

    @property
    def code(self) -> str | None:
        return links.encode(self.board) if self.board.fixed else None

    def view(self, *, reveal: bool = True) -> View:
        return self.rules.view(self.layout, self.state, reveal=reveal)

    def elapsed(self, now: int) -> int:
        """The clock runs from the first move to the last."""
        if not self.log:
            return 0
        return max(now if self.status == "playing" else 0, self.moved_at) - self.started_at

    def moves(self) -> Iterator[tuple[Move, int]]:
        """Each move, with the clock's reading when it was made."""
        for verb, x, y, time in LOG_ENTRY.iter_unpack(self.log):
            yield Move(self.rules.VERBS[verb], None if x == _NO_CELL else Cell(x, y)), time


def begin(board: Board, layout: Layout | None = None) -> Playthrough:
    """A board at turn 0. It is dealt now, unless its layout is already at hand."""
    rules, layout = GAMES[board.game], layout or layout_of(board)
    state = rules.start(layout)
    status = rules.status(layout, state)
    message = "The opening cleared the whole board. You win!" if status == "won" else ""
    return Playthrough(board, layout, state, status, message, began_covered=not board.fixed)


def read_move(play: Playthrough, text: str) -> Move:
    if play.status != "playing":
        raise IllegalMove(f"This game is over: it was {play.status}. It takes no more moves.")
    words = tidy(text)
    if len(words) > MAX_MOVE_CHARACTERS:
        raise MalformedMove(f"A move can have at most {MAX_MOVE_CHARACTERS} characters.")
    return play.rules.parse_move(words, play.layout.width, play.layout.height)


def deals(play: Playthrough, move: Move) -> bool:
    """Whether this move fixes the layout, which is the one move that can take long."""
    return not play.board.fixed and move.verb == play.rules.OPENING_VERB


def advance(
    play: Playthrough, move: Move, now: int, deal: Callable[[Board], Layout] = layout_of
) -> Playthrough:
    """The game after a move that `read_move` gave. Raises IllegalMove or NoFairBoard."""
    if play.turn >= MAX_TURNS and move.verb in play.rules.ENDLESS_VERBS:
        raise IllegalMove(f"After {MAX_TURNS:,} turns a game takes no more {move.verb} moves.")
    if isinstance(play.board, Dealt) and deals(play, move):
        board = replace(play.board, opening=move.cell)
        play = play._replace(board=board, layout=deal(board))
    return _apply(play, move, now)


def replay(play: Playthrough) -> Iterator[tuple[Move | None, Playthrough]]:
    """The game at turn 0, then each move with the game after it. Never deals."""
    if play.began_covered and isinstance(play.board, Dealt):
        past = begin(replace(play.board, opening=None))
    else:
        past = begin(play.board, play.layout)
    yield None, past
    for move, time in play.moves():
        if deals(past, move):
            past = past._replace(board=play.board, layout=play.layout)
        past = _apply(past, move, play.started_at + time)
        yield move, past


def rewind(play: Playthrough, turn: int, now: int) -> Playthrough:
    """The game as it stood after `turn` moves, with its clock running on from there."""
    if not 0 <= turn <= play.turn:
        raise IllegalMove(f"This game has turns 0 to {play.turn}, and no turn {turn}.")
    past = next(past for _, past in replay(play) if past.turn == turn)
    return past._replace(started_at=now - (past.moved_at - past.started_at), moved_at=now)


def _apply(play: Playthrough, move: Move, now: int) -> Playthrough:
    rules = play.rules
    state, message = rules.apply(play.layout, play.state, move)
    started_at = play.started_at if play.log else now
    # A server's clock can be set back; a game's never runs backwards.
    now = max(now, play.moved_at) if play.log else now
    x, y = move.cell or (_NO_CELL, _NO_CELL)
    entry = LOG_ENTRY.pack(rules.VERBS.index(move.verb), x, y, min(now - started_at, _LONGEST_TIME))
    return play._replace(
        state=state,
        status=rules.status(play.layout, state),
        message=message,
        log=play.log + entry,
        started_at=started_at,
        moved_at=now,
    )
