"""Every state of the playing pages passes axe in both themes, and fits a phone."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.boards import STRIP, TUNNEL
from tests.web.browser.games import cell, expect_result, start_game
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen, unfold


def assert_accessible_and_fits(page):
    assert_accessible(page)
    assert_fits_the_screen(page)


def type_moves(page, *moves):
    unfold(page, "#move")
    for move in moves:
        page.fill("#move", move)
        page.keyboard.press("Enter")


def test_the_pages_around_the_games(open_page):
    page = open_page("/", phone=True, expected_errors=["404", "422"])
    expect(page.locator("link[rel=icon]")).to_have_count(1)
    assert_accessible_and_fits(page)
    start_game(page, "gopher")
    for path in ("/rules/gopher", "/rules/escape", "/privacy", "/nowhere", "/b/cut-off", "/"):
        page.goto(path)
        assert_accessible_and_fits(page)
    for summary in page.locator("summary").all():
        summary.click()
    page.fill("#layout", "nonsense")
    page.click("#start")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    assert_accessible_and_fits(page)


@pytest.mark.parametrize("phone", [True, False])
def test_games_in_play_and_ended(open_page, phone):
    page = open_page(phone=phone, expected_errors=["422"])
    games = [
        ("gopher", STRIP, ["2 1", "flag 0 1"], ["0 0"], "You lose"),
        ("escape", TUNNEL, ["down", "check", "right", "up"], ["right"], "You win!"),
    ]
    for game, layout, opening, ending, result in games:
        start_game(page, game, layout=layout)
        type_moves(page, *opening, "nonsense")
        expect(page.locator("#error")).to_contain_text("nonsense")
        unfold(page, ".keys")
        unfold(page, "#share-link")
        assert_accessible_and_fits(page)
        type_moves(page, *ending)
        expect_result(page, result)
        assert_accessible_and_fits(page)


def test_a_board_that_scrolls(open_page):
    page = open_page(phone=True)
    start_game(page, "gopher", preset="medium", seed="clover")
    assert_accessible_and_fits(page)


def test_a_selected_cell_when_the_scripts_never_arrive(open_page):
    page = open_page(phone=True)
    page.route("**/*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    start_game(page, "gopher", layout=STRIP)
    cell(page, 1, 1).tap()
    expect(page.locator("#selection")).to_be_visible()
    assert_accessible_and_fits(page)


def test_times_are_shown_in_the_readers_zone(open_page):
    page = open_page(timezone_id="Asia/Tokyo", locale="en-GB")
    start_game(page, "gopher")
    page.goto("/")
    time = page.locator("#unfinished time")
    in_tokyo = datetime.fromisoformat(time.get_attribute("datetime")) + timedelta(hours=9)
    expect(time).to_contain_text(f"{in_tokyo:%H:%M}")


def test_forced_colours_show_symbols_and_reduced_motion_stills_the_page(open_page):
    page = open_page(forced_colors="active", reduced_motion="reduce")
    start_game(page, "gopher", layout=STRIP)
    type_moves(page, "flag 4 0", "0 0")
    expect_result(page, "You lose")
    for x, y in ((0, 0), (1, 1), (4, 0), (4, 2)):
        expect(cell(page, x, y)).not_to_have_css("font-size", "0px")
    expect(page.locator(".board-frame")).to_have_css("animation-name", "none")
    page.emulate_media(reduced_motion="no-preference")
    expect(page.locator(".board-frame")).to_have_css("animation-name", "shake")
