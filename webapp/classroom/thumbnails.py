"""A board as a few SVG paths, cheap enough to draw for a whole class every second."""

import re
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
    paths = {
        tone: "".join(
            [
                f"M{run.start()} {y}h{len(run[0])}"
                for y, row in enumerate(view.rows)
                for run in runs.finditer(row)
            ]
        )
        for tone, runs in _RUNS[game].items()
    }
    return Thumbnail(view.width, view.height, paths)
