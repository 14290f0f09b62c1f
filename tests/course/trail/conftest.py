import pytest

from tests.classroom.school import LESSON
from webapp.course.trail import service
from webapp.engine import gopher
from webapp.engine.board import Drawn


@pytest.fixture
def small_boards(monkeypatch):
    """Every stop deals one tiny board, on which a lucky gamble is always on offer."""
    board = Drawn(gopher.NAME, gopher.read_layout(LESSON))
    monkeypatch.setattr(service, "deal_stop", lambda _stop, _seed: board)
