"""What the mouse, a finger and the keyboard must and must not do."""

import pytest
from playwright.sync_api import expect

from tests.support.boards import STRIP, WIDE_OPEN
from tests.web.browser.games import (
    cell,
    centre,
    expect_turn,
    paste_layout,
    settled_view,
    start_game,
    stored_view,
    touch_screen,
)
from tests.web.browser.pages import assert_fits_the_screen, assert_uncovered

SCROLL_OFFSETS = (
    "[scrollY, ...['Left', 'Top'].map(s => document.querySelector('.board-frame')['scroll' + s])]"
)


def test_the_mouse_neither_drags_nor_selects_nor_opens_tabs(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    cell(page, 0, 0).click(button="middle")
    page.mouse.move(*centre(cell(page, 0, 0)))
    page.mouse.down()
    page.mouse.move(*centre(cell(page, 1, 1)), steps=4)
    expect(page.locator("[data-pressed] a")).to_have_id("c-1-1")
    page.mouse.up()
    expect_turn(page, 1)
    for x, y in ((0, 0), (0, 2)):
        cell(page, x, y).click(button="right")
    cell(page, 1, 1).click()
    cell(page, 2, 1).dblclick()
    expect_turn(page, 4)
    assert stored_view(page)["rows"] == ["F101+", "2202+", "F101+"]
    assert page.evaluate("getSelection().toString()") == ""
    assert len(page.context.pages) == 1


def test_a_long_press_sets_one_flag_and_never_digs(open_page):
    page = open_page(phone=True)
    start_game(page, "gopher", layout=STRIP)
    touch = touch_screen(page)
    # Android sends contextmenu, early or late. iOS sends none.
    for x, menu_after in enumerate((None, 0, 500)):
        touch("touchStart", *centre(cell(page, x, 0)))
        if menu_after is not None:
            page.wait_for_timeout(menu_after)
            cell(page, x, 0).dispatch_event("contextmenu")
        page.wait_for_timeout(600)
        touch("touchEnd")
        expect_turn(page, x + 1)
    cell(page, 0, 1).tap()
    expect_turn(page, 4)
    assert stored_view(page)["rows"] == ["FFF++", "2++++", "+++++"]


def test_a_wide_board_scrolls_and_zooms_in_its_frame_without_a_move(open_page):
    page = open_page(phone=True)
    start_game(page, "gopher", preset="expert")
    touch, (x, y) = touch_screen(page), centre(cell(page, 9, 4))
    touch("touchStart", x, y)
    for step in range(1, 9):
        touch("touchMove", x - step * 25, y)
    page.wait_for_timeout(600)
    touch("touchEnd")
    assert page.evaluate(SCROLL_OFFSETS)[1] > 100
    expect(page.get_by_role("rowheader", name="4", exact=True)).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#counters")).to_be_in_viewport(ratio=1)
    assert_fits_the_screen(page)

    before = cell(page, 9, 4).bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").tap()
    assert cell(page, 9, 4).bounding_box()["width"] > before
    for _ in range(4):
        page.get_by_role("button", name="Zoom out").tap()
    assert_uncovered(page, "#c-0-0, #c-29-15")
    assert stored_view(page)["turn"] == 0


def test_escape_keeps_the_player_and_the_pad_in_view_across_the_wrap(open_page):
    page = open_page(phone=True)
    start_game(
        page,
        "escape",
        layout="\n".join(["T" + "." * 29, *["." * 30] * 13, "." * 15 + "X" + "." * 14]),
    )
    for turn, (move, x, y) in enumerate((("left", 29, 0), ("up", 29, 14), ("right", 0, 14)), 1):
        page.tap(f"#pad-{move}")
        expect_turn(page, turn)
        expect(cell(page, x, y)).to_be_in_viewport(ratio=1)
    expect(page.locator("#pad")).to_be_in_viewport(ratio=1)
    assert page.locator("#pad-up").bounding_box()["height"] >= 48
    assert page.evaluate("scrollY") == 0


def test_the_grid_has_one_tab_stop_and_letters_act_only_inside_it(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    page.keyboard.type("fd")
    page.get_by_role("button", name="Start a new board").focus()
    path = [("Tab", 0, 0), ("End", 4, 0), ("ArrowRight", 4, 0), ("ArrowDown", 4, 1)]
    for key, x, y in [*path, ("Home", 0, 1), ("Control+End", 4, 2)]:
        page.keyboard.press(key)
        expect(cell(page, x, y)).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("[data-mode=dig]")).to_be_focused()
    page.keyboard.type("fd")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("f")
    expect(page.get_by_role("status").first).to_have_text("Flagged 4 2.")
    expect(page.get_by_role("grid").locator(":focus")).to_have_accessible_name("4 2, flag")
    assert stored_view(page)["turn"] == 1


def test_scroll_and_focus_stay_put_through_the_end_of_the_largest_game(open_page):
    page = open_page(viewport={"width": 800, "height": 600})
    start_game(page, "gopher", layout="\n".join(["*" + "." * 99] + ["." * 100] * 99))
    cell(page, 70, 70).evaluate("a => a.scrollIntoView({block: 'center', inline: 'center'})")
    cell(page, 70, 70).click(button="right")
    expect_turn(page, 1)
    before = page.evaluate(SCROLL_OFFSETS)
    page.mouse.click(*centre(cell(page, 71, 70)))
    # Not `expect`, which describes all 10,000 cells each time it has to wait.
    page.wait_for_selector("#result.good")
    expect(cell(page, 71, 70)).to_be_focused()
    assert page.evaluate(SCROLL_OFFSETS) == before
    assert before[1] > 0


@pytest.mark.parametrize("phone", [True, False])
def test_without_scripts_a_cell_and_its_moves_stay_in_view(open_page, phone):
    page = open_page(scripts=False, phone=phone)
    paste_layout(page, "gopher", WIDE_OPEN)
    cell(page, 22, 18).click()
    page.wait_for_url("**#c-22-18")
    expect(cell(page, 22, 18)).to_be_in_viewport(ratio=1)
    expect(page.locator("#selection")).to_be_in_viewport(ratio=1)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(cell(page, 22, 18)).to_have_accessible_name("22 18, flag")
    expect(cell(page, 22, 18)).to_be_in_viewport(ratio=1)
    expect(page.locator("#counters")).to_be_in_viewport()


def test_an_arrow_at_the_edge_says_so_each_time(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    cell(page, 0, 0).focus()
    spoken = []
    for key in ("Left", "Left", "Up", "Down", "Down", "Down"):
        page.keyboard.press(f"Arrow{key}")
        spoken.append(page.locator("#edge[aria-live]").text_content())
    assert [words.partition(" ")[0] for words in spoken] == [
        "Left",
        "Left",
        "Top",
        "",
        "",
        "Bottom",
    ]
    assert spoken[0] != spoken[1]


def test_escapes_keys_work_after_a_click_on_any_of_its_buttons(open_page):
    page = open_page()
    start_game(page, "escape", layout="T........\n.........\n........X")
    for button in ("#pad-right", "[data-zoom='0.8']", "#hint-button"):
        page.click(button)
        page.keyboard.press("d")
        page.keyboard.press("ArrowRight")
    page.keyboard.press("c")
    view = settled_view(page)
    assert (view["x"], view["turn"]) == (7, 8)


def test_the_ring_and_the_digit_leave_the_player_to_be_seen(open_page):
    page = open_page(viewport={"width": 400, "height": 640})
    start_game(page, "escape", preset="classic", seed="b")
    page.get_by_role("button", name="Zoom in").click()
    page.locator("#board .player > *").press("c")
    player = page.locator("#board .player.checked > :focus-visible")
    player.evaluate("a => a.getAnimations().forEach((glow) => glow.finish())")
    zone, tag = player.bounding_box(), player.locator("b").bounding_box()
    covered = (zone["x"] + zone["width"] - tag["x"]) * (zone["y"] + zone["height"] - tag["y"])
    assert covered < zone["width"] * zone["height"] / 5
    style = player.evaluate("a => (s => [s.boxShadow, s.outlineOffset])(getComputedStyle(a))")
    assert "inset" not in style[0]
    assert not style[1].startswith("-")
