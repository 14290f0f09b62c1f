from collections import Counter

import pytest

from tests.engine.driving import after, drawn, shown, start
from webapp.engine.errors import BadBoard, IllegalMove
from webapp.engine.escape.boards import has_safe_route

CAVE = "..+../..T#./...../....X"


def play(moves, rows=CAVE):
    return after(drawn("escape", rows), *moves)


@pytest.mark.parametrize("deal", ["fair", "classic"])
@pytest.mark.parametrize(
    ("preset", "width", "height", "unsafe"), [("", 30, 15, 90), ("small", 10, 10, 20)]
)
def test_presets(deal, preset, width, height, unsafe):
    game = start("escape", preset=preset, deal=deal)
    view, zones = game.view(), width * height
    assert Counter(game.layout.cells) == {
        "#": unsafe,
        "T": 1,
        "X": 1,
        "+": 3,
        ".": zones - unsafe - 5,
    }
    assert (view.width, view.height, view.lives, view.bombs) == (width, height, 3, 3)
    assert (view.energy, view.unsafe_dealt) == (zones, unsafe)
    assert game.code


@pytest.mark.parametrize("more", [{}, {"gophers": "5"}])
def test_there_are_no_custom_sizes(more):
    with pytest.raises(BadBoard, match="no custom sizes"):
        start("escape", width="12", height="12", **more)


def test_a_safe_route_can_wrap_but_not_cut_corners():
    assert has_safe_route(drawn("escape", "T#X/###/###").layout)
    assert not has_safe_route(drawn("escape", "T##/#X#/###").layout)


def test_only_a_fair_deal_promises_a_safe_route():
    def routes(deal):
        games = (start("escape", preset="small", seed=n, deal=deal) for n in range(1000))
        return {has_safe_route(game.layout) for game in games}

    assert routes("") == {True}
    assert routes("classic") == {True, False}


def test_edges_wrap_for_every_action():
    rows = "T..#/..../.X../#..."
    assert shown(play("", rows)) == "T? ?/?   /    /?   "
    assert shown(play("c", rows)).startswith("2")
    assert shown(play("b", rows)) == "TE E/E   /    /E   "
    assert play("a", rows).view().position == (3, 0)
    assert play("w", rows).view().position == (0, 3)
    assert play("dddd", rows).view().position == play("ssss", rows).view().position == (0, 0)


@pytest.mark.parametrize("action", "wasdcb")
def test_each_action_costs_one_energy(action):
    assert (play(action).view().energy, play(action).turn) == (19, 1)


def test_an_unsafe_zone_costs_a_life_each_time():
    assert [play(moves).view().lives for moves in ("d", "dc", "da", "dad")] == [2, 2, 2, 1]
    game = play("dadad")
    assert (game.status, game.view().lives) == ("lost", 0)
    assert "lose" in str(game.message)


def test_an_extra_life_is_gained_once_with_no_cap():
    assert [play(moves).view().lives for moves in ("w", "wsw")] == [4, 4]


def test_the_exit_wins_and_ends_the_game():
    game = play("ssdd")
    assert (game.status, game.view().rows[3]) == ("won", "? EEX")
    assert "win" in str(game.message)
    with pytest.raises(IllegalMove, match="over"):
        after(game, "check")


def test_without_energy_an_action_costs_a_life():
    game = play("c" * 20 + "s")
    assert game.view().facts == {"x": 2, "y": 2, "lives": 2, "bombs": 3, "energy": 0}


@pytest.mark.parametrize("action", "dsb")
def test_the_last_life_buys_nothing_not_even_the_exit(action):
    before = play("c" * 11, "TX./+../...")
    game = after(before, action)
    assert (game.status, game.turn, game.view().bombs) == ("lost", 12, 3)
    assert shown(game) == shown(before)


def test_a_check_counts_the_exit_and_extra_lives_as_safe():
    assert play("c", ".+./XT#/.#.").view().rows[1][1] == "2"


def test_a_digit_stays_and_follows_a_later_bomb():
    assert play("csd").view().rows[1][2] == "3"
    assert play("csdb").view().rows[1][2] == "4"
    assert play("csdbw").view().lives == 3


def test_a_bomb_spares_an_unsafe_zone_that_was_stepped_on():
    assert play("dabc").view().rows[1] == " E3# "
    assert play("dabd").view().lives == 1


def test_a_bomb_uncovers_but_does_not_collect():
    game = play("b", ".+./XT#/.#.")
    assert (shown(game), game.status, game.view().lives) == (" + /XTE/ E ", "playing", 3)
    assert game.view().zones[1].life == "waiting"
    assert after(game, "w").view().zones[1].life == "collected"
    assert after(game, "a").status == "won"


def test_a_fourth_bomb_is_refused():
    game = play("bbb")
    with pytest.raises(IllegalMove, match="no bombs"):
        after(game, "bomb")


@pytest.mark.parametrize(
    ("moves", "x", "y", "symbol"),
    [
        ("d", 3, 1, "!"),
        ("dc", 3, 1, "4"),
        ("dca", 3, 1, "4"),
        ("dcad", 3, 1, "!"),
        ("da", 3, 1, "#"),
        ("da", 2, 1, "T"),
        ("w", 2, 0, "+"),
        ("ws", 2, 0, "+"),
        ("wc", 2, 0, "4"),
        ("s", 2, 1, "E"),
        ("s", 2, 3, "?"),
        ("s", 3, 1, " "),
    ],
)
def test_which_symbol_wins(moves, x, y, symbol):
    assert play(moves).view().rows[y][x] == symbol


def test_the_view_tells_what_a_digit_hides():
    zone = play("dc").view().zones[8]
    assert (zone.symbol, zone.player, zone.unsafe) == ("4", True, True)


def test_the_end_reveals_the_layout_but_leaves_the_map():
    game = play("dadad")
    assert shown(game) == shown(game, reveal=False)
    assert "".join(zone.hidden for zone in game.view().zones) == CAVE.replace("/", "")
    assert not any(zone.hidden for zone in game.view(reveal=False).zones)


def test_games_that_look_alike_have_equal_views():
    one, other = play("cbs"), play("cbs", "#.+X./.#T../#..../.#...")
    assert (one.view(), one.message) == (other.view(), other.message)
