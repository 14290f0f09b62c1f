"""The daily boards and the streak."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from urllib.parse import urlsplit

import pytest

from tests.challenges.friends import enter, make
from tests.support.boards import CORNER
from tests.support.coaching import finish, open_round
from tests.support.player import Player
from tests.support.sql import count_rows
from webapp.daily import service as daily_service
from webapp.engine import gopher, links
from webapp.engine.board import Drawn
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def daily(player, game="gopher", **fields):
    response = player.post("/daily", game=game, **fields)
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


def test_escape_is_dealt_by_logic_and_gopher_hunt_fairly(player):
    deals = [links.decode(daily(player, game)["link"]).deal for game in ("escape", "gopher")]
    assert deals == ["logic", "fair"]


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


def lose_by_its_link(player, link):
    return finish(player, player.start(code=link), win=False)


def lose_and_delete(player, link):
    player.post(f"/games/{lose_by_its_link(player, link)['id']}/delete")


def lose_in_a_challenge(player, link):
    finish(player, enter(player, make(player, code=link), "Ada") | {"link": link}, win=False)


def take_a_hint_by_its_link(player, link):
    finish(player, player.get(f"/games/{player.post(f'{link}/hint').json['id']}").json, win=False)


def open_it_in_class(player, link):
    open_round(Player(player.client.application), player, code=link)


@pytest.mark.parametrize("begun_first", [False, True])
@pytest.mark.parametrize(
    "scout",
    [
        lose_by_its_link,
        lose_and_delete,
        lose_in_a_challenge,
        take_a_hint_by_its_link,
        open_it_in_class,
    ],
)
def test_a_board_seen_elsewhere_earns_no_streak(player, friend, pass_time, scout, begun_first):
    begun = daily(player) if begun_first else None
    scout(player, daily(friend)["link"])
    finish(player, begun or daily(player))
    assert (streaks(player), player.get("/history").json["won"]) == ((0, 0), 0)


@pytest.mark.parametrize("begun_first", [False, True])
def test_todays_board_is_the_daily_by_its_link_too(player, friend, pass_time, begun_first):
    if begun_first:
        daily(player)
    won = finish(player, player.start(code=daily(friend)["link"]))
    assert (streaks(player), player.get("/daily").json["boards"][0]["id"]) == ((1, 1), won["id"])
    player.visit("/")
    assert "Replay today’s Gopher Hunt" in player.text


def test_a_first_try_in_a_friends_challenge_is_the_daily_too(player, friend, pass_time):
    won = finish(friend, daily(friend))
    path = urlsplit(friend.post("/challenges", name="Al", game_id=won["id"]).json["url"]).path
    view = enter(player, path, "Fi")
    assert daily(player)["id"] == view["id"]
    finish(player, view | {"link": won["link"]})
    assert player.get("/daily").json["boards"][0]["status"] == "won"
    assert streaks(player) == (1, 1)


def test_a_newcomer_far_from_utc_gets_the_daily_by_its_link(player, friend, pass_time):
    pass_time(clock.DAY - clock.now() % clock.DAY + 2 * clock.HOUR)
    link = daily(friend, utc_offset="-08:00")["link"]
    finish(player, player.post("/games", code=link).json)
    daily(player, utc_offset="-08:00")
    assert streaks(player) == (1, 1)


def test_todays_game_is_shared_as_the_daily_and_an_older_one_as_its_board(player, pass_time):
    def shared():
        return player.visit(f"/games/{view['id']}").find(id="share-link")["value"]

    view = daily(player)
    assert shared() == "http://localhost/daily"
    pass_time(clock.DAY)
    assert shared() == view["link"]
    finish(player, player.start(code=view["link"]))
    assert streaks(player) == (0, 0)


def test_a_start_deleted_untouched_was_no_try(player, pass_time):
    player.post(f"/games/{daily(player)['id']}/delete")
    player.visit("/")
    assert "Play today’s Gopher Hunt" in player.text
    finish(player, daily(player))
    assert streaks(player) == (1, 1)


@pytest.fixture
def begin_at(player, pass_time, monkeypatch):
    """Each day's board is won by a dig at 0 0. A `moment` is as "04T15:00-08:00", in January."""

    def one_move_to_win(_player, _game, day):
        return Drawn("gopher", gopher.read_layout("...\n" * int(day[-2:]) + CORNER))

    def begin(moment, *, gives_zone=True):
        pass_time(time_until(moment))
        return daily(player, utc_offset=moment[-6:] if gives_zone else "")

    monkeypatch.setattr(daily_service, "_board", one_move_to_win)
    return begin


def time_until(moment):
    return int(datetime.fromisoformat(f"2100-01-{moment}").timestamp()) * 1000 - clock.now()


@pytest.fixture
def win_at(player, begin_at):
    def win(moment, *, gives_zone=True):
        player.play(begin_at(moment, gives_zone=gives_zone), "0 0")
        return streaks(player)[0]

    return win


def test_a_board_finished_days_later_fills_no_gap(player, begin_at, win_at, pass_time):
    win_at("01T12:00+00:00"), win_at("02T12:00+00:00")
    third = begin_at("03T12:00+00:00")
    win_at("04T12:00+00:00")
    pass_time(clock.DAY)
    assert player.play(third, "0 0")["status"] == "won"
    assert streaks(player) == (1, 2)


@pytest.mark.parametrize(
    ("begun", "won", "streak"),
    [
        ("04T00:00-08:00", "04T23:59-08:00", 1),
        ("04T12:00-08:00", "05T00:00-08:00", 0),
        ("04T23:55-08:00", "05T00:10-08:00", 1),
        ("04T23:55-08:00", "05T01:00-08:00", 0),
    ],
)
def test_a_win_counts_until_midnight_or_for_an_hour(
    player, begin_at, pass_time, begun, won, streak
):
    view = begin_at(begun)
    pass_time(time_until(won))
    player.play(view, "0 0")
    assert streaks(player) == (streak, streak)


def test_a_later_zone_does_not_make_a_win_late(player, begin_at, win_at, pass_time):
    view = begin_at("04T08:00+00:00")
    pass_time(time_until("04T20:00+00:00"))
    player.play(view, "0 0")
    assert win_at("05T20:00+09:00") == 2


@pytest.mark.parametrize(
    ("first", "second", "own", "in_utc"),
    [
        ("04T15:00-08:00", "05T17:00-08:00", 2, 1),
        ("04T17:00-08:00", "05T15:00-08:00", 2, 1),
        ("04T05:00+05:45", "05T06:00+05:45", 2, 1),
        ("04T15:00-08:00", "04T17:00-08:00", 1, 2),
        ("04T23:00-08:00", "06T01:00-08:00", 1, 2),
    ],
)
def test_a_day_is_the_players_own_if_the_zone_is_given(player, win_at, first, second, own, in_utc):
    assert [win_at(first), win_at(second)] == [1, own]
    assert player.get("/daily").json["date"] == f"2100-01-{second[:2]}"
    player.client.delete_cookie("burrow")
    assert [win_at(moment, gives_zone=False) for moment in (first, second)] == [1, in_utc]


@pytest.mark.parametrize("hour", ["08:00+11:00", "12:00+01:00", "20:00-08:00"])
def test_a_streak_kept_in_utc_goes_on_in_the_players_zone(win_at, hour):
    assert [win_at(f"0{day}T{hour}", gives_zone=False) for day in (4, 5)] == [1, 2]
    # West of Greenwich, the evening of the 5th has already won the board of the 6th.
    grown = [2, 3] if "-" in hour else [3, 4]
    assert [win_at(f"0{day}T{hour}") for day in (6, 7)] == grown


def test_changing_zone_buys_no_second_first_try(player, pass_time):
    for zone in ("-12:00", "+14:00"):
        lost = finish(player, daily(player, utc_offset=zone), win=False)
        player.post(f"/games/{lost['id']}/delete")
    finish(player, daily(player, utc_offset="-12:00"))
    assert streaks(player) == (0, 0)


def test_the_page_sends_the_last_zone_again_with_scripts_off(player):
    view = daily(player, utc_offset="-9:30")
    player.visit("/")
    assert "midnight UTC-09:30" in player.text
    player.submit("Resume today’s Gopher Hunt")
    assert player.url.endswith(view["id"])


def test_looking_stores_nothing_and_a_bad_game_is_refused(app, player):
    player.visit("/daily")
    assert "midnight UTC" in player.text
    assert [board["status"] for board in player.get("/daily").json["boards"]] == ["waiting"] * 2
    assert player.post("/daily", game="chess").status_code == 422
    assert "time zone" in player.post("/daily", game="gopher", utc_offset="+25:00").json["error"]
    assert count_rows(app, "sessions") == 0
