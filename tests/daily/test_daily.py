"""The daily boards and the streak."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.coaching import finish
from tests.support.player import Player
from tests.support.sql import count_rows
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def daily(player, game="gopher"):
    response = player.post("/daily", game=game)
    assert response.status_code == 201, response.text
    return response.json


def streaks(player):
    history = player.get("/history").json
    return history["streak"], history["longest_streak"]


@pytest.mark.parametrize("game", ["gopher", "escape"])
def test_everyone_has_the_same_board_until_midnight_utc(make_app, pass_time, game):
    pass_time(clock.DAY - clock.now() % clock.DAY)
    morning = daily(Player(make_app()), game)["link"]
    pass_time(clock.DAY - 1)
    assert daily(Player(make_app()), game)["link"] == morning
    pass_time(1)
    assert daily(Player(make_app()), game)["link"] != morning


def test_another_site_has_another_board(make_app, tmp_path, player):
    elsewhere = Player(make_app(data=tmp_path / "other", database_url=""))
    assert daily(elsewhere)["link"] != daily(player)["link"]


def test_posting_again_resumes(player):
    moved = player.play(daily(player, "escape"), "check")
    assert (daily(player, "escape")["id"], daily(player)["game"]) == (moved["id"], "gopher")
    player.visit("/")
    player.submit("Resume today’s Escape")
    assert player.url.endswith(moved["id"])


def test_racing_posts_start_one_game(app, player):
    player.start()
    tabs = [Player(app) for _ in range(4)]
    for tab in tabs:
        tab.client.set_cookie("burrow", player.client.get_cookie("burrow").value)
    with ThreadPoolExecutor(len(tabs)) as pool:
        assert len({view["id"] for view in pool.map(daily, tabs)}) == 1


def test_the_streak_grows_waits_for_today_and_breaks(player, pass_time):
    for day in (1, 2):
        finish(player, daily(player))
        assert streaks(player) == (day, day)
        pass_time(clock.DAY)
    player.visit("/")
    assert "Streak: 2 days" in player.text
    pass_time(clock.DAY)
    assert streaks(player) == (0, 2)
    finish(player, daily(player))
    assert streaks(player) == (1, 2)


@pytest.mark.parametrize("delete_first", [False, True])
def test_a_replay_counts_for_nothing(player, pass_time, delete_first):
    lost = finish(player, daily(player), win=False)
    assert player.get("/daily").json["boards"][0]["status"] == "lost"
    if delete_first:
        player.post(f"/games/{lost['id']}/delete")
    player.visit("/")
    assert "Replay today’s Gopher Hunt" in player.text
    finish(player, daily(player))
    assert (player.get("/history").json["won"], streaks(player)) == (0, (0, 0))


def test_looking_stores_nothing_and_a_bad_game_is_refused(app, player):
    player.visit("/daily")
    assert "midnight UTC" in player.text
    assert [board["status"] for board in player.get("/daily").json["boards"]] == ["waiting"] * 2
    assert player.post("/daily", game="chess").status_code == 422
    assert count_rows(app, "sessions") == 0
