"""What finishing unlocks: replays, and a comparison of two."""

import pytest

from tests.challenges.friends import RISKY_WIN, enter, entrant, entries, make, refusal
from tests.classroom.school import LOSING, WINNING
from tests.support.boards import TUNNEL
from tests.support.coaching import finish


def compare(player, path, one, other):
    table = entries(player, path)
    return player.get(f"{path}/compare?a={table[one]['id']}&b={table[other]['id']}").json


@pytest.mark.both_databases
def test_a_replay_is_a_review_with_no_practice_and_no_game_id(app, player):
    path = make(player)
    ada, bo = entrant(app, path, "Ada"), entrant(app, path, "Bo", LOSING)
    ada.post(f"/games/{ada.view['id']}/hint")
    for moves, status in ((WINNING[:1], "playing"), (WINNING[1:], "won")):
        ada.play(ada.view, *moves)
        url = entries(bo, path)["Ada"]["replay"]
        assert (bo.get(url).json["status"], bo.get(url).json["id"]) == (status, None)
        assert not bo.visit(url).select("main form[method=post]")
        assert "Review: Ada" in bo.text and "Assisted" in bo.text


def test_an_entry_opens_only_under_its_own_challenge(app, player):
    finished, other = make(player), make(player, game="escape")
    enter(player, finished, "Maker", LOSING)
    entrant(app, other, "Ada")
    entry_id = entries(player, other)["Ada"]["id"]
    for url in (f"entries/{entry_id}", f"compare?b={entry_id}", "compare?b=%00"):
        assert refusal(player.get(f"{finished}/{url}")) == (404, "no_such_entry")
    assert refusal(player.get(f"{finished}/compare")) == (422, "bad_field")


def test_a_comparison_says_where_two_parted_and_who_gambled(app, player):
    path = make(player)
    ada = entrant(app, path, "Ada", *WINNING)
    entrant(app, path, "Bo", "flag 3 3", "2 2", LOSING)
    entrant(app, path, "Cy", *RISKY_WIN)
    compared = compare(ada, path, "Ada", "Bo")
    assert compared["shared_moves"] == 1
    assert [side["parted"] for side in compared["sides"]] == [
        {"turn": 2, "move": "dig 2 1", "verdict": "proved safe"},
        {"turn": 3, "move": "dig 2 0", "verdict": "blunder"},
    ]
    assert [side["gambled_at"] for side in compare(ada, path, "Cy", "Bo")["sides"]] == [[1], [3]]
    ada.visit(path)
    page = ada.follow(f"#entry-{entries(ada, path)['Bo']['id']} a[href*=compare]")
    marked = [cell["aria-label"][:3] for cell in page.select("#board [class*=mark-] > span")]
    assert marked == ["2 0", "2 1"] and "Bo gambled: 3: dig 2 0" in ada.text
    ada.submit("Compare", a=entries(ada, path)["Cy"]["id"])
    assert "Cy and Bo" in ada.text and "parted at the first move" in ada.text


def test_games_that_never_part_or_of_which_one_stops(app, player):
    path = make(player, game="escape", layout=TUNNEL)
    ada = entrant(app, path, "Ada", "right", "right")
    entrant(app, path, "Bo", "right", "right")
    entrant(app, path, "Cy", "right")
    assert compare(ada, path, "Ada", "Bo")["shared_moves"] is None
    stopped, went_on = (side["parted"] for side in compare(ada, path, "Cy", "Ada")["sides"])
    assert stopped is None and went_on["turn"] == 2
    for name, words in (("Bo", "the same moves"), ("Cy", "No further move")):
        ada.visit(f"{path}/compare?b={entries(ada, path)[name]['id']}")
        assert words in ada.text


def test_the_dig_that_dealt_a_carried_board_is_no_parting(player, friend):
    opened = player.play(player.start(preset="expert"), "4 4")
    path = make(player, game_id=finish(player, opened, win=False)["id"])
    finish(friend, enter(friend, path, "Bo") | {"link": opened["link"]}, win=False)
    assert compare(friend, path, "Maker", "Bo")["shared_moves"] is None


def test_a_link_to_a_replay_leads_a_newcomer_to_start(app, player):
    path = make(player)
    ada = entrant(app, path, "Ada", *WINNING)
    own = entries(ada, path)["Ada"]
    for url in (own["replay"], f"{path}/compare?b={own['id']}"):
        page = player.visit(url)
        assert player.response.status_code == 409 and "Finish your own game" in player.text
        assert page.select("#start") and not page.select("#board")
    assert player.submit("Start my try").select("#race")
    player.post(f"{path}/entries/{own['id']}/remove")
    bo = entrant(app, path, "Bo", LOSING)
    assert bo.visit(own["replay"]).select("#results") and "no such entry" in bo.text
    player.post(f"{path}/delete")
    bo.visit(own["replay"])
    assert bo.response.status_code == 404 and "no challenge at this address" in bo.text
