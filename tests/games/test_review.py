"""Reviewing a finished game."""

import random

import pytest

from tests.support.boards import CORNER, TUNNEL, WIDE_OPEN
from tests.support.coaching import RIDGE, follow_hints, heard, marked, open_round
from tests.support.pictures import drawn
from tests.support.player import Player

MOVES = ("flag 1 2", "5 0", "0 2", "5 2")
"""On RIDGE: a move with no verdict, a gamble that comes off, a safe dig, and a blunder."""


def review_url(view):
    return f"/games/{view['id']}/review"


@pytest.fixture
def lost(player, pass_time):
    view = player.start(layout=RIDGE)
    for move in MOVES:
        pass_time(2000)
        view = player.play(view, move)
    return view


def test_a_review_waits_for_the_end_and_is_its_players_alone(player, friend, lost):
    assert player.get(review_url(player.start())).status_code == 409
    assert friend.get(review_url(lost)).status_code == 404


@pytest.mark.both_databases
def test_each_dig_gets_a_verdict_and_the_summary_adds_up(player, lost):
    review = player.get(review_url(lost)).json
    verdicts = [move["verdict"] for move in review["moves"]]
    assert verdicts == [None, "needless gamble", "proved safe", "blunder"]
    assert review["moves"][1]["better"] and review["moves"][3]["harmed"]
    assert (review["seconds"], review["deciding_turn"]) == (6, 4)
    assert 0 < review["accuracy"] < 1 / 3
    assert review["luck"] == pytest.approx(review["moves"][1]["risk"])
    assert review["figures"]["3BV/s"] == review["figures"]["3BV solved"] / 6


def test_the_page_opens_on_the_deciding_move_and_teaches_the_missed_one(player, lost):
    player.visit(f"/games/{lost['id']}")
    page = player.follow("#review")
    assert "Move 4 of 4: dig 5 2 Blunder The deciding move" in player.text
    assert marked(page, "target") == ["5 2"] and marked(page, "better") and drawn(page, ".lit")
    assert "How to find a safe move." in heard(page.find(id="proof"))
    assert page.find(id="standing").text == "5 gophers in all, with 1 flag placed."
    assert not page.select("#board .gopher")
    names = [name.text for name in page.select("#summary dt")]
    assert {"Accuracy", "Luck", "Time", "3BV", "3BV/s"} <= set(names)
    assert "2 of 4 moves carried a risk" in page.select_one("#chart")["aria-label"]
    assert [link.text for link in page.select("#risky a")] == ["2: dig 5 0", "4: dig 5 2"]


def test_a_review_leads_with_the_weakest_technique_its_proof_and_its_lesson(player, lost):
    page = player.visit(review_url(lost))
    assert "Weakest technique: One number, missed 2 times." in heard(page.find(id="takeaway"))
    assert page.select_one("#takeaway p a")["href"].endswith("?move=4#proof")
    assert heard(page.select_one("#proof li")).startswith("Why it had to go wrong.")
    assert page.select("details:not([open]) #summary")
    (action,) = page.select(".primary")
    assert action["href"].startswith("/learn/full-number?")
    assert player.visit(action["href"]).h1.text in action.text


def test_a_win_opens_on_the_proof_that_was_missed(player):
    view = follow_hints(player, player.play(player.start(layout=RIDGE), "5 0"))
    page = player.visit(review_url(view))
    assert "Move 1 of" in heard(page.find(id="verdict")) and "missed once." in player.text
    assert heard(page.select_one("#proof li")).startswith("How to find a safe move.")


def test_a_blunder_comes_with_its_proof_and_clues(player, lost):
    why = player.get(review_url(lost)).json["shown"]["why_unsafe"]
    assert why["text"].endswith("there is a gopher at 5 2.") and [5, 2] in why["hazards"]
    page = player.visit(review_url(lost))
    assert why["text"] in heard(page.find(id="proof"))
    assert why["clues"] and {f"{x} {y}" for x, y in why["clues"]} <= drawn(page, ".lit")
    assert "had to go wrong" not in heard(player.visit(f"{review_url(lost)}?move=2"))


def test_the_move_that_is_circled_for_a_chord_is_its_number(player):
    view = player.play(player.start(layout=CORNER), "1 1", "flag 0 0", "chord 1 1")
    assert marked(player.visit(review_url(view)), "target") == ["1 1"]


def test_a_game_lost_on_energy_opens_on_its_last_chance_and_can_be_won_from_there(player):
    view = player.play(player.start("escape", layout="T...\n....\n..X.\n...."), *["check"] * 19)
    page = player.visit(review_url(view))
    assert "Move 15 of 19: check The deciding move" in player.text
    assert "last chance to reach the exit at 2 2, in 4 actions" in player.text
    assert "too little energy" in player.text and "14 actions had only gone" in player.text
    assert len(marked(page, "area")) == 4 and "2 2" in marked(page, "area")
    way_out = player.get(review_url(view)).json["moves"][14]["way_out"]
    practice = player.post(f"/games/{view['id']}/practice", turn=14).json
    assert page.select_one("#onward [name=turn]")["value"] == "14"
    assert player.play(practice, *way_out)["status"] == "won"


def test_a_technique_that_seldom_came_up_gets_no_score(player, lost):
    skills = player.get(review_url(lost)).json["skills"]
    assert skills and not any(skill["enough"] or skill["made"] for skill in skills)
    table = player.visit(review_url(lost)).find(id="skills").text
    assert "Not enough to tell" in table and "%" not in table


def test_a_risk_reads_the_same_all_over_the_page(player):
    view = player.play(player.start(layout=WIDE_OPEN), "24 19")
    page = player.visit(review_url(view))
    assert page.select_one("#risky td.number").text == "under 1%"
    assert "a risk of under 1%" in page.find(id="verdict").text


def test_links_and_the_slider_work_without_scripts(player, lost):
    player.visit(review_url(lost))
    player.follow("[aria-label='Previous move']")
    assert "Move 3 of 4: dig 0 2 Proved safe" in player.text
    player.submit("Show", move="1")
    assert "Move 1 of 4: flag 1 2" in player.text
    page = player.submit("Show", move="5")
    assert "You lose." in player.text and page.select("#board .gopher")
    assert "Try again from here" not in player.text


@pytest.mark.parametrize(("move", "status"), [("0", 200), ("99", 200), ("x", 422), ("%00", 422)])
def test_a_move_out_of_range_is_the_nearest_and_nonsense_is_refused(player, lost, move, status):
    assert player.client.get(f"{review_url(lost)}?move={move}").status_code == status


@pytest.mark.parametrize("game", ["gopher", "escape"])
def test_every_frame_is_the_board_that_the_player_saw(make_app, game):
    player, chance = Player(make_app(solvers=1)), random.Random(4)
    seen = [player.start(game, preset="small")]
    for turn in range(20):
        flag = f"{'unflag' if turn % 2 else 'flag'} {turn // 2} 0"
        seen.append(player.play(seen[-1], flag if game == "gopher" else "check"))
    while seen[-1]["status"] == "playing":
        hinted = player.post(f"/games/{seen[0]['id']}/hint").json["move"]
        step = chance.choice(["up", "left"])
        seen.append(player.play(seen[-1], hinted if game == "gopher" else step))
    for number, view in enumerate(seen, start=1):
        shown = player.get(f"{review_url(view)}?move={number}").json["shown"]
        assert (shown["move"], shown["rows"]) == (number, view["rows"])


def test_following_hints_on_a_fair_board_is_perfect_play(player):
    review = player.get(review_url(follow_hints(player, player.start(seed="clover")))).json
    assert (review["accuracy"], review["luck"]) == (1, 0)
    page = player.visit(review_url(review))
    assert heard(page.find(id="takeaway")) == "The coach found no move that could have been safer."
    assert [action.text for action in page.select(".primary")] == ["Try again from here"]


def test_escape_has_a_review_too(player):
    view = player.play(player.start("escape", layout=TUNNEL), "down", "up", "down", "up", "down")
    page = player.visit(review_url(view))
    assert "Move 5 of 5: down Blunder" in player.text and "3BV" not in player.text
    assert marked(page, "target") == ["0 1"]
    assert "You had already found 0 1 unsafe" in heard(page.find(id="proof"))


def test_a_board_cleared_by_its_opening_has_an_empty_review(player):
    page = player.visit(review_url(player.start(layout="S..\n...\n..*")))
    assert player.response.status_code == 200
    assert "The end" in player.text and not page.select("#slider, #chart")


@pytest.mark.parametrize("moves", [(), ("0 2",), ("5 2",)])
def test_a_class_game_is_reviewed_only_after_its_round(player, friend, moves):
    host_url, view = open_round(friend, player, layout=RIDGE)
    player.play(view, *moves)
    assert player.get(review_url(view)).status_code == 409
    assert not player.visit(f"/games/{view['id']}").select("a[href$=review]")
    friend.post(f"{host_url}/rounds/end")
    assert len(player.get(review_url(view)).json["moves"]) == len(moves)
    player.visit(f"/games/{view['id']}")
    player.follow("#review")
    assert "Try again from here" in player.text
