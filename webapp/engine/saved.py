"""The saved form of a game.

One version byte, a CRC-32 of the rest, the lengths of four parts, and the parts: a JSON header,
the layout, the game's snapshot, and the log of timed moves. Loading never deals or replays.
"""

import json
import struct
import zlib
from functools import lru_cache
from typing import Any, get_args

from webapp.engine.board import Board, Dealt, Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadSave, NewerSave
from webapp.engine.grid import Cell, Layout, Size
from webapp.engine.playthrough import LOG_ENTRY, Playthrough
from webapp.engine.protocol import Deal, Event, Events
from webapp.errors import Refusal
from webapp.sentences import msg

VERSION = 2
_PREFIX = struct.Struct(">BI")
_LENGTHS = struct.Struct(">4I")
_JSON = json.JSONEncoder(check_circular=False, separators=(",", ":"))
_DEALS = get_args(Deal)
_DAMAGED = msg(
    "This saved game is damaged and cannot be opened. Your other games are not affected."
)


def dump(play: Playthrough) -> bytes:
    board, layout = play.board, play.layout
    header: dict[str, Any] = {
        "game": board.game,
        "sides": (layout.width, layout.height),
        "events": play.events,
        "covered": play.began_covered,
        "clock": (play.started_at, play.moved_at),
    }
    if play.v1_message:
        header["message"] = play.v1_message
    if isinstance(board, Dealt):
        header["dealt"] = (board.size.hazards, board.deal, board.seed.hex(), board.opening)
    parts = [
        _JSON.encode(header).encode(),
        layout.cells.encode(),
        play.rules.dump(play.state),
        play.log,
    ]
    body = b"".join((_LENGTHS.pack(*map(len, parts)), *parts))
    return _PREFIX.pack(VERSION, zlib.crc32(body)) + body


def load(data: bytes) -> Playthrough:
    try:
        version, checksum = _PREFIX.unpack_from(data)
        if checksum != zlib.crc32(memoryview(data)[_PREFIX.size :]):
            raise ValueError("wrong checksum")
        # The versions differ only in header keys and padding, so one reader serves both.
        if version in (1, VERSION):
            return _read(*_split(data))
    except (Refusal, ValueError, LookupError, TypeError, struct.error) as error:
        raise BadSave(_DAMAGED) from error
    raise NewerSave(
        msg("This game was saved by a newer version of Burrow. This site needs an upgrade.")
    )


def _split(data: bytes) -> list[bytes]:
    parts, start = [], _PREFIX.size + _LENGTHS.size
    for length in _LENGTHS.unpack_from(data, _PREFIX.size):
        parts.append(data[start : start + length])
        start += length
    # Version 1 padded a large game with zeros.
    if start > len(data) or any(data[start:]):
        raise ValueError("wrong length")
    return parts


def _read(header_json: bytes, cells: bytes, snapshot: bytes, log: bytes) -> Playthrough:
    header = json.loads(header_json.decode())
    game, (width, height) = GAMES[header["game"]], header["sides"]
    layout = Layout(width, height, cells.decode("ascii"), dealt="dealt" in header)
    started_at, moved_at = header["clock"]
    message, covered = header.get("message", ""), header["covered"]
    events = _read_events(header.get("events", ()))
    if not (_whole(width, height, started_at, moved_at) and width > 0):
        raise ValueError("not a whole number")
    if moved_at < started_at:
        raise ValueError("the clock ran backwards")
    if len(cells) != width * height or len(log) % LOG_ENTRY.size:
        raise ValueError("wrong length")
    if cells.translate(None, game.SYMBOLS.encode()) or not isinstance(message, str):
        raise ValueError("unknown symbol")
    board: Board = Drawn(game.NAME, layout)
    if layout.dealt:
        hazards, deal, seed, opening = header["dealt"]
        board = _read_dealt(game.NAME, width, height, hazards, deal, seed, *(opening or ()))
    state = game.load(layout, snapshot)
    status = game.status(layout, state)
    return Playthrough(
        board, layout, state, status, events, covered, log, started_at, moved_at, message
    )


def _read_events(entries: list[list[Any]]) -> Events:
    events = []
    for name, place, number in entries:
        if not (isinstance(name, str) and isinstance(place, int) and isinstance(number, int)):
            raise ValueError("not an event")
        events.append(Event(name, place, number))
    return tuple(events)


# Every move of a game loads the same board. Typed, or a damaged 3.0 would pass for a cached 3.
@lru_cache(maxsize=1024, typed=True)
def _read_dealt(
    game: str, width: int, height: int, hazards: int, deal: Deal, seed: str, *opening: int
) -> Dealt:
    size, (x, y) = Size(width, height, hazards), opening or (0, 0)
    GAMES[game].check_size(size)
    on_board = 0 <= x < size.width and 0 <= y < size.height
    if not (_whole(hazards, x, y) and on_board and deal in _DEALS):
        raise ValueError("not a dealt board")
    return Dealt(game, size, deal, bytes.fromhex(seed), Cell(x, y) if opening else None)


def _whole(*numbers: object) -> bool:
    return set(map(type, numbers)) == {int}
