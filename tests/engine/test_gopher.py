from collections import Counter

import pytest

from tests.engine.driving import after, drawn, shown, start
from webapp.engine import gopher, links
from webapp.engine.board import Dealt, layout_of
from webapp.engine.errors import BadBoard, IllegalMove, MalformedMove, NoFairBoard
from webapp.engine.grid import Cell, Size
from webapp.engine.playthrough import MAX_TURNS, begin

CORNER = ".../.../..*"
DEALS = ["fair", "classic"]


def play(rows, *moves):
    return after(drawn("gopher", rows), *moves)


@pytest.mark.parametrize(
    ("preset", "size"),
    [
        ("", (10, 10, 10)),
        ("small", (10, 10, 10)),
        ("medium", (16, 16, 40)),
        ("expert", (30, 16, 99)),
    ],
)
def test_presets(preset, size):
    game = start("gopher", preset=preset, seed="a")
    assert (game.layout.width, game.layout.height, game.layout.cells.count("*")) == size
    assert game.board.deal == "fair"


@pytest.mark.parametrize(
    ("width", "height", "gophers", "cause"),
    [
        (4, 5, 1, "width must be 5 to 100"),
        (5, 101, 1, "height must be 5 to 100"),
        (5, 5, 0, "1 to 16 gophers"),
        (5, 5, 17, "1 to 16 gophers"),
        (5, 5, -1, "whole number"),
        ("five", 5, 1, "whole number"),
    ],
)
def test_custom_sizes_have_limits(width, height, gophers, cause):
    with pytest.raises(BadBoard, match=cause):
        start("gopher", width=width, height=height, gophers=gophers)


@pytest.mark.parametrize("deal", DEALS)
@pytest.mark.parametrize("move", ["2 2", "0 0", "2 0"])
def test_the_fullest_board_deals(deal, move):
    game = after(start("gopher", width=5, height=5, gophers=16, deal=deal), move)
    assert game.layout.cells.count("*") == 16
    assert game.status != "lost"


def test_a_number_counts_eight_neighbours_and_edges_do_not_wrap():
    assert shown(play("***./*.*./***.", "1 1")) == "++++/+8++/++++"
    assert shown(play("..*./..*.", "3 0")) == "+++2/++++"
    assert shown(play("..*.*/....*", "0 0")) == "01+++/01+++"


def test_the_flood_handles_the_largest_board():
    game = after(start("gopher", width=100, height=100, gophers=1, deal="classic"), "50 50")
    assert game.status == "won"
    assert Counter(shown(game))["0"] >= 100 * 100 - 9


def test_the_flood_removes_flags():
    game = play(CORNER, "flag 1 0", "dig 0 0")
    assert (game.status, shown(game), game.turn) == ("won", "000/011/01G", 2)


def test_a_chord_on_a_wrong_flag_loses_even_if_it_completes_the_board():
    game = play(CORNER, "dig 1 1", "flag 0 0", "chord 1 1")
    assert (game.status, shown(game)) == ("lost", "000/011/01!")
    assert "lose" in str(game.message)


def test_a_chord_on_the_right_flag_digs_the_rest():
    game = play(CORNER, "dig 1 1", "flag 2 2", "chord 1 1")
    assert (game.status, shown(game)) == ("won", "000/011/01F")
    assert "win" in str(game.message)


def test_flags_win_nothing_and_can_be_taken_back():
    assert play(CORNER, "flag 2 2").status == "playing"
    game = play(CORNER, "flag 2 2", "unflag 2 2")
    assert (shown(game), game.turn) == ("+++/+++/+++", 2)


def test_the_end_shows_gophers_and_wrong_flags_unless_they_are_secret():
    game = play("***/...", "flag 0 0", "flag 0 1", "1 0")
    assert shown(game) == "F!G/x++"
    assert shown(game, reveal=False) == "F!+/F++"
    assert game.view().progress == game.view(reveal=False).progress == 0


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["1 1", "1 1"], "already explored"),
        (["1 1", "flag 1 1"], "already explored"),
        (["1 1", "unflag 1 1"], "already explored"),
        (["flag 0 0", "0 0"], "has a flag"),
        (["flag 0 0", "flag 0 0"], "already has a flag"),
        (["unflag 0 0"], "no flag"),
        (["chord 0 0"], "needs a number"),
        (["1 1", "chord 1 1"], "0 flags"),
        (["1 1", "flag 0 0", "flag 1 0", "chord 1 1"], "2 flags"),
        (["2 2", "0 0"], "over"),
        (["0 0", "flag 2 2"], "over"),
    ],
)
def test_moves_that_would_change_nothing_are_refused(moves, cause):
    game = play(CORNER, *moves[:-1])
    with pytest.raises(IllegalMove, match=cause):
        after(game, moves[-1])


def test_a_chord_needs_something_to_dig():
    with pytest.raises(IllegalMove, match="nothing left"):
        after(play("..*./..*.", "0 0"), "chord 0 0")


@pytest.mark.parametrize("move", ["4 0", "0 2", "-1 0", "flag 0 99999999999999999999"])
def test_off_the_board_gives_the_range(move):
    with pytest.raises(MalformedMove, match="x must be 0 to 3, and y 0 to 1"):
        play("..../...*", move)


def test_only_flagging_has_a_turn_limit():
    game = play(CORNER, "flag 0 0")
    game = game._replace(log=game.log * MAX_TURNS)
    with pytest.raises(IllegalMove, match="50,000"):
        after(game, "flag 2 2")
    assert after(game, "unflag 0 0", "0 0").status == "won"


@pytest.mark.parametrize("deal", DEALS)
def test_a_first_dig_anywhere_becomes_the_opening(deal):
    covered = start("gopher", deal=deal)
    assert (set(shown(covered)), covered.code) == ({"+", "/"}, None)
    for y in range(10):
        for x in range(10):
            game = after(covered, f"{x} {y}")
            assert (game.view().rows[y][x], game.turn) == ("0", 1)
            shared = begin(links.decode(game.code))
            assert (shared.view(), shared.turn, shared.elapsed(99)) == (game.view(), 0, 0)


def test_a_flag_does_not_fix_a_covered_board():
    game = after(start("gopher"), "flag 0 0")
    assert game.code is None
    assert after(game, "9 9").board.opening == (9, 9)


def test_a_typed_seed_starts_with_its_opening_dug():
    game = start("gopher", seed="owls")
    x, y = game.board.opening
    assert (game.view().rows[y][x], game.turn) == ("0", 0)


def test_a_board_that_its_opening_clears_is_won():
    for game in play("S../.../..*"), start("gopher", width=5, height=5, gophers=16, seed="a"):
        assert (game.status, game.turn) == ("won", 0)
        assert "win" in str(game.message)


def test_a_drawn_board_is_never_rearranged():
    assert play(CORNER, "2 2").status == "lost"
    assert not play(CORNER).view().first_dig_is_safe
    assert start("gopher").view().first_dig_is_safe


def test_a_classic_deal_is_uniform_outside_the_opening():
    hits = Counter()
    for seed in range(2100):
        board = Dealt("gopher", Size(5, 5, 5), "classic", seed.to_bytes(8), Cell(0, 0))
        hits.update(index for index, cell in enumerate(layout_of(board).cells) if cell == "*")
    assert hits.keys() == set(range(25)) - {0, 1, 5, 6}
    assert all(420 < count < 580 for count in hits.values())  # 500, within 4 deviations


def test_with_no_fair_board_the_first_dig_offers_classic(monkeypatch):
    monkeypatch.setattr(gopher.boards.fair_v1, "deal", lambda *_: None)
    with pytest.raises(NoFairBoard, match="classic"):
        after(start("gopher", width=7, height=9, gophers=50), "3 3")


def test_a_pasted_map_that_is_all_gophers_has_nothing_left_to_explore():
    assert gopher.read_map("++", 2).progress == 1


def test_games_that_look_alike_have_equal_views():
    assert play(CORNER, "1 1", "flag 0 0").view() == play("*../.../...", "1 1", "flag 0 0").view()
