"""A game as it is stored: its saved form, and columns for lists and rankings."""

import hashlib
from typing import NamedTuple

from webapp.engine import links
from webapp.engine.board import Dealt
from webapp.engine.labels import board_label
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import Status
from webapp.sentences import Message


class GameRow(NamedTuple):
    id: str
    session_id: str
    """Its owner: a browser's session, or one that a browser holds."""
    mode: str
    """Names its policy."""
    mode_key: str | None
    """Which one of that mode it belongs to: a round's id, or a daily board's date."""
    game: str
    preset: str | None
    deal: str | None
    """None for a drawn board."""
    width: int
    height: int
    board_key: str | None
    """The same for every game on one board. None until the board is fixed."""
    practice: bool
    assisted: bool
    shows_odds: bool
    repeated: bool
    """When this game ended, its owner had seen more than the start of its board in another."""
    status: Status
    turn: int
    progress: float
    elapsed: int
    """The game's clock at its latest move."""
    created_at: int
    updated_at: int
    explored_at: int
    """When `progress` last grew."""
    saved: bytes
    """Empty in lists, which never decode a game."""

    @property
    def label(self) -> Message:
        return board_label(self.preset, self.deal is None, self.width, self.height)

    @property
    def untouched(self) -> bool:
        """It has shown its player no more than its link shows anyone."""
        return self.status == "playing" and not (self.turn or self.assisted)

    @property
    def shows_its_board(self) -> bool:
        """Its player has seen more than the board's start. Practice follows a game that did."""
        return self.practice or not self.untouched


class Kind(NamedTuple):
    """The boards that share their records."""

    game: str
    preset: str | None
    deal: str | None


class Tally(NamedTuple):
    """The games that count for records, on one kind of board."""

    game: str
    preset: str | None
    deal: str | None
    played: int
    won: int
    best_time: int | None

    @property
    def kind(self) -> Kind:
        return Kind(self.game, self.preset, self.deal)


def board_key(play: Playthrough) -> str | None:
    board, layout = play.board, play.layout
    if not board.fixed:
        return None
    # Not by its code, since a seed's fair deal and its classic one can be the same layout.
    cells = f"{board.game} {layout.width} {layout.cells}"
    name = cells if isinstance(board, Dealt) else links.encode(board)
    return hashlib.sha256(name.encode()).hexdigest()[:24]
