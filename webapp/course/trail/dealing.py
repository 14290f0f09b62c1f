"""A fresh board for a stop."""

from webapp.course.lessons import LESSONS
from webapp.course.trail.stops import STOPS
from webapp.engine.board import Board, Drawn, layout_of, seeded
from webapp.engine.catalog import GAMES
from webapp.engine.grid import Size


def deal_stop(stop_id: str, seed: bytes) -> Board:
    stop = STOPS[stop_id]
    size = Size(stop.width, stop.height, 20)
    layout = layout_of(seeded(stop.game, size, LESSONS[stop.lesson].deal, seed))
    return Drawn(stop.game, GAMES[stop.game].read_layout(layout.text))
