"""A phone shows a daily board whole, and a finger can play it."""

import pytest
from playwright.sync_api import expect

from tests.support.server import Client
from tests.web.browser.games import cell, centre, expect_turn, link_to, settled_view, start_game
from tests.web.browser.pages import assert_fits_the_screen, assert_uncovered

CORNERS = "#board tbody tr:is(:first-child, :last-child) td:is(:nth-child(2), :last-child)"
_HIDDEN = (
    "frame => [frame.scrollWidth - frame.clientWidth, frame.scrollHeight - frame.clientHeight]"
)


def assert_whole(page):
    assert page.locator(".board-frame").evaluate(_HIDDEN) == [0, 0]
    assert_uncovered(page, CORNERS)
    assert_fits_the_screen(page)


def cell_width(page):
    return cell(page, 0, 0).bounding_box()["width"]


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
@pytest.mark.parametrize(
    ("place", "widths"), [(0, (21, 18)), (1, (11, 10))], ids=["gopher", "escape"]
)
def test_a_daily_and_its_buttons_are_on_the_first_screen(open_page, scripts, place, widths):
    page = open_page("/", phone=True, scripts=scripts)
    with page.expect_navigation():
        page.locator("#daily button").nth(place).tap()
    for (width, height), least in zip(((360, 640), (320, 568)), widths, strict=True):
        page.set_viewport_size({"width": width, "height": height})
        assert_whole(page)
        assert cell_width(page) >= least
        assert_uncovered(page, "#message, .console button:visible")


@pytest.mark.parametrize("game", ["gopher", "escape"])
def test_the_trails_last_board_and_its_buttons_are_on_the_first_screen(open_page, server, game):
    stops = Client(server.url).get("/trail").json["stops"]
    last = [stop["id"] for stop in stops if stop["game"] == game][-1]
    page = open_page("/trail", phone=True)
    with page.expect_navigation():
        page.locator(f"[formaction*='/trail/{last}/play']").last.tap()
    assert_whole(page)
    assert_uncovered(page, ".console button")


def test_the_players_tag_takes_no_tap_from_the_zones_beside_it(open_page, server):
    rows = ["X" + "." * 8, "." * 8 + "T"] + ["." * 9] * 14
    page = open_page(link_to(server, "escape", layout="\n".join(rows)), phone=True)
    assert_uncovered(page, "#board td.near")


def test_one_press_zooms_in_on_the_last_move_and_one_shows_all_again(open_page):
    page = open_page(phone=True)
    start_game(page, "gopher", preset="medium", deal="classic")
    page.get_by_role("button", name="Flag").tap()
    cell(page, 15, 15).tap()
    expect_turn(page, 1)
    page.get_by_role("button", name="Zoom in").tap()
    assert cell_width(page) >= 32
    assert_uncovered(page, "#c-15-15")
    page.get_by_role("button", name="Zoom out").tap()
    assert_whole(page)


def test_quick_taps_on_the_near_sides_of_two_small_cells_both_count(open_page):
    page = open_page(phone=True)
    start_game(page, "gopher", preset="medium", deal="classic")
    page.get_by_role("button", name="Flag").tap()
    # The page's clock stands still, so that a busy machine cannot part the two taps.
    page.clock.set_fixed_time(1000)
    x, y = centre(cell(page, 3, 3))
    page.touchscreen.tap(x + 4, y)
    page.touchscreen.tap(x + 17, y)
    assert settled_view(page)["rows"][3].startswith("+++FF+")


def test_a_tap_on_a_narrow_zone_zooms_in_and_takes_no_step(open_page):
    page = open_page(phone=True)
    start_game(page, "escape", preset="classic", seed="b")
    page.touchscreen.tap(*centre(page.locator(".step-left")))
    expect(cell(page, 0, 0)).to_have_css("width", "32px")
    assert_uncovered(page, "#board :is(.player, .near)")
    assert settled_view(page)["turn"] == 0
    page.wait_for_timeout(600)  # Or it would be the second half of a double tap.
    page.tap(".step-left")
    expect_turn(page, 1)


def test_narrow_zones_widen_while_the_coach_writes_on_them(open_page):
    page = open_page(phone=True)
    start_game(page, "escape", preset="classic", seed="b")
    page.tap("#odds-button")
    expect(cell(page, 0, 0)).to_have_css("width", "24px")
    page.tap("#odds-button")
    expect(page.locator("#board small")).to_have_count(0)
    page.evaluate("scrollTo(0, 0)")
    assert_whole(page)
