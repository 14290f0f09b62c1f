"""What a game's page says about the game's standing, and about its link."""

import pytest

from tests.support.boards import CORNER, STRIP, TUNNEL


def result_of(player, view):
    """The words of the result, and of its line for chat."""
    page = player.visit(f"/games/{view['id']}")
    return page.select_one("#result").get_text(), page.select_one("#result-line")["value"]


def test_only_a_first_unaided_win_reads_as_clean(player):
    def caveats(view):
        found = [
            [word for word in ("Practice", "repeat", "with help") if word in words]
            for words in result_of(player, view)
        ]
        assert found[0] == found[1]
        return found[0]

    first = player.play(player.start("escape", layout=TUNNEL), "right", "right")
    assert caveats(first) == []
    practice = player.post(f"/games/{first['id']}/practice", turn=1).json
    assert caveats(player.play(practice, "right")) == ["Practice"]
    assert caveats(player.play(player.start("escape", layout=TUNNEL), "left")) == ["repeat"]
    hinted = player.start(layout=CORNER)
    player.post(f"/games/{hinted['id']}/hint")
    assert caveats(player.play(hinted, "0 0")) == ["with help"]


@pytest.mark.both_databases
@pytest.mark.parametrize("board", [{"layout": STRIP}, {"preset": "small", "seed": "oak"}])
def test_a_link_opened_again_offers_the_game_in_progress(player, friend, board):
    view = player.start(**board)
    assert not player.visit(view["link"]).select("#in-progress")
    y, x = divmod("".join(view["rows"]).index("+"), view["width"])
    player.play(view, f"flag {x} {y}")
    player.start(**board)
    offer = player.visit(view["link"]).select_one("#in-progress a")
    assert offer["href"] == f"/games/{view['id']}"
    assert not friend.visit(view["link"]).select("#in-progress")
    assert not player.visit(offer["href"]).select("#in-progress")


def test_a_finished_game_is_not_offered(player):
    view = player.play(player.start(layout=CORNER), "0 0")
    assert not player.visit(view["link"]).select("#in-progress")


@pytest.mark.parametrize(
    ("host", "local"),
    [("127.0.0.1:8000", True), ("localhost", True), ("[::1]", True), ("192.168.1.9", False)],
)
def test_a_link_that_works_only_here_says_so(player, host, local):
    fields = {"game": "gopher", "layout": CORNER, "move": "0 0"}
    url = player.client.post(f"http://{host}/games", data=fields).location
    page = player.visit(f"http://{host}{url}")
    assert ("burrow serve --lan" in page.select_one("#result-share").get_text()) == local
