"""Rematches, and the running score."""

import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.challenges.friends import enter, entrant, entries, make, refusal, rematch
from tests.classroom.school import LOSING, WINNING, Poller
from tests.support.coaching import follow_hints
from tests.support.sql import count_rows
from webapp.challenges import service as challenge_service
from webapp.challenges import standings
from webapp.games import new_games
from webapp.infra.turns import end_turn


def play_out(player, path, name):
    return follow_hints(player, enter(player, path, name))


def test_a_rematch_is_a_new_hidden_board_of_the_same_kind(player, friend):
    path = make(player, game="gopher", width=7, height=6, gophers=6, deal="easy", seed="oak")
    first = play_out(friend, path, "Bo")
    again = rematch(friend, path)
    about = friend.get(again).json
    assert (about["label"], about["deal"], about["number"]) == ("Custom, 7 × 6", "easy", 2)
    assert about["entries"] == [] and not about["is_maker"] and player.get(again).json["is_maker"]
    assert enter(friend, again, "Bo")["link"] is None
    assert play_out(friend, again, "Bo")["layout"] != first["layout"]
    enter(player, again, "Maker")
    assert not entries(player, again)["Maker"]["seen_before"]


def test_those_still_on_either_page_are_told(app, player):
    path = make(player)
    ada, bo = entrant(app, path, "Ada", *WINNING), entrant(app, path, "Bo", LOSING)
    pollers = [Poller(bo, path), Poller(bo, f"{path}/race")]
    ada.visit(path)
    assert ada.submit("Rematch").select_one("#nickname")["value"] == "Ada"
    assert all(poller.sees_a_change() for poller in pollers)
    bo.visit(path)
    bo.follow("#rematch-news a")
    assert bo.url == ada.url == bo.get(path).json["rematch"]
    bo.visit(f"/games/{bo.view['id']}")
    bo.follow("#race-link a")
    assert bo.url == ada.url


@pytest.mark.both_databases
def test_two_who_press_at_once_get_the_same_rematch(app, player, monkeypatch):
    def deal_together(*arguments):
        end_turn()  # As a deal does that goes to a solver.
        both_dealing.wait(30)
        return preview(*arguments)

    path, both_dealing, preview = make(player), threading.Barrier(2), new_games.preview
    rivals = [entrant(app, path, name, LOSING) for name in ("Ada", "Bo")]
    monkeypatch.setattr(new_games, "preview", deal_together)
    with ThreadPoolExecutor() as pool:
        one, other = pool.map(lambda rival: rematch(rival, path), rivals)
    assert one == other == rematch(rivals[0], path) and count_rows(app, "challenges") == 2


@pytest.mark.both_databases
def test_the_running_score_counts_first_places(app, player):
    def score():
        return {row["name"]: row["points"] for row in player.get(path).json["score"]}

    path = make(player)
    ada, bo = entrant(app, path, "Ada", LOSING), entrant(app, path, "Bo", *WINNING)
    assert score() == {}
    second = rematch(ada, path)
    assert list(score().items()) == [("Bo", 1), ("Ada", 0)]
    assert refusal(player.post(f"{second}/play", name="Bo")) == (422, "name_in_use")
    enter(bo, second, "Bo")
    play_out(ada, second, "Ada")
    third = rematch(ada, second)
    play_out(ada, third, "Adelaide")
    assert score() == {"Adelaide": 2, "Bo": 1}
    assert [row.text for row in bo.visit(third).select("#score li")] == ["2 Adelaide", "1 Bo"]
    assert rematch(bo, path) == third


def points(player, path):
    return {row["name"]: row["points"] for row in player.get(path).json["score"]}


@pytest.mark.both_databases
def test_a_loss_has_no_point_while_an_unfinished_game_is_ahead(app, player):
    path = make(player)
    ada, bo = entrant(app, path, "Ada", WINNING[0], LOSING), entrant(app, path, "Bo")
    second = rematch(ada, path)
    assert points(player, second) == {"Ada": 1, "Bo": 0}
    poller = Poller(ada, second)
    bo.play(bo.view, *WINNING[:-1])
    assert poller.sees_a_change() and points(player, second) == {"Ada": 0, "Bo": 0}
    bo.play(bo.view, WINNING[-1])
    assert points(player, second) == {"Ada": 0, "Bo": 1}


def test_losing_at_once_earns_no_point(app, player):
    path = make(player)
    ada = entrant(app, path, "Ada", LOSING)
    assert points(player, rematch(ada, path)) == {"Ada": 0}


@pytest.mark.parametrize("seed", range(4))
def test_points_follow_the_table_and_a_move_never_costs_its_player_a_place(app, player, seed):
    def behind(name):
        score = points(player, path)
        return {other for other in score if score[other] > score[name]}

    chance, path = Random(seed), make(player)
    rematch(entrant(app, path, "Ada", WINNING[0], LOSING), path)
    moves = {name: [*WINNING[: chance.randrange(8)], LOSING][:7] for name in ("Bo", "Cy", "Di")}
    friends = {name: entrant(app, path, name) for name in moves}
    while playing := [name for name in moves if moves[name]]:
        name = chance.choice(playing)
        before = behind(name)
        friends[name].play(friends[name].view, moves[name].pop(0))
        assert behind(name) <= before
        assert points(player, path) == {
            who: entry["place"] == 1 and entry["status"] != "playing"
            for who, entry in entries(player, path).items()
        }


@pytest.mark.both_databases
def test_every_board_of_a_series_leads_to_the_others(app, player):
    path = make(player)
    assert not player.visit(path).select("#boards")
    ada = entrant(app, path, "Ada", *WINNING)
    second = rematch(ada, path)
    assert ada.get(second).json["boards"] == [f"http://localhost{one}" for one in (path, second)]
    ada.visit("/")
    ada.follow("#challenges li a")
    assert ada.url.endswith(second)
    assert "Won" in ada.follow("#boards a").select_one("#results tbody").text
    assert ada.url.endswith(path) and ada.page.select_one("#boards a")["href"] == second


def test_a_series_has_an_end(player, monkeypatch):
    monkeypatch.setattr(challenge_service, "MAX_BOARDS", 2)
    path = make(player)
    enter(player, path, "Maker", LOSING)
    last = rematch(player, path)
    play_out(player, last, "Maker")
    assert refusal(player.post(f"{last}/rematch")) == (429, "too_many_rematches")
    player.visit(last)
    assert player.submit("Rematch").select("#results") and "at most 2 boards" in player.text


@pytest.mark.both_databases
def test_the_home_page_lists_each_series_once_at_its_last_board(app, player, friend, pass_time):
    def listed(who):
        return [link["href"] for link in who.visit("/").select("#challenges li a")]

    other, path = make(player), make(player)
    pass_time(1000)
    ada = entrant(app, path, "Ada", LOSING)
    last = rematch(ada, path)
    assert (listed(player), listed(ada), listed(friend)) == ([last, other], [last], [])


def test_a_crowds_score_is_cut_short_even_on_an_empty_board(app, player, monkeypatch):
    monkeypatch.setattr(standings, "CROWD", 11)
    path = make(player)
    crowd = [entrant(app, path, f"Friend {number}", LOSING) for number in range(12)]
    assert len(player.visit(rematch(crowd[0], path)).select("#score li")) == 10
