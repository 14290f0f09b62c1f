"""Leaving a game for a new board."""

import pytest

from tests.support.boards import STRIP

pytestmark = pytest.mark.both_databases


def begin(player, **fields):
    return player.play(player.start(preset="expert", deal="classic", **fields), "dig 5 5")


def restart(player, view, **fields):
    return player.start(preset="expert", deal="classic", replaces=view["id"], **fields)


def unfinished(player):
    return {game["id"] for game in player.get("/").json["games"]}


def records(player):
    return [(row["played"], row["won"]) for row in player.get("/history").json["records"]]


def test_restarts_leave_one_game_and_count_as_played(player):
    view = begin(player)
    for _ in range(3):
        view = player.play(restart(player, view, turn=view["turn"]), "dig 5 5")
    assert unfinished(player) == {view["id"]}
    assert records(player) == [(3, 0)]


def test_a_board_that_was_not_looked_at_is_not_counted(player):
    untouched = restart(player, player.start(preset="expert", seed="unseen"))
    last = restart(player, player.play(untouched, "flag 0 0"))
    assert (unfinished(player), records(player)) == ({last["id"]}, [])


def test_a_repeated_restart_makes_one_game_and_counts_once(player):
    view = begin(player)
    first, again = (restart(player, view, key="once") for _ in range(2))
    assert unfinished(player) == {first["id"]} == {again["id"]}
    assert records(player) == [(1, 0)]


def test_a_board_that_was_left_is_a_repeat_when_it_is_played_again(player):
    link = (view := begin(player))["link"]
    restart(player, view)
    for _ in range(2):
        again = player.post("/games", code=link).json
        covered = "".join(again["rows"]).index("+")
        restart(player, player.play(again, f"flag {covered % 30} {covered // 30}"))
    assert records(player) == [(1, 0)]


def test_work_that_matters_is_never_thrown_away(player, friend):
    daily = player.post("/daily", game="escape").json
    challenge = player.post("/challenges", game="escape", name="Ada").json
    entry = player.post(f"{challenge['url']}/play", name="Ada").json
    hosted = friend.post("/classes", name="7B").json
    friend.post(f"{hosted['host_url']}/rounds", game="escape")
    player.post("/join", code=hosted["code"], name="Ada")
    in_class = player.post(f"/classes/{hosted['code']}/play").json
    drawn = player.start(layout=STRIP)
    finished = player.play(player.start(layout=STRIP), "dig 0 0")
    checked = [player.play(view, "check") for view in (daily, entry, in_class)]
    for view in (*checked, drawn, finished):
        restart(player, view)
        assert player.get(f"/games/{view['id']}").json["rows"] == view["rows"]


def test_a_stale_tab_or_a_stranger_throws_nothing_away(player, friend):
    view = begin(player)
    restart(player, view, turn=0)
    restart(friend, view)
    restart(player, {"id": "no\0id"})
    assert view["id"] in unfinished(player)


def test_a_refused_restart_keeps_the_game(player):
    view = begin(player)
    assert player.post("/games", game="chess", replaces=view["id"]).status_code == 422
    assert unfinished(player) == {view["id"]}


def test_the_button_restarts_without_scripts_even_at_the_limit_of_games(make_app, player):
    player.client = make_app(max_games=1).test_client()
    view = begin(player)
    player.visit(f"/games/{view['id']}")
    player.submit("#restart")
    (new,) = player.get("/").json["games"]
    assert (new["turn"], new["label"]) == (0, "Expert, 30 × 16") and player.url.endswith(new["id"])
