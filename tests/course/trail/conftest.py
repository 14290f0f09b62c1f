from itertools import count

import pytest

from tests.classroom.school import LESSON
from webapp.course.trail import service
from webapp.engine import gopher
from webapp.engine.board import Drawn
from webapp.games import moves, new_games


@pytest.fixture
def small_boards(monkeypatch):
    """Every stop deals one tiny board, on which a lucky gamble is on offer. Each counts as new."""
    board, keys = Drawn(gopher.NAME, gopher.read_layout(LESSON)), count()
    monkeypatch.setattr(service, "deal_stop", lambda _stop, _seed: board)
    for module in (moves, new_games):
        monkeypatch.setattr(module, "board_key", lambda _play: str(next(keys)))
