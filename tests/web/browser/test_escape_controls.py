"""Escape's walks, pencil marks and digits, by finger, mouse and keyboard."""

import re

from playwright.sync_api import expect

from tests.web.browser.games import (
    cell,
    centre,
    expect_turn,
    link_to,
    settled_view,
    start_game,
    touch_screen,
)
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen

HALL = "T......\n.#.....\n.......\n.....X."
TICK_HEIGHT = "digit => parseFloat(getComputedStyle(digit, '::after').height)"


def ids(page, selector):
    return set(page.locator(f"#board {selector} > a").evaluate_all("all => all.map(a => a.id)"))


def down_the_hall(page):
    start_game(page, "escape", layout=HALL)
    page.keyboard.type("cddd")
    expect_turn(page, 4)


def test_a_finger_plays_a_shared_board_with_every_control(open_page, server):
    page = open_page(link_to(server, "escape", layout=HALL), phone=True)
    page.tap("#checking")
    expect(page.locator("#checking")).to_have_attribute("aria-pressed", "true")
    page.tap("#pencil")
    cell(page, 0, 1).tap()
    cell(page, 0, 1).tap()
    expect(cell(page, 0, 1)).to_have_accessible_name(re.compile("pencilled safe"))
    expect(page.locator("#pencil")).to_have_attribute("aria-pressed", "true")
    page.tap("#pencil")
    cell(page, 1, 0).tap()
    expect_turn(page, 2)

    touch = touch_screen(page)
    touch("touchStart", *centre(cell(page, 1, 1)))
    page.wait_for_selector("[data-pressed=hold]")
    touch("touchEnd")
    expect(page.locator("#message")).to_contain_text("Pencilled 1 1 unsafe.")
    cell(page, 1, 0).tap()
    cell(page, 1, 1).tap()
    expect(page.locator("#message")).to_contain_text("You pencilled that zone unsafe")

    cell(page, 2, 0).tap()
    cell(page, 0, 0).tap()
    expect(page.locator("#message")).to_contain_text("costs 3 energy")
    assert ids(page, "[data-route]") == {"c-1-0", "c-0-0"}
    assert_accessible(page)
    assert_fits_the_screen(page)
    assert settled_view(page)["turn"] == 4
    cell(page, 0, 0).tap()
    view = settled_view(page)
    assert (view["x"], view["turn"], view["lives"]) == (0, 7, 3)
    assert not ids(page, "[data-route]")


def test_the_keys_walk_and_pencil_even_after_a_click_on_the_message(open_page):
    page = open_page()
    down_the_hall(page)
    page.click("#message")
    for key in ("Shift+ArrowDown", "m", "Shift+ArrowUp", "Home", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#message")).to_contain_text("costs 3 energy")
    assert ids(page, "[data-counted]") == {"c-1-0", "c-6-0", "c-0-1", "c-0-3"}
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    assert settled_view(page)["turn"] == 4
    page.keyboard.press("Enter")
    view = settled_view(page)
    assert (view["x"], view["turn"], view["pencil"]["unsafe"]) == (0, 7, [[3, 1]])
    expect(cell(page, 0, 0)).to_be_focused()


def test_a_mouse_reads_a_digit_and_pencils_without_losing_the_odds(open_page):
    page = open_page()
    down_the_hall(page)
    cell(page, 0, 0).hover()
    assert ids(page, "[data-counted]") == {"c-1-0", "c-6-0", "c-0-1", "c-0-3"}
    expect(cell(page, 6, 0)).to_have_css("outline-style", "dashed")
    page.click("#odds-button")
    odds = cell(page, 0, 1).locator("small").text_content()
    for name in (
        r"pencilled unsafe; \S+ risk",
        r"pencilled safe; \S+ risk",
        r"unexplored; \S+ risk",
    ):
        cell(page, 0, 1).click(button="right")
        expect(cell(page, 0, 1)).to_have_accessible_name(re.compile(name))
    expect(cell(page, 0, 1).locator("small")).to_have_text(odds)
    assert settled_view(page)["turn"] == 4


def test_no_tap_steps_onto_a_known_unsafe_zone_or_moves_with_pencil_on(open_page):
    page = open_page()
    start_game(page, "escape", layout=HALL)
    page.keyboard.type("ds")
    expect_turn(page, 2)
    page.keyboard.type("w")
    expect_turn(page, 3)
    cell(page, 1, 1).click()
    expect(page.locator("#message")).to_contain_text("That zone is unsafe")
    page.click("#pencil")
    for zone in ((0, 0), (1, 1)):
        cell(page, *zone).click()
    expect(page.locator("#message")).to_contain_text("Pencil marks only unexplored zones")
    assert settled_view(page)["turn"] == 3
    page.keyboard.press("ArrowDown")
    view = settled_view(page)
    assert (view["y"], view["lives"]) == (1, 1)


def test_a_double_click_that_starts_a_walk_takes_no_step_after_it(open_page):
    page = open_page()
    start_game(page, "escape", layout=HALL)
    # This leaves 2 energy, so the walk ends beside its goal, where a step costs a life.
    page.keyboard.type("ddd" + "c" * 23)
    expect_turn(page, 26)
    cell(page, 0, 0).click()
    page.wait_for_selector("[data-goal]")
    page.evaluate("""() => {
      const real = fetch;
      const pressedAgain = new Promise((done) => {
        addEventListener("mousedown", (press) => press.detail === 2 && done());
      });
      window.fetch = (...request) => pressedAgain.then(() => real(...request));
    }""")
    # The walk's answer arrives while the button is down for the second time.
    page.mouse.down()
    page.mouse.up()
    page.mouse.down(click_count=2)
    expect_turn(page, 28)
    page.mouse.up(click_count=2)
    view = settled_view(page)
    assert (view["x"], view["energy"], view["lives"]) == (1, 0, 3)


def test_a_mark_shows_in_another_tab(open_page):
    page = open_page()
    down_the_hall(page)
    other = page.context.new_page()
    other.goto(page.url)
    cell(other, 3, 2).click(button="right")
    expect(cell(page, 3, 2)).to_have_accessible_name(re.compile("pencilled unsafe"))


def test_ticks_and_pencil_marks_can_be_read_on_the_smallest_cells(open_page):
    page = open_page(phone=True)
    start_game(
        page, "escape", layout="\n".join([*(row + "..." for row in HALL.split()), *["." * 10] * 6])
    )
    page.keyboard.type("cd")
    expect_turn(page, 2)
    assert cell(page, 0, 0).bounding_box()["width"] <= 25
    assert cell(page, 0, 0).locator("b").evaluate(TICK_HEIGHT) >= 10
    # One zone that a digit counts, and one that none does.
    for zone in ((0, 1), (3, 2)):
        cell(page, *zone).click(button="right")
    page.click("#odds-button")
    for zone in ((0, 1), (3, 2)):
        odds = cell(page, *zone).locator("small").bounding_box()
        assert odds["y"] >= centre(cell(page, *zone))[1] - 1


def test_a_walk_whose_answer_is_lost_happens_once(open_page):
    page = open_page()
    down_the_hall(page)
    cell(page, 0, 0).click()
    page.wait_for_selector("[data-route]")
    page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (...request) => {
        window.fetch = real;
        await real(...request);
        throw new TypeError("dropped");
      };
    }""")
    cell(page, 0, 0).click()
    expect(page.locator("#message")).to_have_text("Walked 3 steps to 0 0.")
    assert settled_view(page)["turn"] == 7
    expect(page.locator("#error")).to_be_empty()


def test_without_scripts_the_keyboard_reaches_any_zone(open_page, server):
    page = open_page(link_to(server, "escape", layout=HALL), scripts=False)
    for turn in (1, 2):
        page.click("#pad-right")
        expect_turn(page, turn)
    page.focus("#checking")
    page.keyboard.press("Tab")
    expect(page.locator("#zone")).to_be_in_viewport(ratio=1)
    page.keyboard.type("0 0\n")
    expect(cell(page, 0, 0)).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_have_text("Walked 2 steps to 0 0.")
