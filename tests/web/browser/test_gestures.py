"""One gesture is at most one move, on a cell that can be seen."""

from itertools import permutations, product

import pytest
from playwright.sync_api import expect

from tests.support.boards import STRIP, WIDE_OPEN
from tests.web.browser.games import (
    cell,
    centre,
    expect_result,
    expect_turn,
    settled_view,
    start_game,
    touch_screen,
)

TALL_PHONE = {"width": 390, "height": 720}
BOTH_ORDERS = list(permutations(("left", "right")))
# Digging 1 1 shows a 1, which the flag on 0 0 would then let a chord clear around.
ONE_IN_A_CORNER = "*...\n....\n....\n...*"
_SCROLL_FRAME = "(frame, to) => frame.scrollTo(...to)"


def second_click(page):
    """The second half of a double click, which the system counts as such."""
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_both_buttons_chord_and_do_nothing_else(open_page):
    page = open_page()
    for downs, ups in product(BOTH_ORDERS, repeat=2):
        start_game(page, "gopher", layout="S..\n.*.\n..*")
        cell(page, 1, 1).click(button="right")
        for place, turn in (((1, 1), 1), ((2, 0), 1), ((0, 0), 2)):
            page.mouse.move(*centre(cell(page, *place)))
            for button in downs:
                page.mouse.down(button=button)
            for button in ups:
                page.mouse.up(button=button)
            # Windows sends this after the release.
            cell(page, *place).dispatch_event("contextmenu")
            view = settled_view(page)
            assert view["turn"] == turn, (downs, ups, place)
        assert view["rows"] == ["11+", "1F+", "+++"]


def test_a_right_click_on_the_move_flags_the_cell_that_was_pressed(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    page.mouse.move(*centre(cell(page, 0, 0)))
    page.mouse.down(button="right")
    page.mouse.move(*centre(cell(page, 1, 0)))
    page.mouse.up(button="right")
    assert settled_view(page)["rows"][0] == "F++++"


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_a_double_click_digs_and_only_a_later_click_chords(open_page, phone):
    page = open_page(phone=phone)
    start_game(page, "gopher", layout=ONE_IN_A_CORNER)
    cell(page, 0, 0).click(button="right")
    place = centre(cell(page, 1, 1))
    click = page.touchscreen.tap if phone else page.mouse.click
    # The page's clock stands still, so that a busy machine cannot part the two halves.
    page.clock.set_fixed_time(1000)
    click(*place)
    expect_turn(page, 2)
    click(*place)
    assert settled_view(page)["turn"] == 2
    page.clock.set_fixed_time(1001)
    click(*place)
    expect_turn(page, 3)


def test_a_double_click_that_slips_over_a_line_digs_one_cell(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    box = cell(page, 0, 1).bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 1)
    page.mouse.move(box["x"] + 9, box["y"] - 2)
    second_click(page)
    assert settled_view(page)["rows"] == ["+++++", "2++++", "+++++"]


def test_a_click_that_slips_over_a_line_acts_where_it_was_pressed(open_page):
    # A click on this number is a chord, which the rules refuse.
    page = open_page(expected_errors=["422"])
    start_game(page, "gopher", layout="S*.\n...\n..*")
    box = cell(page, 0, 0).bounding_box()
    x, y = box["x"] + box["width"] - 2, box["y"] + 9
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 4, y)
    page.mouse.up()
    assert settled_view(page)["turn"] == 0


def test_a_double_tap_that_slips_further_digs_one_cell(open_page):
    page = open_page(phone=True, viewport=TALL_PHONE)
    start_game(page, "gopher", layout="\n".join(["*." * 10] * 8))
    page.clock.set_fixed_time(1000)
    box = cell(page, 3, 3).bounding_box()
    for slip in (-6, 4):
        page.touchscreen.tap(box["x"] + box["width"] + slip, box["y"] + 9)
    assert settled_view(page)["turn"] == 1


def test_steady_taps_on_one_cell_count_again_after_half_a_second(open_page):
    page = open_page(phone=True)
    start_game(page, "gopher", layout=ONE_IN_A_CORNER)
    cell(page, 0, 0).click(button="right")
    for seconds, turn in ((1000, 2), (1000.3, 2), (1000.6, 3)):
        page.clock.set_fixed_time(seconds)
        page.touchscreen.tap(*centre(cell(page, 1, 1)))
        assert settled_view(page)["turn"] == turn


def test_a_double_click_spends_one_bomb(open_page):
    page = open_page()
    start_game(page, "escape", preset="small", seed="e95")
    page.dblclick("#pad-bomb")
    assert settled_view(page)["turn"] == 1


def test_a_double_click_steps_once_though_the_tunnel_scrolls_under_it(open_page):
    page = open_page(viewport=TALL_PHONE)
    start_game(page, "escape", layout="\n".join(["." * 10 + "T" + "." * 18 + "X"] + ["." * 30] * 4))
    page.get_by_role("button", name="Zoom in").click()
    page.keyboard.type("d" * 6)
    expect_turn(page, 6)
    place = centre(cell(page, 17, 0))
    page.mouse.click(*place)
    expect_turn(page, 7)
    assert centre(cell(page, 18, 0)) == pytest.approx(place, abs=2)
    second_click(page)
    assert settled_view(page)["turn"] == 7


def test_a_fast_player_loses_no_click(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    page.clock.set_fixed_time(1000)
    with page.expect_navigation():
        page.click("#restart")
    cell(page, 2, 1).click()
    expect_turn(page, 1)

    start_game(page, "gopher", layout=STRIP)
    for x, y, button in ((0, 1, "right"), (0, 1, "right"), (0, 1, "left"), (1, 1, "left")):
        page.mouse.click(*centre(cell(page, x, y)), button=button)
    assert settled_view(page)["turn"] == 4

    start_game(page, "escape", layout="T....\n.....\n....X")
    page.dblclick("#pad-right")
    assert settled_view(page)["x"] == 2


def test_a_double_click_on_play_again_does_nothing_on_the_new_page(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    cell(page, 0, 0).click()
    expect_result(page, "You lose")
    with page.expect_navigation():
        page.click("#again")
    # Whatever lies under the pointer now.
    page.evaluate("addEventListener('click', () => window.clicked = true)")
    second_click(page)
    assert not page.evaluate("window.clicked")
    assert settled_view(page)["turn"] == 0


def test_a_double_click_that_shows_a_hints_move_does_not_make_it(open_page):
    page = open_page()
    start_game(page, "gopher", seed="hello")
    for step in (1, 2, 3):
        page.click("#hint-button")
        page.wait_for_selector(f"#hint-{step}")
    second_click(page)
    assert settled_view(page)["turn"] == 0
    page.click("#hint-button")
    expect_turn(page, 1)


def test_holding_enter_on_the_pad_steps_once(open_page):
    page = open_page()
    start_game(page, "escape", layout="T....\n.....\n....X")
    page.focus("#pad-right")
    for _ in range(3):
        page.keyboard.down("Enter")
    assert settled_view(page)["turn"] == 1


def test_a_tap_on_any_toothed_edge_digs_nothing(open_page):
    page = open_page(phone=True, viewport=TALL_PHONE)
    start_game(page, "gopher", preset="expert", seed="teeth")
    frame = page.locator(".board-frame")
    box, x = frame.bounding_box(), centre(cell(page, 9, 15))[0]
    page.touchscreen.tap(x, box["y"] + box["height"] - 9)
    assert settled_view(page)["turn"] == 0

    start_game(page, "gopher", layout="\n".join(["*." * 20] * 40))
    box, (x, y) = frame.bounding_box(), centre(frame)
    right, bottom = box["x"] + box["width"], box["y"] + box["height"]
    for place in ((box["x"] + 28, y), (x, box["y"] + 28), (right - 14, y), (x, bottom - 14)):
        for click in (page.touchscreen.tap, page.mouse.click):
            frame.evaluate(_SCROLL_FRAME, [200, 200])
            click(*place)
    assert settled_view(page)["turn"] == 0


def test_a_key_on_a_cell_out_of_sight_brings_it_back_first(open_page):
    page = open_page(viewport=TALL_PHONE)
    start_game(page, "gopher", layout=WIDE_OPEN)
    cell(page, 0, 0).focus()
    page.locator(".board-frame").evaluate(_SCROLL_FRAME, [200, 200])
    page.keyboard.press("f")
    assert settled_view(page)["turn"] == 0
    expect(cell(page, 0, 0)).to_be_in_viewport(ratio=1)
    for key in ("f", "Control+End", "f"):
        page.keyboard.press(key)
    assert settled_view(page)["turn"] == 2


def test_a_finger_that_rests_and_then_scrolls_sets_no_flag(open_page):
    page = open_page(phone=True)
    start_game(page, "gopher", preset="expert")
    touch, (x, y) = touch_screen(page), centre(cell(page, 9, 4))
    touch("touchStart", x, y)
    page.wait_for_timeout(600)
    for step in range(1, 5):
        touch("touchMove", x - step * 25, y)
    touch("touchEnd")
    assert settled_view(page)["turn"] == 0
    assert page.locator(".board-frame").evaluate("frame => frame.scrollLeft") > 0
    expect(page.locator("[data-pressed]")).to_have_count(0)
