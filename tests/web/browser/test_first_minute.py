"""A newcomer's way in: the guided boards and the chooser."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.pages import (
    assert_accessible,
    assert_fits_the_screen,
    assert_uncovered,
    choose,
)
from webapp.sentences.catalog import TAGS

ROUTES = {
    "gopher": "#c-0-0 #flag #c-2-2 #dig #c-3-2 #flag #c-4-2 #dig #c-2-3",
    "escape": "#c-1-2 #c-2-2 [value=check] #c-1-2 #c-0-2 #c-0-2 [value=left]",
}


@pytest.mark.parametrize("game", ROUTES)
def test_a_small_phone_shows_each_step_whole_and_the_board_stays_put(open_page, game):
    page = open_page(f"/try/{game}", phone=True, scripts=False)
    place = page.locator(".board-frame").bounding_box()
    for target in ROUTES[game].split():
        assert_uncovered(page, "#line, #board td > a, main button")
        with page.expect_navigation():
            page.tap(target)
        expect(page.locator("#line")).to_be_focused()
        assert page.locator(".board-frame").bounding_box() == place
    expect(page.locator("#line")).to_contain_text("You win!")
    assert_uncovered(page, "main .primary")


@pytest.mark.parametrize(
    ("game", "turns"),
    [
        ("gopher", ["ArrowUp Enter", "ArrowUp ArrowDown ArrowDown ArrowRight ArrowRight f"]),
        ("escape", ["c", "ArrowRight", "c", "a", "ArrowLeft", "c", "ArrowLeft"]),
    ],
)
def test_the_games_keys_work(open_page, game, turns):
    page = open_page(f"/try/{game}")
    for done, keys in enumerate(turns, 1):
        with page.expect_navigation():
            for key in keys.split():
                page.keyboard.press(key)
        expect(page.locator("progress")).to_have_attribute("value", str(done))


def test_each_kind_of_step_is_accessible(open_page):
    page = open_page(phone=True)
    for path in ("gopher/1?at=0,0", "gopher/4?at=3,3", "escape/6", "escape/7"):
        page.goto(f"/try/{path}")
        assert_accessible(page)
        assert_fits_the_screen(page)


@pytest.mark.parametrize("language", TAGS)
def test_a_newcomer_sees_one_main_button_and_play_and_three_levels(open_page, language):
    page = open_page("/", phone=True, scripts=False, locale=language)
    expect(page.locator(".primary")).to_have_id("next-thing")
    expect(page.locator(".options .option:visible")).to_have_count(3)
    assert_uncovered(page, "header a, #next-thing, .option:visible, #other-boards summary, #start")
    page.tap("#start")
    expect(page.locator("#board td.turf")).to_have_count(100)


def test_the_chooser_follows_the_game_by_keyboard_and_by_tap_with_no_script(open_page):
    page = open_page("/", phone=True, scripts=False)
    page.get_by_role("radio", name="Gopher Hunt").focus()
    for key in ("ArrowRight", "Tab", "Tab", "Enter", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.get_by_role("radio", name="Tricky")).to_be_hidden()
    choose(page, "Fair")
    page.tap("#start")
    expect(page.locator("h1")).to_have_text("Escape Small, 10 × 10 · fair deal")


def test_the_restart_button_scrolls_away_and_covers_no_cell(open_page):
    page = open_page("/", phone=True)
    page.tap("#start")
    page.locator(".board-frame").evaluate("frame => scrollTo(0, frame.offsetTop + 100)")
    expect(page.locator("#restart")).not_to_be_in_viewport()
