"""A board's identity: all that is needed to make its layout again."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache

from webapp.engine.catalog import GAMES
from webapp.engine.errors import BadBoard
from webapp.engine.grid import Cell, Layout, Size
from webapp.engine.protocol import Deal
from webapp.engine.random_stream import RandomStream
from webapp.engine.text import normalize, tidy
from webapp.sentences import msg

SEED_BYTES = 8
MAX_SEED_CHARACTERS = 64


@dataclass(frozen=True, slots=True)
class Dealt:
    game: str
    size: Size
    deal: Deal
    seed: bytes
    opening: Cell | None = None

    @property
    def fixed(self) -> bool:
        """False while the layout still waits for the player's first dig."""
        return self.opening is not None or GAMES[self.game].OPENING_VERB is None

    @property
    def preset(self) -> str | None:
        presets = GAMES[self.game].PRESETS
        return next((name for name, size in presets.items() if size == self.size), None)


@dataclass(frozen=True, slots=True)
class Drawn:
    game: str
    layout: Layout
    level: Deal | None = None
    """A deal whose promise the layout is known to keep, for the coach. A link leaves it out."""
    fixed = True
    preset = None


Board = Dealt | Drawn


def seed_from_text(text: str) -> bytes:
    # Normalizing can lengthen text (… becomes three dots) as well as shorten it.
    if min(len(text.strip()), len(normalize(text).strip())) > MAX_SEED_CHARACTERS:
        raise BadBoard(msg("A seed can have at most {most} characters.", most=MAX_SEED_CHARACTERS))
    return hashlib.sha256(tidy(text).encode(errors="surrogatepass")).digest()[:SEED_BYTES]


def seeded(game: str, size: Size, deal: Deal, seed: bytes) -> Dealt:
    """A fixed board. The seed picks its opening, away from the edges so that it is a full 3 × 3."""
    if GAMES[game].OPENING_VERB is None:
        return Dealt(game, size, deal, seed)
    stream = RandomStream(b"opening" + seed)
    (x,) = stream.sample(range(1, size.width - 1), 1)
    (y,) = stream.sample(range(1, size.height - 1), 1)
    return Dealt(game, size, deal, seed, Cell(x, y))


def layout_of(board: Board) -> Layout:
    return board.layout if isinstance(board, Drawn) else _deal(board)


@lru_cache(maxsize=128)
def _deal(board: Dealt) -> Layout:
    stream = RandomStream(board.game.encode() + board.seed)
    return GAMES[board.game].deal(board.size, board.deal, board.opening, stream)
