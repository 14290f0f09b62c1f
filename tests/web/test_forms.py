"""Whole games with scripts off, through the pages' own links and forms."""

import pytest

from tests.support.boards import CORNER, STRIP, TUNNEL
from webapp.engine import links
from webapp.engine.board import layout_of
from webapp.solver import fair_v1


def paste(player, game, layout):
    player.visit("/")
    player.submit("Play", game=game, layout=layout)


def choose(player, x, y, words):
    player.follow(f"#c-{x}-{y}")
    player.submit(words)


def offered(player, x, y):
    player.follow(f"#c-{x}-{y}")
    return [button["value"] for button in player.page.select("#selection button")]


def stored(player):
    return player.get(player.page.select_one("#game")["data-url"]).json


def counters(player):
    return {tag["data-fact"]: tag.text for tag in player.page.select("[data-fact]")}


def test_a_dealt_garden_is_won_from_one_click_on_the_home_page(player):
    player.visit("/")
    player.submit("Play")
    choose(player, 0, 0, "Dig")
    rows = layout_of(links.decode(player.page.select_one("#share-link")["value"])).rows
    for y, row in enumerate(rows):
        for x, content in enumerate(row):
            if content != "*" and player.page.select_one(f"#c-{x}-{y}").text == "+":
                choose(player, x, y, "Dig")
    assert "You win!" in player.text
    assert len(player.page.select("#board .gopher")) == 10

    finished = player.url
    player.submit("New board")
    assert player.url != finished
    assert stored(player)["rows"] == ["+" * 10] * 10


def test_a_lost_garden_shows_its_layout_and_can_be_played_again(player):
    paste(player, "gopher", STRIP)
    choose(player, 2, 1, "Flag")
    choose(player, 0, 0, "Dig")
    assert "You lose" in player.text
    assert "".join(link.text for link in player.page.select("#board a")) == "!+++G++x++G+++G"
    assert not player.page.select("[data-moves]")

    link = stored(player)["link"]
    player.submit("Same board again")
    assert (stored(player)["link"], stored(player)["turn"]) == (link, 0)


def test_escape_is_won_and_lost_with_its_buttons(player):
    paste(player, "escape", TUNNEL)
    for action in ("Check", "Down", "Bomb"):
        player.submit(action)
    expected = {"x": "0", "y": "1", "lives": "2", "bombs": "2", "energy": "6"}
    assert expected.items() <= counters(player).items()
    choose(player, 2, 1, "Step left")
    player.submit("Up")
    assert "You win!" in player.text

    player.submit("Same board again")
    for action in ("Down", "Up", "Down", "Up", "Down"):
        player.submit(action)
    assert "You lose" in player.text
    assert player.page.select_one("#board .exit a")["id"] == "c-2-0"


def test_a_link_only_selects_and_offers_the_moves_that_fit(player):
    paste(player, "gopher", CORNER)
    assert offered(player, 2, 2) == offered(player, 2, 2) == ["dig 2 2", "flag 2 2"]
    assert stored(player)["turn"] == 0
    choose(player, 1, 1, "Dig")
    assert player.page.select_one("[autofocus]")["id"] == "c-1-1"
    assert offered(player, 1, 1) == []
    choose(player, 2, 2, "Flag")
    assert (offered(player, 2, 2), offered(player, 1, 1)) == (["unflag 2 2"], ["chord 1 1"])

    paste(player, "escape", TUNNEL)
    assert offered(player, 0, 2) == ["up", "safe", "unsafe"]
    assert offered(player, 0, 0) == ["check", "bomb"]
    assert offered(player, 1, 1) == ["safe", "unsafe"]


def test_a_typed_move_out_of_bounds_gives_the_range_and_asks_again(player):
    paste(player, "gopher", STRIP)
    player.submit("Go", move="7 <b>")
    assert player.page.select_one("#move")["value"] == "7 <b>"
    player.submit("Go", move="5 0")
    assert player.response.status_code == 422
    assert "x must be 0 to 4, and y 0 to 2" in player.page.select_one("#error").text
    choose(player, 0, 1, "Dig")
    player.submit("Go", move="4, 1")
    assert stored(player)["rows"][1] == "2+++2"


def test_reload_back_a_double_submit_and_a_second_tab_never_repeat_a_move(player):
    paste(player, "escape", "T....\n.....\n....X")
    first_tab = player.page
    second_tab = player.visit(player.url)
    for _ in range(2):
        player.page = first_tab
        player.submit("Right")
        assert player.response.status_code == 200
    player.visit(player.url)
    assert stored(player)["turn"] == 1
    assert player.response.headers["Cache-Control"] == "no-store"

    for stale_page in (second_tab, first_tab):
        player.page = stale_page
        player.submit("Down")
        assert player.response.status_code == 409
        assert "not applied" in player.text
    player.submit("Down")
    assert (stored(player)["turn"], counters(player)["x"], counters(player)["y"]) == (2, "1", "1")


def test_a_friend_plays_a_shared_link_through_its_forms(player, friend):
    paste(player, "gopher", CORNER)
    friend.visit(player.page.select_one("#share-link")["value"])
    friend.submit("Go", move="9 9")
    choose(friend, 0, 0, "Dig")
    assert "You win!" in friend.text
    assert stored(player)["turn"] == 0


@pytest.fixture
def no_fair_boards(monkeypatch):
    """The real dealer gives up only on rare, huge boards."""
    monkeypatch.setattr(fair_v1, "deal", lambda *_: None)


def test_the_page_script_is_told_to_offer_the_classic_deal(player, no_fair_boards):
    moves = f"/games/{player.start()['id']}/moves"
    assert player.post(moves, move="0 0", patch=1).json["offer_classic"]
    assert "offer_classic" not in player.post(moves, move="99 99", patch=1).json
