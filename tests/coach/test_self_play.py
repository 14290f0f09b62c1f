import pytest

from webapp.coach.catalog import COACHES
from webapp.coach.self_play import coach_wins
from webapp.engine.board import seeded
from webapp.engine.grid import Size
from webapp.engine.playthrough import advance, begin


def hints_win(play):
    while play.status == "playing":
        play = advance(play, COACHES[play.board.game].hint(play.view()).move, now=0)
    return play.status == "won"


@pytest.mark.parametrize(
    ("game", "size", "count"), [("gopher", Size(7, 7, 12), 20), ("escape", Size(10, 10, 20), 8)]
)
def test_it_wins_just_the_boards_that_the_hints_win(game, size, count):
    starts = [begin(seeded(game, size, "classic", bytes([seed]) * 8)) for seed in range(count)]
    wins = list(map(coach_wins, starts))
    assert wins == list(map(hints_win, starts)) and set(wins) == {True, False}
