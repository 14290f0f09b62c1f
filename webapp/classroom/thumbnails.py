"""A board as a few SVG paths, cheap enough to draw for a whole class every second."""

import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from cachetools import LRUCache

from webapp.classroom.models import Attempt, Student
from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.engine import saved
from webapp.engine.errors import BadSave
from webapp.engine.protocol import View
from webapp.games import queries
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.players.transactions import reading

_RUNS = {
    game: {tone: re.compile(f"[{re.escape(symbols)}]+") for tone, symbols in aids.tones.items()}
    for game, aids in TEACHING_AIDS.items()
}


class Thumbnail(NamedTuple):
    width: int
    height: int
    paths: dict[str, str]
    """By tone: a line along each run of cells, to be stroked one cell wide."""


# By game, so that each move replaces the picture before it.
_drawn: LRUCache[str, tuple[int, Thumbnail]] = LRUCache(2000)
_lock = threading.Lock()


def thumbnails(player: Player, students: Iterable[Student]) -> dict[str, Thumbnail | None]:
    """By seat id. None for a damaged game, which must not take the dashboard down."""
    with reading(player) as tx:
        return {one.seat.id: _latest(tx, one.latest) for one in students if one.latest}


def _latest(tx: Transaction, attempt: Attempt) -> Thumbnail | None:
    with _lock:
        turn, picture = _drawn.get(attempt.game_id, (None, None))
    if turn != attempt.turn and (row := queries.find(tx, attempt.seat_id, attempt.game_id)):
        with suppress(BadSave):
            picture = _draw(row.game, saved.load(row.saved).view(reveal=False))
            with _lock:
                _drawn[row.id] = row.turn, picture
    return picture


def _draw(game: str, view: View) -> Thumbnail:
    rows = [_row_paths(game, y, row) for y, row in enumerate(view.rows)]
    paths = zip(_RUNS[game], map("".join, zip(*rows, strict=True)), strict=True)
    return Thumbnail(view.width, view.height, dict(paths))


@lru_cache(maxsize=8192)
def _row_paths(game: str, y: int, row: str) -> tuple[str, ...]:
    """A move changes few rows, and a class has many in common."""
    return tuple(
        "".join([f"M{run.start()} {y}h{len(run[0])}" for run in runs.finditer(row)])
        for runs in _RUNS[game].values()
    )
