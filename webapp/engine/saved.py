"""The saved form of a game.

One version byte, a CRC-32 of the rest, the lengths of four parts, and the parts: a JSON header,
the layout, the game's snapshot, and the log of timed moves. Loading never deals or replays.
"""

import json
import struct
import zlib
from typing import Any, get_args

from webapp.engine.board import Board, Dealt, Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadSave
from webapp.engine.grid import Cell, Layout, Size
from webapp.engine.playthrough import LOG_ENTRY, Playthrough
from webapp.engine.protocol import Deal, Rules
from webapp.errors import Refusal

VERSION = 1
_PREFIX = struct.Struct(">BI")
_LENGTHS = struct.Struct(">4I")
# When a value keeps its length, SQLite writes only the pages that differ. So a large game is padded
# to keep its length, and its parts their places, from most moves to the next.
_LARGE, _LARGE_HEADER, _LOG_BLOCK = 4096, 384, 1024
_DEALS = get_args(Deal)
_DAMAGED = "This saved game is damaged and cannot be opened. Your other games are not affected."


def dump(play: Playthrough) -> bytes:
    board, layout = play.board, play.layout
    header: dict[str, Any] = {
        "game": board.game,
        "sides": (layout.width, layout.height),
        "message": play.message,
        "covered": play.began_covered,
        "clock": (play.started_at, play.moved_at),
    }
    if isinstance(board, Dealt):
        header["dealt"] = (board.size.hazards, board.deal, board.seed.hex(), board.opening)
    parts = [
        json.dumps(header).encode(),
        layout.cells.encode(),
        play.rules.dump(play.state),
        play.log,
    ]
    padding = b""
    if sum(map(len, parts)) > _LARGE:
        parts[0] = parts[0].ljust(_LARGE_HEADER)
        padding = bytes(-len(play.log) % _LOG_BLOCK)
    body = b"".join((_LENGTHS.pack(*map(len, parts)), *parts, padding))
    return _PREFIX.pack(VERSION, zlib.crc32(body)) + body


def load(data: bytes) -> Playthrough:
    try:
        version, checksum = _PREFIX.unpack_from(data)
        if checksum != zlib.crc32(memoryview(data)[_PREFIX.size :]):
            raise ValueError("wrong checksum")
        if version == VERSION:
            return _read(*_split(data))
    except (Refusal, ValueError, LookupError, TypeError, struct.error) as error:
        raise BadSave(_DAMAGED) from error
    raise BadSave("This game was saved by a newer version of Burrow. This site needs an upgrade.")


def _split(data: bytes) -> list[bytes]:
    parts, start = [], _PREFIX.size + _LENGTHS.size
    for length in _LENGTHS.unpack_from(data, _PREFIX.size):
        parts.append(data[start : start + length])
        start += length
    if start > len(data) or any(data[start:]):
        raise ValueError("wrong length")
    return parts


def _read(header_json: bytes, cells: bytes, snapshot: bytes, log: bytes) -> Playthrough:
    header = json.loads(header_json.decode())
    game, (width, height) = GAMES[header["game"]], header["sides"]
    layout = Layout(width, height, cells.decode("ascii"), dealt="dealt" in header)
    started_at, moved_at = header["clock"]
    message, covered = header["message"], header["covered"]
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
        board = _read_dealt(game, layout, *header["dealt"])
    state = game.load(layout, snapshot)
    status = game.status(layout, state)
    return Playthrough(board, layout, state, status, message, covered, log, started_at, moved_at)


def _read_dealt(
    game: Rules[Any], layout: Layout, hazards: int, deal: Deal, seed: str, opening: list[int] | None
) -> Dealt:
    size, (x, y) = Size(layout.width, layout.height, hazards), opening or (0, 0)
    game.check_size(size)
    on_board = 0 <= x < size.width and 0 <= y < size.height
    if not (_whole(hazards, x, y) and on_board and deal in _DEALS):
        raise ValueError("not a dealt board")
    return Dealt(game.NAME, size, deal, bytes.fromhex(seed), Cell(x, y) if opening else None)


def _whole(*numbers: object) -> bool:
    return all(isinstance(number, int) for number in numbers)
