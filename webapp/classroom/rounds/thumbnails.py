"""A board as a few SVG paths, cheap enough to draw for a whole class every second."""

import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import count, repeat

from cachetools import LRUCache

from webapp.classroom.rounds import queries
from webapp.classroom.rounds.models import Student
from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.engine import saved
from webapp.engine.errors import BadSave
from webapp.engine.playthrough import Playthrough
from webapp.players.player import Player
from webapp.players.transactions import reading

_RUNS = {
    game: {tone: re.compile(f"[{re.escape(symbols)}]+") for tone, symbols in aids.tones.items()}
    for game, aids in TEACHING_AIDS.items()
}

# By game, with its turn, so that each move replaces the picture before it.
_drawn: LRUCache[str, tuple[int, str]] = LRUCache(2000)
_lock = threading.Lock()


def thumbnails(player: Player, students: Iterable[Student]) -> dict[str, str]:
    """SVG, by game id. It is empty for a damaged game, which must not take the dashboard down."""
    played = [one.latest for one in students if one.latest]
    with _lock:
        known = {one.game_id: _drawn.get(one.game_id, (-1, "")) for one in played}
    if moved := {
        one.game_id: one.updated_at for one in played if known[one.game_id][0] != one.turn
    }:
        with reading(player) as tx:
            rows = queries.saved_since(tx, played[0].round_id, min(moved.values()))
        for game_id, turn, data in rows:
            if game_id in moved:
                with suppress(BadSave):
                    known[game_id] = turn, _draw(saved.load(data))
        with _lock:
            _drawn.update(known)
    return {game_id: picture for game_id, (_, picture) in known.items()}


def _draw(play: Playthrough) -> str:
    game, view = play.board.game, play.view(reveal=False)
    rows = map(_row_paths, repeat(game), count(), view.rows)
    paths = zip(_RUNS[game], map("".join, zip(*rows, strict=True)), strict=True)
    return (
        f'<svg viewBox="0 -.5 {view.width} {view.height}" aria-hidden="true">'
        '<rect y="-.5" width="100%" height="100%"/>'
        + "".join([f'<path class="{tone}" d="{path}"/>' for tone, path in paths if path])
        + "</svg>"
    )


@lru_cache(maxsize=8192)
def _row_paths(game: str, y: int, row: str) -> tuple[str, ...]:
    """For each tone, a line along each run of its cells. A move changes few rows."""
    return tuple(
        "".join([f"M{run.start()} {y}h{len(run[0])}" for run in runs.finditer(row)])
        for runs in _RUNS[game].values()
    )
