"""Switching the odds overlay on and off."""

from statistics import mode

import pytest

from tests.support.boards import STRIP
from tests.support.coaching import LOOK_ALIKES, lattice, marked


def odds_url(view):
    return f"/games/{view['id']}/odds"


def shown_odds(page):
    return [small.text for small in page.select("#board .mark-odds small")]


@pytest.mark.both_databases
def test_the_overlay_stays_on_through_moves_until_it_is_switched_off(player):
    view = player.play(player.start(layout=STRIP), "1 1")
    player.visit(f"/games/{view['id']}")
    assert not shown_odds(player.page)
    assert shown_odds(player.submit("Show odds")).count("25") == 8
    player.play(view, "3 1")
    assert len(shown_odds(player.visit(f"/games/{view['id']}"))) == 13
    refused = player.client.post(f"/games/{view['id']}/moves", data={"move": "9 9"})
    assert (refused.status_code, "mark-odds" in refused.text) == (422, True)
    assert not shown_odds(player.submit("Hide odds"))
    assert player.get(f"/games/{view['id']}").json["assisted"]


def test_flags_do_not_change_the_odds(player):
    view = player.play(player.start(layout=LOOK_ALIKES["gopher"][0]), "flag 1 0")
    assert player.post(odds_url(view)).json["odds"] == [[0.5, 0.5], *[[None, None]] * 3]


def test_only_certainty_gets_the_end_colours(player):
    view = player.start(layout="*...*\n.***.\n.....\n.....\nS....")
    player.post(odds_url(view))
    page = player.visit(f"/games/{view['id']}")
    assert marked(page, "heat-0") == ["0 1", "4 1"]
    assert marked(page, "heat-5") == ["1 1", "2 1", "3 1"]
    assert shown_odds(page)[:5] == ["40"] * 5


def test_a_shared_board_offers_odds(player, friend):
    friend.visit(player.start(layout=LOOK_ALIKES["gopher"][0])["link"])
    assert shown_odds(friend.submit("Show odds")) == ["50", "50"]


def test_switching_off_or_a_bad_value_marks_nothing(player):
    view = player.start(layout=STRIP)
    assert player.post(odds_url(view), show="off").json["odds"] is None
    assert player.post(odds_url(view), show="maybe").status_code == 422
    assert not player.get(f"/games/{view['id']}").json["assisted"]


def test_past_the_budget_there_is_a_message_and_the_game_still_opens(player):
    layout, moves, _ = lattice()
    early, late = player.start(layout=layout), player.start(layout=layout)
    assert player.post(odds_url(early)).status_code == 200
    player.play(early, *moves)
    page = player.visit(f"/games/{early['id']}")
    assert (player.response.status_code, shown_odds(page)) == (200, [])
    assert "does not estimate" in player.text
    player.submit("Hide odds")
    assert "does not estimate" not in player.text

    response = player.post(odds_url(player.play(late, *moves)))
    assert (response.status_code, "does not estimate" in response.json["error"]) == (422, True)
    assert not player.get(f"/games/{late['id']}").json["assisted"]


def test_a_risk_that_most_of_a_huge_board_shares_is_given_once(player):
    view = player.start(width=50, height=50, gophers=500, deal="classic", seed="wide")
    odds = [risk for row in player.post(odds_url(view)).json["odds"] for risk in row]
    page = player.visit(f"/games/{view['id']}")
    assert len(shown_odds(page)) == sum(risk not in (None, mode(odds)) for risk in odds)
    assert f"no figure each have a risk of {mode(odds):.0%}" in player.text
