"""A fresh board for a stop.

It is a drawn board, so its link holds the layout itself and does not depend on these dealers.
"""

from random import Random

from webapp.course.lessons import LESSONS
from webapp.course.trail.caves import deal_cave
from webapp.course.trail.lawns import deal_lawn
from webapp.course.trail.stops import STOPS, Lawn
from webapp.engine.board import Board, Drawn


def deal_stop(stop_id: str, seed: bytes) -> Board:
    stop, chance = STOPS[stop_id], Random(stop_id.encode() + seed)
    if isinstance(stop.shape, Lawn):
        layout = deal_lawn(stop.shape, stop.needs, chance)
    else:
        layout = deal_cave(stop.shape, stop.needs, chance)
    return Drawn(stop.game, layout, LESSONS[stop.lesson].deal)
