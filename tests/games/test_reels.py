"""The stretches of a review that its page plays by itself."""

import pytest

from tests.support.boards import STRIP, TUNNEL
from tests.support.coaching import open_round
from tests.support.player import Player
from webapp.web.games import reels

GAMES = [
    ("gopher", STRIP, ["flag 0 0", "0 1", "unflag 0 0", "2 1", "4 2"]),
    ("escape", TUNNEL, ["check", "down", "up", "right", "right"]),
]


@pytest.mark.parametrize(("game", "layout", "moves"), GAMES)
def test_reels_show_what_stepping_shows_at_the_times_played(
    player, pass_time, monkeypatch, game, layout, moves
):
    monkeypatch.setattr(reels, "MOST_FRAMES", 4)
    view = player.start(game, layout=layout)
    for number, move in enumerate(moves):
        pass_time(number * 100)
        player.play(view, move)
    url, board, times = f"/games/{view['id']}/review", {}, []
    for first in (1, 5):
        reel = player.get(f"{url}?reel&move={first}").json
        assert len(reel["frames"][0]["cells"]) == view["width"] * view["height"]
        for number, frame in enumerate(reel["frames"], start=first):
            board |= dict(frame["cells"])
            times.append((frame["from"], frame["until"]))
            cells = player.visit(f"{url}?move={number}").select("#board tbody td")
            for at, cell in enumerate(cells):
                y, x = divmod(at, view["width"])
                label = cell.span["aria-label"].partition(";")[0]
                assert f'aria-label="{label}"' in reel["tiles"][board[at]].format(x, y)
                assert ("mark-target" in cell["class"]) == (at == frame["played"])
    assert times == [(0, 0), (0, 100), (100, 300), (300, 600), (600, 1000), (1000, None)]


def test_a_reel_is_refused_wherever_the_review_is(app, player, friend):
    host, student = Player(app), Player(app)
    _, in_round = open_round(host, student, layout=STRIP)
    student.play(in_round, "0 0")
    unfinished = player.play(player.start(layout=STRIP), "0 1")

    def status(who, view, move=1):
        return who.get(f"/games/{view['id']}/review?reel&move={move}").status_code

    assert status(student, in_round) == status(player, unfinished) == 409
    lost = player.play(unfinished, "0 0")
    assert [status(player, lost, move) for move in (0, 999, "x")] == [200, 200, 422]
    assert status(friend, lost) == 404
