"""What a player needs next is on the screen, with no scrolling."""

import pytest
from playwright.sync_api import expect

from tests.support.server import wait_until
from tests.web.browser.games import cell, expect_turn, link_to, start_game, stored_view
from tests.web.browser.pages import assert_fits_the_screen

# Stricter than `to_be_in_viewport`, which does not notice what lies on top.
_UNCOVERED = """parts => parts.length > 0 && parts.every(part => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const x = (left + right) / 2;
  return [top + 2, bottom - 2].every(y => part.contains(document.elementFromPoint(x, y)));
})"""
with_and_without_scripts = pytest.mark.parametrize(
    "scripts", [True, False], ids=["scripts", "no scripts"]
)


def assert_uncovered(page, selector):
    wait_until(lambda: page.locator(selector).evaluate_all(_UNCOVERED), seconds=10)


@pytest.mark.parametrize(
    ("game", "preset", "seed", "scripts", "size"),
    [
        ("gopher", "small", "hello", True, (360, 640)),
        ("gopher", "small", "hello", False, (360, 640)),
        ("gopher", "expert", "c", True, (360, 640)),
        ("gopher", "expert", "c", False, (360, 640)),
        ("gopher", "medium", "a", True, (640, 320)),
        ("escape", "classic", "b", True, (360, 640)),
        ("escape", "classic", "b", False, (360, 640)),
        ("escape", "classic", "b", True, (1024, 768)),
    ],
)
def test_a_hint_shows_with_its_cells_and_its_button(
    open_page, server, game, preset, seed, scripts, size
):
    link = link_to(server, game, preset=preset, seed=seed)
    viewport = {"width": size[0], "height": size[1]}
    page = open_page(link, scripts=scripts, phone=True, viewport=viewport)
    for step in (1, 2, 3):
        page.tap("#hint-button")
        page.wait_for_selector(f"#hint-{step}")
        assert_uncovered(page, f"#hint-{step}, #hint-button, #board :is([class*=mark-], .player)")
    if scripts:
        assert_fits_the_screen(page)
        before = page.locator(".board-frame").bounding_box()
        page.tap("#hint-button")
        expect_turn(page, 1)
        assert page.locator(".board-frame").bounding_box() == before


@pytest.mark.parametrize("game", ["gopher", "escape"])
def test_without_scripts_tab_leads_from_a_hints_cells_to_its_button(open_page, server, game):
    page = open_page(link_to(server, game, seed="hello"), scripts=False)
    page.click("#hint-button")
    page.wait_for_selector("#hint")
    expect(page.locator("#board a:focus")).to_have_count(1)
    page.keyboard.press("Tab")
    expect(page.locator("#hint-button")).to_be_focused()


def test_scroll_arrows_show_on_the_left_and_above_only_when_there_is_more(open_page):
    page = open_page(phone=True)
    start_game(page, "gopher", preset="expert")
    frame = page.locator(".board-frame")

    def has_arrows(side):
        arrows, shown = page.locator(f".more-{side}"), frame.screenshot()
        arrows.evaluate("arrows => arrows.hidden = true")
        hidden = frame.screenshot()
        arrows.evaluate("arrows => arrows.hidden = false")
        return shown != hidden

    for x, y in ((0, 0), (200, 0), (0, 60), (2000, 2000)):
        frame.evaluate("(frame, to) => frame.scrollTo(...to)", [x, y])
        assert (has_arrows("left"), has_arrows("above")) == (x > 0, y > 0)


@with_and_without_scripts
def test_a_typed_moves_error_shows_at_the_field_and_is_announced_once(open_page, server, scripts):
    link = link_to(server, "gopher", seed="hello")
    page = open_page(link, scripts=scripts, phone=True, expected_errors=["422"])
    page.locator("#move").evaluate("field => field.scrollIntoView({block: 'end'})")
    page.fill("#move", "99 1")
    page.press("#move", "Enter")
    expect(page.locator("#move-error")).to_contain_text("0 to 9")
    expect(page.locator("#move-error")).to_be_in_viewport(ratio=1)
    expect(page.locator("#move")).to_be_in_viewport(ratio=1)
    expect(page.locator("#move")).to_have_attribute("aria-invalid", "true")
    assert page.locator("main").aria_snapshot().count("x must be") == 1
    expect(page.get_by_role("alert").filter(has_text="0 to 9")).to_have_count(1)
    page.fill("#move", "flag 0 0")
    page.press("#move", "Enter")
    expect_turn(page, 1)
    expect(page.locator("#move-error")).to_be_hidden()
    expect(page.locator("[aria-invalid]")).to_have_count(0)


@with_and_without_scripts
@pytest.mark.parametrize(
    ("game", "preset", "seed"),
    [("escape", "classic", "b"), ("escape", "classic", "c"), ("gopher", "expert", "c")],
)
def test_a_link_opens_on_the_player_or_the_opening(open_page, server, scripts, game, preset, seed):
    link = link_to(server, game, preset=preset, seed=seed)
    page = open_page(link, scripts=scripts, phone=True)
    expect(page.locator("#board td:not(.turf, .rock) > :focus")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


def test_without_scripts_a_new_escape_opens_on_the_player(open_page):
    page = open_page(scripts=False, phone=True)
    page.get_by_role("button", name="Play Escape").click()
    expect(page.locator("#board .player > :focus")).to_be_in_viewport(ratio=1)
    assert "#" not in page.url
    assert page.evaluate("scrollY") == 0


def test_the_keys_play_escape_on_arrival_and_letters_stop_outside_the_board(open_page):
    page = open_page()
    page.get_by_role("button", name="Play Escape").click()
    expect(page.get_by_role("grid").locator(".player > :focus")).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect_turn(page, 1)
    assert page.evaluate("scrollY") == 0
    page.click("#game-title")
    page.keyboard.type("cb")
    assert stored_view(page)["turn"] == 1


def test_a_covered_board_waits_to_be_given_the_focus(open_page):
    page = open_page()
    start_game(page, "gopher")
    page.keyboard.press("Enter")
    expect(cell(page, 0, 0)).not_to_be_focused()
    assert stored_view(page)["turn"] == 0
