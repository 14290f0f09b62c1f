"""Asking for a hint."""

import pytest

from tests.support.boards import CORNER
from tests.support.coaching import (
    LOOK_ALIKES,
    RIDGE,
    follow_hints,
    hint_url,
    marked,
    open_round,
)
from tests.support.pictures import drawn
from tests.support.player import Player
from tests.support.sql import count_rows


@pytest.mark.both_databases
def test_a_hint_marks_the_game_as_assisted_and_is_no_turn(player):
    view = player.start(layout=RIDGE)
    hint = player.post(hint_url(view)).json
    assert (hint["risk"], hint["technique"]) == (0, "one number")
    assert hint["move"] == "dig {} {}".format(*hint["target"])
    assert all("{} {}".format(*clue) in hint["reason"] for clue in hint["clues"])
    assert player.get(f"/games/{view['id']}").json == view | {"assisted": True}


def test_hints_win_a_fair_board_through_the_solver_pool(make_app):
    player = Player(make_app(solvers=1))
    assert follow_hints(player, player.start(preset="small"))["status"] == "won"


def test_a_page_gives_a_hint_in_three_steps(player):
    view = player.start(layout=RIDGE)
    hint = player.post(hint_url(view)).json
    told = [hint["look"], hint["reason"], hint["action"]]
    player.visit(f"/games/{view['id']}")
    for step, button in enumerate(("Hint", "Tell me why", "Show the move"), start=1):
        page = player.submit(button)
        assert [words in player.text for words in told] == [True, step > 1, step > 2]
        lit, clues = drawn(page, ".lit"), {f"{x} {y}" for x, y in hint["clues"]}
        assert lit == clues if step > 1 else lit and lit <= clues
        assert bool(drawn(page, ".hazard")) == (step > 1)
        assert marked(page, "target") == ([hint["move"].removeprefix("dig ")] if step > 2 else [])
    assert "Lesson: A satisfied number" in player.text
    page = player.submit("Make this move")
    assert player.get(f"/games/{view['id']}").json["turn"] == 1
    assert not page.select("#hint")


def test_an_escape_hint_gives_each_neighbours_risk(player):
    view = player.play(player.start("escape", seed="lamp"), "check")
    hint = player.post(hint_url(view)).json
    assert set(hint["risks"]) == {"up", "down", "left", "right"}
    player.visit(f"/games/{view['id']}?hint=2&turn=1")
    assert len(player.page.select("#hint-card .risks .badge")) == 4
    assert player.play(view, hint["move"])["turn"] == 2


def test_an_address_alone_gives_no_hint(player):
    view = player.start(layout=RIDGE)
    page = player.visit(f"/games/{view['id']}?hint=3&turn=0")
    assert not page.select("#hint, #board [class*=mark-]")
    player.visit(hint_url(view))
    assert not player.get(f"/games/{view['id']}").json["assisted"]


def test_an_old_hint_shows_nothing_of_a_later_turn(player):
    view = player.start(layout=RIDGE)
    player.visit(f"/games/{view['id']}")
    player.submit("Hint")
    old_url, (_, action, fields) = player.url, player.form_of("Tell me why")
    player.play(view, "flag 0 0")
    assert not player.visit(old_url).select("#hint, #board [class*=mark-]")
    assert "hint=1&turn=1" in player.client.post(action, data=fields).location


@pytest.mark.parametrize("step", ["0", "4", "two", "9" * 30, "\0"])
def test_a_bad_step_is_refused_and_marks_nothing(player, step):
    view = player.start(layout=RIDGE)
    response = player.post(hint_url(view), step=step)
    assert (response.status_code, "steps 1, 2 and 3" in response.json["error"]) == (422, True)
    assert not player.get(f"/games/{view['id']}").json["assisted"]


def test_a_finished_game_gets_no_hint_and_stays_unassisted(player, friend):
    view = player.play(player.start(layout=CORNER), "0 0")
    assert player.post(hint_url(view)).status_code == 409
    assert player.client.post(hint_url(view)).status_code == 409
    assert not player.get(f"/games/{view['id']}").json["assisted"]
    assert friend.post(hint_url(view)).status_code == 404


@pytest.mark.parametrize("game", LOOK_ALIKES)
@pytest.mark.parametrize("kind", ["hint", "odds"])
def test_games_that_look_alike_get_the_same_help(player, game, kind):
    moves = ["check"] if game == "escape" else []
    views = [player.play(player.start(game, layout=text), *moves) for text in LOOK_ALIKES[game]]
    assert views[0]["rows"] == views[1]["rows"] and views[0]["link"] != views[1]["link"]
    answers = [player.post(f"/games/{view['id']}/{kind}") for view in views]
    assert [answer.status_code for answer in answers] == [200, 200]
    assert answers[0].json | {"id": None} == answers[1].json | {"id": None}
    pages = [player.visit(f"/games/{view['id']}?hint=3&turn={len(moves)}") for view in views]
    assert pages[0].select_one("#board") == pages[1].select_one("#board")


@pytest.mark.both_databases
def test_a_hint_makes_a_shared_board_the_visitors_own_once(app, player, friend):
    friend.visit(player.start(layout=RIDGE)["link"])
    _, action, fields = friend.form_of("Hint")
    places = {friend.client.post(action, data=fields).location for _ in range(2)}
    assert len(places) == 1 and count_rows(app, "games") == 2
    assert friend.visit(places.pop()).select("#hint")
    assert friend.get(friend.url).json["assisted"]
    assert friend.post("/b/nonsense/hint").status_code == 404


@pytest.mark.parametrize("kind", ["hint", "odds"])
def test_a_round_with_hints_off_refuses_help(player, friend, kind):
    _, view = open_round(friend, player, layout=RIDGE, hints=0)
    response = player.post(f"/games/{view['id']}/{kind}")
    assert (response.status_code, "switched off" in response.json["error"]) == (409, True)
    assert not player.visit(f"/games/{view['id']}").select("#hint-button, #odds-button")


@pytest.mark.both_databases
def test_help_stops_when_the_round_does(player, friend):
    host_url, view = open_round(friend, player, layout=RIDGE, hints=1)
    assert player.post(f"/games/{view['id']}/odds").status_code == 200
    friend.post(f"{host_url}/rounds/end")
    assert player.post(hint_url(view)).status_code == 409
    page = player.visit(f"/games/{view['id']}?hint=3&turn=0")
    assert not page.select("#hint, #board [class*=mark-]")
