"""A game in progress, of any kind: its board, timed moves and present state.

Times are milliseconds on whatever clock the caller keeps.
"""

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from webapp.engine import links
from webapp.engine.board import Board, Dealt, layout_of
from webapp.engine.catalog import GAMES
from webapp.engine.controls import Pencil
from webapp.engine.errors import GameOver, IllegalMove, MalformedMove
from webapp.engine.grid import Cell, Layout, cell_at
from webapp.engine.protocol import WON_BY_OPENING, Events, Move, Rules, Status, View
from webapp.engine.text import tidy
from webapp.sentences import Grouped, Text, msg, paragraph
from webapp.sentences.text import Show

MAX_TURNS = 50_000
MAX_MOVE_CHARACTERS = 200

LOG_ENTRY = struct.Struct(">BBBI")
"""A move in the log: verb, x, y, and milliseconds since the first move."""
_NO_CELL = 255
_LONGEST_TIME = 2**32 - 1


@dataclass(frozen=True)
class _Verbatim(Text):
    """Words that come ready-made, and so cannot be translated."""

    words: str

    def render(self, show: Show) -> str:
        return show(self.words)


class Playthrough(NamedTuple):
    board: Board
    layout: Layout
    state: Any
    status: Status
    events: Events
    """What the last move did."""
    began_covered: bool
    """The board was dealt at the first dig, so that dig is in the log."""
    log: bytes = b""
    started_at: int = 0
    moved_at: int = 0
    v1_message: str = ""
    """The English that a version 1 save has in place of events. The next move drops it."""
    pencil: Pencil = ()
    """In no `view`, so that neither the coach nor a class can be swayed by it."""

    @property
    def message(self) -> Text:
        """What the last move did, in words. Falsy when there is nothing to say."""
        if self.v1_message:
            return _Verbatim(self.v1_message)
        sentences, width = self.rules.EVENT_SENTENCES, self.layout.width
        # A newer version may have saved an event that this one has no words for.
        known = [event for event in self.events if event.name in sentences]
        return paragraph(*(sentences[name](cell_at(place, width), n) for name, place, n in known))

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
    events = (WON_BY_OPENING,) if status == "won" else ()
    return Playthrough(board, layout, state, status, events, began_covered=not board.fixed)


def check_not_over(play: Playthrough) -> None:
    if play.status == "won":
        raise GameOver(msg("This game is over: it was won. It takes no more moves."))
    if play.status == "lost":
        raise GameOver(msg("This game is over: it was lost. It takes no more moves."))


def read_move(play: Playthrough, text: str) -> Move:
    check_not_over(play)
    words = tidy(text)
    if len(words) > MAX_MOVE_CHARACTERS:
        raise MalformedMove(
            msg("A move can have at most {most} characters.", most=MAX_MOVE_CHARACTERS)
        )
    return play.rules.parse_move(words, play.layout.width, play.layout.height)


def deals(play: Playthrough, move: Move) -> bool:
    """Whether this move fixes the layout, which is the one move that can take long."""
    return not play.board.fixed and move.verb == play.rules.OPENING_VERB


def advance(
    play: Playthrough, move: Move, now: int, deal: Callable[[Board], Layout] = layout_of
) -> Playthrough:
    """The game after a move that `read_move` gave. Raises IllegalMove or NoFairBoard."""
    if play.turn >= MAX_TURNS and move.verb in play.rules.ENDLESS_VERBS:
        raise IllegalMove(
            msg(
                "After {most} turns a game takes no more {command} moves.",
                most=Grouped(MAX_TURNS),
                command=move.verb,
            )
        )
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
        raise IllegalMove(
            msg("This game has turns 0 to {last}, and no turn {turn}.", last=play.turn, turn=turn)
        )
    past = next(past for _, past in replay(play) if past.turn == turn)
    return past._replace(started_at=now - (past.moved_at - past.started_at), moved_at=now)


def _apply(play: Playthrough, move: Move, now: int) -> Playthrough:
    rules = play.rules
    state, events = rules.apply(play.layout, play.state, move)
    started_at = play.started_at if play.log else now
    # A server's clock can be set back; a game's never runs backwards.
    now = max(now, play.moved_at) if play.log else now
    x, y = move.cell or (_NO_CELL, _NO_CELL)
    entry = LOG_ENTRY.pack(rules.VERBS.index(move.verb), x, y, min(now - started_at, _LONGEST_TIME))
    return play._replace(
        state=state,
        status=rules.status(play.layout, state),
        events=events,
        log=play.log + entry,
        started_at=started_at,
        moved_at=now,
        v1_message="",
    )
