"""Trying a finished game again from one of its moves."""

import pytest

from tests.support.boards import STRIP
from tests.support.coaching import RIDGE, finish, open_round
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def practice_url(view):
    return f"/games/{view['id']}/practice"


def test_try_again_starts_before_the_deciding_move_and_leaves_the_original(player):
    before = player.play(player.start(layout=STRIP), "0 1", "4 1")
    lost = player.play(before, "0 0")
    player.visit(f"/games/{lost['id']}/review")
    _, action, fields = player.form_of("Try again from here")
    practice, again = (player.post(action, **fields).json for _ in range(2))
    assert lost["id"] != practice["id"] == again["id"]
    assert (practice["rows"], practice["turn"]) == (before["rows"], 2)
    assert player.get(f"/games/{lost['id']}").json == lost
    assert "Practice" in player.visit(f"/games/{practice['id']}").select_one("#coach").text


def test_the_clock_runs_on_from_that_move_and_the_review_covers_the_whole_line(player, pass_time):
    view = player.start(layout=STRIP)
    for move in ("0 1", "4 1", "0 0"):
        view = player.play(view, move)
        pass_time(3000)
    pass_time(clock.DAY)
    practice = player.post(practice_url(view), turn=2).json
    assert practice["seconds"] == 3
    pass_time(1000)
    player.play(practice, "4 0")
    moves = player.get(f"/games/{practice['id']}/review").json["moves"]
    timed = [(move["move"], move["seconds"]) for move in moves]
    assert timed == [("dig 0 1", 0), ("dig 4 1", 3), ("dig 4 0", 4)]


def test_practice_sets_no_record_even_once_the_original_is_deleted(player):
    lost = finish(player, player.start(seed="clover"), win=False)
    practice = player.post(practice_url(lost), turn=0).json
    player.post(f"/games/{lost['id']}/delete")
    finish(player, practice)
    assert player.get("/history").json["records"] == []


@pytest.mark.parametrize(("turn", "cause"), [(1, "over"), (2, "no turn 2"), ("x", "whole number")])
def test_a_turn_that_cannot_be_played_from_is_refused(player, turn, cause):
    response = player.post(practice_url(player.play(player.start(layout=STRIP), "0 0")), turn=turn)
    assert (response.status_code, cause in response.json["error"]) == (422, True)


def test_practice_waits_for_the_end_of_the_game_or_round(player, friend):
    assert player.post(practice_url(player.start()), turn=0).status_code == 409
    host_url, view = open_round(friend, player, layout=RIDGE)
    player.play(view, "5 2")
    assert player.post(practice_url(view), turn=0).status_code == 409
    friend.post(f"{host_url}/rounds/end")
    assert finish(player, player.post(practice_url(view), turn=0).json)
    assert friend.get(host_url).json["students"][0]["status"] == "lost"
