"""Starting a game, from a form or from a link."""

import pytest

from tests.support.boards import CORNER, TUNNEL
from tests.support.sql import count_rows
from webapp.engine import links
from webapp.engine.board import Dealt, seeded
from webapp.engine.errors import NoFairBoard
from webapp.engine.grid import Size
from webapp.games import solving
from webapp.sentences import msg

# Pinned: the fair dealer runs out of steps on this size with this seed.
TOO_DENSE = {"game": "gopher", "width": 100, "height": 100, "gophers": 8000, "seed": "dense 0"}


def code_of(view):
    return view["link"].rpartition("/")[2]


def test_a_page_is_sent_to_its_game_and_a_bot_gets_the_view(player):
    response = player.client.post("/games", data={"game": "gopher"})
    assert response.status_code == 303
    view = player.get(response.location).json
    assert (view["rows"], view["gophers"], view["link"]) == (["+" * 10] * 10, 10, None)


@pytest.mark.parametrize("cell", ["0 0", "29 0", "0 15", "29 15", "14 7"])
def test_the_first_dig_is_safe_and_fixes_the_link(player, friend, cell):
    view = player.play(player.start(preset="expert"), cell)
    x, y = map(int, cell.split())
    assert (view["status"], view["rows"][y][x]) == ("playing", "0")
    shared = friend.get(view["link"]).json
    assert (shared["id"], shared["turn"], shared["rows"]) == (None, 0, view["rows"])


def test_a_seed_is_one_board_however_it_is_typed(player, friend):
    view = player.start(preset="medium", seed="Class 7B")
    assert friend.start(preset=" MEDIUM", seed="  class 7b ")["link"] == view["link"]
    assert friend.start(preset="medium", seed="class 7c")["link"] != view["link"]


def test_sixteen_gophers_fit_five_by_five_and_seventeen_do_not(player):
    view = player.play(player.start(width=5, height=5, gophers=16), "2 2")
    assert view["status"] == "won"
    response = player.post("/games", game="gopher", width=5, height=5, gophers=17)
    assert (response.status_code, "1 to 16" in response.json["error"]) == (422, True)


def test_looking_at_a_link_stores_nothing_and_the_first_move_makes_a_game(app, player, friend):
    code = code_of(player.start("escape", layout=TUNNEL))
    response = friend.get(f"/b/{code.upper()}")
    assert "Set-Cookie" not in response.headers
    assert friend.post("/games", code=code, move="sideways").status_code == 422
    assert count_rows(app, "sessions") == count_rows(app, "games") == 1
    view = friend.post("/games", code=code, move="right").json
    assert friend.get(f"/games/{view['id']}").json["x"] == 1


def test_a_cut_off_link_is_never_another_board(player):
    code = code_of(player.start(seed="cut"))
    for length in range(len(code)):
        assert player.get(f"/b/{code[:length]}").status_code == 404
        assert player.post("/games", code=code[:length]).status_code == 422


@pytest.mark.both_databases
def test_a_repeated_key_starts_one_game(app, player):
    first = player.start(layout=CORNER, key="k")
    assert player.start(layout=CORNER, key="k")["id"] == first["id"]
    assert player.start(layout=CORNER, key="other")["id"] != first["id"]
    assert count_rows(app, "games") == 2


def test_with_no_fair_board_classic_is_offered(player):
    response = player.post("/games", **TOO_DENSE)
    assert (response.status_code, "classic" in response.json["error"]) == (422, True)
    assert player.post("/games", **TOO_DENSE, deal="classic").status_code == 201


def test_a_link_to_an_impossible_size_is_refused(player):
    code = links.encode(Dealt("escape", Size(200, 200, 9), "fair", bytes(8)))
    assert player.get(f"/b/{code}").status_code == 404


def test_a_link_with_no_fair_board_is_dealt_only_once(player, monkeypatch):
    dealt = []

    def refuse(board):
        dealt.append(board)
        raise NoFairBoard(msg("Choose classic."))

    monkeypatch.setattr(solving, "layout_of", refuse)
    code = links.encode(seeded("gopher", Size(9, 9, 50), "fair", bytes(8)))
    assert [player.get(f"/b/{code}").status_code for _ in range(3)] == [422] * 3
    assert len(dealt) == 1


def test_a_stale_first_dig_deals_nothing(player, monkeypatch):
    dealt, moves = [], f"/games/{player.start()['id']}/moves"
    player.post(moves, move="flag 0 0")
    monkeypatch.setattr(solving, "layout_of", dealt.append)
    assert player.post(moves, move="5 5", turn=0).json["code"] == "stale_turn"
    assert dealt == []


def test_a_link_pasted_in_place_of_a_layout_opens_its_board(player, friend):
    shared = player.start("escape", seed="owls")
    opened = friend.start(layout=f" {shared['link']}\r\n")
    assert (opened["game"], opened["link"]) == ("escape", shared["link"])
