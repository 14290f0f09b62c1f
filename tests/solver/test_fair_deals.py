import random
from collections import Counter

import ms_toollib
import pytest

from benchmarks.deal_checker import is_winnable
from webapp.engine.random_stream import RandomStream
from webapp.solver.fair_v1 import deal
from webapp.solver.fair_v1.grid import Grid
from webapp.solver.fair_v1.logic import has_coin_toss
from webapp.solver.fair_v1.lottery import Lottery


def dealt(width, height, gophers, opening, seed=0):
    return deal(width, height, gophers, opening, RandomStream(f"{opening} {seed}".encode()).draw)


def assert_deals_fairly(width, height, gophers, opening):
    case = (width, height, gophers, opening)
    layout = dealt(*case)
    assert layout is not None, case
    cells = [divmod(cell, width) for cell in range(width * height) if layout >> cell & 1]
    assert len(cells) == layout.bit_count() == gophers, case
    y, x = divmod(opening, width)
    assert all(abs(row - y) > 1 or abs(column - x) > 1 for row, column in cells), case
    assert is_winnable(width, height, layout, opening), case


def drawn(picture):
    rows = picture.split()
    layout = sum(1 << cell for cell, mark in enumerate("".join(rows)) if mark == "*")
    return len(rows[0]), len(rows), layout


@pytest.mark.parametrize(
    ("width", "height", "gophers"),
    [(10, 10, 10), (16, 16, 40), (30, 16, 99), (30, 16, 170), (100, 100, 2000)],
)
def test_the_usual_boards_are_fair_from_corners_edges_and_the_middle(width, height, gophers):
    middle = height // 2 * width + width // 2
    for opening in 0, width * height - 1, width // 2, middle:
        assert_deals_fairly(width, height, gophers, opening)


def test_the_smallest_board_is_fair_at_every_count_from_every_opening():
    for gophers in range(1, 17):
        for opening in range(25):
            assert_deals_fairly(5, 5, gophers, opening)


def test_odd_sizes_and_densities_are_fair():
    picker = random.Random(1)
    sizes = [(picker.randint(5, 20), picker.randint(5, 20)) for _ in range(100)]
    for width, height in [*sizes, (5, 100), (100, 5)]:
        area = width * height
        assert_deals_fairly(width, height, picker.randint(1, area - 9), picker.randrange(area))


@pytest.mark.parametrize("gophers", [1, 9991])
def test_the_largest_board_is_fair_at_both_extremes(gophers):
    assert_deals_fairly(100, 100, gophers, 0)


def test_a_board_past_the_budget_is_refused():
    assert dealt(100, 100, 8000, 0, seed=3) is None


@pytest.mark.parametrize("gophers", [99, 170])
def test_the_seed_alone_decides_the_layout(gophers):
    first, second, again = (dealt(30, 16, gophers, 93, seed) for seed in (1, 2, 1))
    assert first == again != second


@pytest.mark.parametrize("gophers", [40, 85])
def test_digging_only_where_ms_toollib_sees_no_risk_wins(gophers):
    side, unexplored = 16, 10
    layout = dealt(side, side, gophers, 0)
    rows = [[-(layout >> y * side + x & 1) for x in range(side)] for y in range(side)]
    numbers = ms_toollib.cal_board_numbers(rows)
    view = [[unexplored] * side for _ in range(side)]
    covered = {(y, x) for y in range(side) for x in range(side)}
    safe = {(0, 0)}
    while safe:
        for y, x in safe:
            assert numbers[y][x] >= 0
            view[y][x] = numbers[y][x]
        covered -= safe
        odds, _ = ms_toollib.cal_probability_onboard(view, gophers)
        safe = {(y, x) for y, x in covered if odds[y][x] < 1e-12}
    assert len(covered) == gophers


@pytest.mark.parametrize(
    ("picture", "winnable"),
    [
        ("..... ..... ..... ...*. ...*.", True),
        ("..... ..... ..... ..**. ....*", True),
        ("..... ..... ..... ..*.. ..**.", False),
        ("..... ..... ..... ..**. ..*.*", False),
        ("..... ..... ..... ..*.* ..*..", True),
        ("..*.. ..*.. ***.. ..... ....*", False),
    ],
)
def test_the_checker_tells_fair_from_unfair(picture, winnable):
    assert is_winnable(*drawn(picture), opening=0) is winnable


def test_the_quick_test_for_coin_tosses_discards_no_winnable_board():
    grid, lottery = Grid(7, 5), Lottery(RandomStream(b"tosses").draw)
    covered = grid.cells & ~grid.around(grid.cell(0))
    layouts = [lottery.some(covered, 7) for _ in range(1000)]
    discarded = [layout for layout in layouts if has_coin_toss(grid, layout)]
    assert len(discarded) > 50
    assert not any(is_winnable(7, 5, grid.unpadded(layout), 0) for layout in discarded)


@pytest.mark.parametrize("count", [2, 4])
def test_every_set_of_cells_is_equally_likely(count):
    lottery = Lottery(RandomStream(b"even").draw)
    six_cells = 0b1_0001_0110_0000_0101
    seen = Counter(lottery.some(six_cells, count) for _ in range(6000))
    assert len(seen) == 15
    assert all(320 < times < 480 for times in seen.values())
