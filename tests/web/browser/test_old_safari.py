"""An old school iPad gets a usable board."""

from playwright.sync_api import expect

from tests.web.browser.games import cell, expect_turn, settled_view, start_game
from tests.web.browser.old_safari import pretend_old_safari
from tests.web.browser.pages import assert_fits_the_screen, assert_uncovered, choose, unfold

IPAD = {"width": 768, "height": 1024}


def test_boards_fill_the_screen_and_fit_it_either_way_up(open_page, server):
    page = open_page(phone=True)
    pretend_old_safari(page, server)
    for game, preset in (("gopher", "medium"), ("escape", "small")):
        start_game(page, game, preset=preset)
        expect(page.locator(".board-fit")).to_have_css("container-type", "normal")
        for width, height in ((768, 1024), (1024, 768)):
            page.set_viewport_size({"width": width, "height": height})
            box = cell(page, 9, 9).bounding_box()
            assert box["width"] == box["height"] >= 28
            assert_uncovered(page, "#board tr:last-child td:last-child, #c-0-0, .console button")
            assert_fits_the_screen(page)


def test_the_pad_the_keys_and_a_refusal_work(open_page, server):
    page = open_page(phone=True, viewport=IPAD, expected_errors=["422"])
    pretend_old_safari(page, server)
    start_game(page, "escape", layout="T....\n.....\n....X")
    page.tap("#pad-right")
    expect_turn(page, 1)
    page.keyboard.press("d")
    unfold(page, "#move")
    page.fill("#move", "down")
    page.keyboard.press("Enter")
    view = settled_view(page)
    assert (view["x"], view["y"]) == (2, 1)
    page.fill("#move", "sideways")
    page.keyboard.press("Enter")
    expect(page.locator("#error")).to_contain_text("sideways")
    assert_uncovered(page, "#error")


def test_the_chooser_shows_one_games_choices(open_page, server):
    page = open_page(phone=True, viewport=IPAD)
    pretend_old_safari(page, server)
    page.goto("/")
    choose(page, "Escape")
    expect(page.locator(".options:visible b")).to_have_text(["Logic", "Fair", "Classic"])
