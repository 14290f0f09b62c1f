"""A board as a few SVG paths, cheap enough to draw for a whole class every second."""

import re
from functools import lru_cache
from typing import NamedTuple

from webapp.classroom.kits import KITS
from webapp.engine.protocol import View

_RUNS = {
    game: {tone: re.compile(f"[{re.escape(symbols)}]+") for tone, symbols in kit.tones.items()}
    for game, kit in KITS.items()
}


class Thumbnail(NamedTuple):
    width: int
    height: int
    paths: dict[str, str]
    """By tone: a line along each run of cells, to be stroked one cell wide."""


def thumbnail(game: str, view: View) -> Thumbnail:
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
