"""The saved form of a game.

One version byte, a CRC-32 of the rest, the lengths of four parts, and the parts: a JSON header,
the layout, the game's snapshot, and the log of timed moves. Loading never deals or replays.
"""

import struct
import zlib
from functools import lru_cache

import msgspec

from webapp.engine.board import Dealt, Drawn
from webapp.engine.catalog import GAMES
from webapp.engine.controls import Pencil
from webapp.engine.errors import BadSave, NewerSave
from webapp.engine.grid import Cell, Layout, Size
from webapp.engine.playthrough import LOG_ENTRY, Playthrough
from webapp.engine.protocol import Deal, Events
from webapp.errors import Refusal
from webapp.sentences import msg

VERSION = 2
_PREFIX = struct.Struct(">BI")
_LENGTHS = struct.Struct(">4I")
_DAMAGED = msg(
    "This saved game is damaged and cannot be opened. Your other games are not affected."
)


class _Header(msgspec.Struct, omit_defaults=True):
    game: str
    sides: tuple[int, int]
    covered: bool
    clock: tuple[int, int]
    events: Events = ()
    message: str = ""
    dealt: tuple[int, Deal, str, Cell | None] | None = None
    """The hazards, deal, seed and opening."""
    pencil: Pencil = ()
    level: Deal | None = None
    """Of a drawn board."""


def dump(play: Playthrough) -> bytes:
    board, layout = play.board, play.layout
    sides, clock = (layout.width, layout.height), (play.started_at, play.moved_at)
    header = _Header(board.game, sides, play.began_covered, clock, play.events, play.v1_message)
    header.pencil = play.pencil
    if isinstance(board, Dealt):
        header.dealt = (board.size.hazards, board.deal, board.seed.hex(), board.opening)
    else:
        header.level = board.level
    parts = [
        msgspec.json.encode(header),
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
    except (Refusal, ValueError, LookupError, struct.error, msgspec.DecodeError) as error:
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
    header = msgspec.json.decode(header_json, type=_Header)
    game, (width, height), (started_at, moved_at) = GAMES[header.game], header.sides, header.clock
    if moved_at < started_at:
        raise ValueError("the clock ran backwards")
    if width < 1 or len(cells) != width * height or len(log) % LOG_ENTRY.size:
        raise ValueError("wrong length")
    if cells.translate(None, game.SYMBOLS.encode()):
        raise ValueError("unknown symbol")
    if not all(0 <= index < len(cells) for index, _ in header.pencil):
        raise ValueError("a pencil mark is off the board")
    by_logic = (header.dealt[1] if header.dealt else header.level) == "logic"
    layout = Layout(width, height, cells.decode("ascii"), bool(header.dealt), by_logic)
    state = game.load(layout, snapshot)
    return Playthrough(
        _dealt(game.NAME, width, height, *header.dealt)
        if header.dealt
        else Drawn(game.NAME, layout, header.level),
        layout,
        state,
        game.status(layout, state),
        header.events,
        header.covered,
        log,
        started_at,
        moved_at,
        header.message,
        header.pencil,
    )


# Every move of a game loads the same board.
@lru_cache(maxsize=1024)
def _dealt(
    game: str, width: int, height: int, hazards: int, deal: Deal, seed: str, opening: Cell | None
) -> Dealt:
    size = Size(width, height, hazards)
    GAMES[game].check_size(size)
    if opening and not (0 <= opening.x < width and 0 <= opening.y < height):
        raise ValueError("the opening is off the board")
    return Dealt(game, size, deal, bytes.fromhex(seed), opening)
