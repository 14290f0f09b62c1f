"""The history page: past games, records, and deleting."""

import pytest

from tests.support.boards import CORNER
from tests.support.coaching import RIDGE, finish, hint_url, open_round
from tests.support.player import Player
from tests.support.sql import run_sql

pytestmark = pytest.mark.both_databases


@pytest.fixture
def timed_win(player, pass_time):
    def win(milliseconds, *, hint=False, **fields):
        view = player.start(**fields)
        y = next(y for y, row in enumerate(view["rows"]) if "+" in row)
        cell = f"{view['rows'][y].index('+')} {y}"
        player.play(view, f"flag {cell}", f"unflag {cell}")
        if hint:
            player.post(hint_url(view))
        pass_time(milliseconds)
        return finish(player, view)

    return win


def best_times(player):
    records = player.get("/history").json["records"]
    return {(record["preset"], record["deal"]): record["best_seconds"] for record in records}


def listed(player, page=1):
    return [game["id"] for game in player.get(f"/history?page={page}").json["games"]]


def test_a_new_visitor_has_an_empty_history_and_no_cookie(player):
    player.visit("/history")
    assert "No games yet" in player.text and "until you delete them" in player.text
    assert "Set-Cookie" not in player.response.headers


def test_best_times_are_kept_by_preset_and_deal(player, timed_win):
    timed_win(9000, seed="a")
    timed_win(7500, seed="b")
    timed_win(8000, seed="c")
    timed_win(2000, seed="d", deal="classic")
    assert best_times(player) == {("small", "fair"): 7.5, ("small", "classic"): 2}
    player.visit("/history")
    assert "Small, fair deal 3 of 3 7.5 s" in player.text


def test_help_repeats_and_other_boards_set_no_best_time(player, timed_win):
    timed_win(9000, seed="a")
    timed_win(1000, seed="a")
    timed_win(1000, seed="b", hint=True)
    timed_win(1000, seed="c", width=9, height=9, gophers=10)
    timed_win(1000, layout=RIDGE)
    assert best_times(player) == {("small", "fair"): 9, (None, "fair"): None, (None, None): None}


def test_the_win_rate_counts_only_finished_first_tries_with_a_move(player):
    finish(player, player.start(seed="a"), win=False)
    finish(player, player.start(seed="a"))
    finish(player, player.start(seed="b"))
    player.start(seed="c")
    assert player.start(layout="S..\n...\n..*")["status"] == "won"
    history = player.get("/history").json
    assert (history["total"], history["played"], history["win_rate"]) == (5, 2, 0.5)


def test_a_restart_counts_as_played_until_finished_games_are_deleted(player):
    finish(player, player.start(seed="oak"))
    for preset in ("small", "medium"):
        left = player.start(preset=preset, seed="elm")
        player.post(hint_url(left))
        player.post(f"/games/{player.start(replaces=left['id'])['id']}/delete")
    records = player.get("/history").json["records"]
    assert [(one["preset"], one["played"], one["won"]) for one in records] == [
        ("small", 2, 1),
        ("medium", 1, 0),
    ]
    player.post(f"/games/{listed(player)[0]}/delete")
    player.visit("/history")
    assert "0 of 2 won" in player.text
    player.follow("#clear")
    assert "Delete 2 finished games?" in player.text
    player.submit("Delete")
    assert player.get("/history").json["played"] == 0


def test_a_practice_win_does_not_read_as_a_win(player):
    won = player.play(player.start(layout=CORNER), "0 0")
    player.play(player.post(f"/games/{won['id']}/practice").json, "0 0")
    page = player.visit("/history")
    assert sorted(tags.get_text(" ", strip=True) for tags in page.select(".past-games .tags")) == [
        "Practice: solved",
        "Won",
    ]


def test_pages_hold_every_game_and_one_that_overflowed_resumes(player, friend, pass_time):
    views = []
    for _ in range(30):
        pass_time(1)
        views.append(player.start(layout=CORNER))
    assert listed(player) + listed(player, 2) == [view["id"] for view in reversed(views)]
    assert listed(player, 10**17) == listed(player, 2) and listed(friend) == []
    assert player.get("/history?page=0").status_code == 422
    player.visit("/history")
    player.follow("a[rel=next]")
    player.follow(".past-games li:last-child .actions a")
    assert player.url.endswith(views[0]["id"])
    assert player.play(views[0], "0 0")["status"] == "won"


def test_a_damaged_game_is_listed_and_can_be_deleted(app, player):
    damaged, sound = (player.play(player.start(layout=CORNER), "0 0") for _ in range(2))
    run_sql(app, "UPDATE games SET saved = :cut WHERE id = :id", cut=b"\1", id=damaged["id"])
    assert player.get(f"/games/{damaged['id']}/review").status_code == 410
    player.visit("/history")
    player.follow(f"a[href$='{damaged['id']}/delete']")
    assert len(listed(player)) == 2
    player.submit("Delete")
    assert listed(player) == [sound["id"]]


def test_deleting_finished_games_makes_room_and_spares_the_rest(make_app):
    app = make_app(max_games=2)
    player, friend = Player(app), Player(app)
    theirs = friend.play(friend.start(layout=CORNER), "0 0")
    player.play(player.start(layout=CORNER), "0 0")
    unfinished = player.start()
    assert player.post("/games", game="gopher").status_code == 429
    assert player.post(f"/games/{theirs['id']}/delete").status_code == 404
    player.visit("/history")
    player.follow("#clear")
    assert "Delete 1 finished game?" in player.text
    player.submit("Delete")
    assert (listed(player), listed(friend)) == ([unfinished["id"]], [theirs["id"]])
    assert player.start()
    assert player.post(f"/games/{unfinished['id']}/delete").json == {"deleted": 1}


def test_a_class_game_is_listed_but_keeps_its_secrets_and_sets_no_record(player, friend):
    host_url, view = open_round(friend, player, seed="a")
    finish(player, view | {"link": friend.start(seed="a")["link"]})
    page = player.visit("/history")
    assert "Class round 1" in player.text
    assert not page.select("main :is(a[href*='/b/'], a[href$=review], a[href$=delete])")
    assert player.post(f"/games/{view['id']}/delete").status_code == 409
    assert player.post("/history/delete").json == {"deleted": 0}
    friend.post(f"{host_url}/rounds/end")
    assert player.visit("/history").select("a[href$=review]")
    assert (listed(player), best_times(player)) == ([view["id"]], {})
