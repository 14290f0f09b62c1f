"""The page script on a slow or broken connection."""

import pytest
from playwright.sync_api import expect

from tests.support.boards import CORNER, STRIP, WIDE_OPEN
from tests.web.browser.games import (
    cell,
    centre,
    expect_result,
    expect_turn,
    start_game,
    stored_view,
)
from tests.web.browser.pages import unfold

MOVES = "**/games/*/moves"


def slow_down(page, milliseconds):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", {"latency": milliseconds, **unlimited})


def hold_request(page, url):
    """Requests to `url` wait until the returned function is called."""
    held = []
    page.route(url, lambda route: held.append(route), times=1)

    def release_request():
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()

    return release_request


def test_ten_clicks_a_second_at_200_ms_lose_nothing(open_page):
    page = open_page()
    start_game(page, "gopher", layout=WIDE_OPEN)
    places = [centre(cell(page, x, 2)) for x in range(15)]
    slow_down(page, 200)
    for place in [*places, places[14], places[0], places[14]]:
        page.mouse.click(*place, button="right")
        page.wait_for_timeout(100)
    expect_turn(page, 18)
    assert stored_view(page)["rows"][2].startswith("+" + "F" * 14 + "+")
    expect(page.locator("#board .flag")).to_have_count(14)
    expect(page.locator("[data-pending]")).to_have_count(0)


def test_moves_show_at_once_and_a_dig_that_a_flood_opened_is_dropped(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    release_request = hold_request(page, MOVES)
    cell(page, 2, 1).click()
    cell(page, 2, 0).click()
    cell(page, 0, 0).click(button="right")
    cell(page, 0, 0).click()
    expect(page.locator("[data-pending=dig]")).to_have_count(2)
    assert "garden.svg" in cell(page, 0, 0).evaluate("a => getComputedStyle(a).backgroundImage")
    release_request()
    expect_turn(page, 2)
    expect(page.locator("[data-pending]")).to_have_count(0)
    expect(page.locator("#error")).to_be_empty()
    assert stored_view(page)["rows"] == ["F101+", "+202+", "+101+"]


def test_a_move_whose_answer_was_lost_is_applied_once(open_page):
    page = open_page(expected_errors=["503"])
    start_game(page, "escape", layout="T....\n.....\n....X")
    page.evaluate("""() => {
      const send = fetch;
      window.fetch = async (...request) => {
        window.fetch = send;
        await send(...request);
        throw new TypeError("the answer was lost");
      };
    }""")
    page.click("#pad-right")
    expect_turn(page, 1)
    page.route(MOVES, lambda route: route.fulfill(status=503), times=1)
    page.click("#pad-right")
    expect_turn(page, 2)
    assert stored_view(page)["x"] == 2
    expect(cell(page, 2, 0)).to_have_accessible_name("2 0, you are here, safe")


@pytest.mark.own_server
def test_moves_made_while_the_server_restarts_are_kept(open_page, server):
    page = open_page(expected_errors=["net::ERR_"])
    start_game(page, "gopher", layout=STRIP)
    server.kill()
    cell(page, 0, 0).click(button="right")
    cell(page, 2, 1).click()
    expect(page.locator("#connection")).to_contain_text("trying again")
    server.start()
    expect_turn(page, 2)
    expect(page.locator("#connection")).to_be_empty()
    assert stored_view(page)["rows"][0] == "F101+"


def test_a_stale_tab_catches_up_and_applies_nothing(open_page):
    page = open_page(expected_errors=["409"])
    start_game(page, "gopher", layout=STRIP)
    other = page.context.new_page()
    other.goto(page.url)
    cell(other, 2, 1).click()
    expect_turn(other, 1)
    page.bring_to_front()
    cell(page, 0, 0).click()
    expect(page.locator("#error")).to_contain_text("another tab")
    expect(cell(page, 1, 1)).to_have_accessible_name("1 1, shows 2")
    cell(page, 0, 1).click()
    expect_turn(page, 2)
    assert stored_view(page)["status"] == "playing"


def test_a_shared_link_becomes_the_visitors_game_with_moves_queued_behind(open_page):
    link = start_game(open_page(), "gopher", layout=CORNER)["link"]
    page = open_page(link)
    release_request = hold_request(page, "**/games")
    cell(page, 1, 1).click()
    cell(page, 2, 2).click(button="right")
    cell(page, 0, 0).click()
    release_request()
    expect_result(page, "You win!")
    assert "/games/" in page.url
    assert (stored_view(page)["turn"], stored_view(page)["link"]) == (3, link)


def test_the_link_appears_after_the_first_dig_and_can_be_copied(open_page):
    page = open_page()
    start_game(page, "gopher", preset="expert")
    expect(page.locator("#share-link")).to_have_count(0)
    cell(page, 5, 5).click()
    expect(page.locator("#share-link")).to_have_value(stored_link(page))
    expect(cell(page, 5, 5)).to_be_focused()
    expect(page.locator("[data-fact=clock]")).not_to_have_text("0:00")

    assert not page.evaluate("isSecureContext")
    unfold(page, "#share-link")
    page.click("[data-copy=share-link]")
    expect(page.locator("[data-copy=share-link]")).to_have_text("Copied")
    unfold(page, "#move")
    page.focus("#move")
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#move")).to_have_value(stored_link(page))


def stored_link(page):
    expect_turn(page, 1)
    return stored_view(page)["link"]


def test_with_no_fair_board_the_classic_deal_is_one_click_away(open_page):
    page = open_page(expected_errors=["422"])
    start_game(page, "gopher", width=9, height=9, gophers=64)
    refusal = {"error": "No fair board was found.", "offer_classic": True}
    page.route(MOVES, lambda route: route.fulfill(status=422, json=refusal))
    cell(page, 0, 0).click()
    expect(page.locator("#error")).to_contain_text("No fair board")
    page.get_by_role("button", name="Use the classic deal").click()
    expect_turn(page, 1)
    expect(cell(page, 0, 0)).to_have_accessible_name("0 0, shows 0")


def test_a_refused_typed_move_stays_in_its_field(open_page):
    page = open_page(expected_errors=["422"])
    start_game(page, "gopher", layout=STRIP)
    unfold(page, "#move")
    page.fill("#move", "9 9")
    page.keyboard.press("Enter")
    expect(page.locator("#error")).to_contain_text("x must be 0 to 4")
    expect(page.locator("#move")).to_have_value("9 9")
    page.fill("#move", "(2, 1)")
    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_have_text("Opened 9 cells.")
    expect(page.locator("#error")).to_be_empty()
    expect(page.locator("#move")).to_be_focused()
