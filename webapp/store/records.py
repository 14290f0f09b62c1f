"""A game as the store keeps it: its saved form, and columns for lists and rankings."""

import hashlib
import secrets
from typing import NamedTuple

from webapp.engine import saved
from webapp.engine.board import Board, Dealt
from webapp.engine.playthrough import Playthrough
from webapp.engine.protocol import Status, View


class Record(NamedTuple):
    """A row of `boards` or `history`."""

    id: str
    session_id: str
    round_id: str | None
    game: str
    label: str
    preset: str | None
    deal: str | None
    """None for a drawn board."""
    board_key: str | None
    """The same for every game on one board. None until the board is fixed."""
    daily: str | None
    """The date, as 2027-01-31, of a daily board."""
    practice: bool
    assisted: bool
    shows_odds: bool
    repeated: bool
    """When this game ended, its player had another on the same board."""
    status: Status
    turn: int
    progress: float
    elapsed: int
    """The game's clock at its latest move."""
    created_at: int
    updated_at: int
    explored_at: int
    """When `progress` last grew."""
    move_key: str | None
    saved: bytes
    """Empty in lists, which never decode a game."""


def new_record(session_id: str, play: Playthrough, now: int) -> Record:
    return Record(
        id=secrets.token_hex(8),
        session_id=session_id,
        round_id=None,
        game=play.board.game,
        label=label_of(play.board),
        preset=play.board.preset,
        deal=play.board.deal if isinstance(play.board, Dealt) else None,
        board_key=_board_key(play),
        daily=None,
        practice=False,
        assisted=False,
        shows_odds=False,
        repeated=False,
        status=play.status,
        turn=play.turn,
        progress=play.view(reveal=False).progress,
        elapsed=play.moved_at - play.started_at,
        created_at=now,
        updated_at=now,
        explored_at=now,
        move_key=None,
        saved=saved.dump(play),
    )


def after_move(record: Record, play: Playthrough, view: View, key: str | None, now: int) -> Record:
    progress = view.progress
    return record._replace(
        board_key=record.board_key or _board_key(play),
        status=play.status,
        turn=play.turn,
        progress=progress,
        elapsed=play.moved_at - play.started_at,
        updated_at=now,
        explored_at=now if progress > record.progress else record.explored_at,
        move_key=key,
        saved=saved.dump(play),
    )


def label_of(board: Board) -> str:
    """Such as "Expert, 30 × 16". It gives nothing hidden away."""
    if isinstance(board, Dealt):
        return f"{(board.preset or 'custom').title()}, {board.size.width} × {board.size.height}"
    return f"Drawn, {board.layout.width} × {board.layout.height}"


def _board_key(play: Playthrough) -> str | None:
    code = play.code
    return hashlib.sha256(code.encode()).hexdigest()[:24] if code else None
