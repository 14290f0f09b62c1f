"""Hints, odds and the review in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.boards import TUNNEL
from tests.support.coaching import RIDGE
from tests.web.browser.games import link_to
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen, unfold

LOSS = ("flag 1 2", "5 0", "0 2", "5 2")
_POST = """async ([url, fields]) => {
    const body = new URLSearchParams(fields);
    return (await fetch(url, {method: "POST", body, headers: {Accept: "application/json"}})).json();
}"""


def open_game(page, *moves, game="gopher", layout=RIDGE, then=""):
    view = page.evaluate(_POST, ["/games", {"game": game, "layout": layout}])
    for move in moves:
        page.evaluate(_POST, [f"/games/{view['id']}/moves", {"move": move}])
    page.goto(f"/games/{view['id']}{then}")
    page.evaluate("window.notReloaded = true")
    return view


def ask_for_a_whole_hint(page):
    for step in (1, 2, 3):
        page.click("#hint-button")
        expect(page.locator("#hint > ul > li")).to_have_count(step)


def test_a_hint_appears_in_place_and_goes_with_the_next_move(open_page):
    page = open_page(phone=True)
    open_game(page)
    ask_for_a_whole_hint(page)
    expect(page.locator("#board .mark-target")).to_have_count(1)
    expect(page.locator("#hint-button")).to_be_focused()
    assert_fits_the_screen(page)
    assert_accessible(page)
    page.click("#c-0-2")
    expect(page.locator("#hint, #board [class*=mark-], .letter, .face")).to_have_count(0)
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator("#hint > ul > li")).to_have_count(1)
    assert page.evaluate("window.notReloaded")


def test_a_phone_scrolls_a_wide_board_to_the_hint_and_to_the_reviewed_move(open_page):
    page = open_page(phone=True)
    layout = "\n".join("." * 30 + row for row in ("...", "*..", ".*.", "..."))
    view = open_game(page, "0 0", layout=layout)
    page.locator(".board-frame").evaluate("frame => frame.scrollTo(0, 0)")
    ask_for_a_whole_hint(page)
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#board .mark-target")).to_be_in_viewport()
    page.evaluate(_POST, [f"/games/{view['id']}/moves", {"move": "30 1"}])
    page.goto(f"/games/{view['id']}/review")
    expect(page.locator("#preview .mark-target:visible")).to_be_in_viewport()
    page.goto(f"{page.url}?move=2")
    expect(page.locator("#board .mark-target")).to_be_in_viewport()


def test_a_double_click_makes_the_hinted_move_once(open_page):
    page = open_page()
    open_game(page, game="escape", layout=TUNNEL)
    ask_for_a_whole_hint(page)
    page.locator("#hint-button").evaluate("button => [button.click(), button.click()]")
    expect(page.locator("#hint")).to_have_count(0)
    page.click("#odds-button")
    expect(page.locator("#odds-note")).to_be_visible()
    expect(page.locator("#game")).to_have_attribute("data-turn", "1")


def test_a_hinted_move_lapses_behind_a_queued_move(open_page):
    page = open_page()
    open_game(page, game="escape", layout=TUNNEL)
    ask_for_a_whole_hint(page)
    sent = []
    page.on("request", lambda request: request.url.endswith("/moves") and sent.append(request))
    page.evaluate("['pad-right', 'hint-button'].forEach(id => document.getElementById(id).click())")
    expect(page.locator("#game")).to_have_attribute("data-turn", "1")
    page.click("#odds-button")
    expect(page.locator("#odds-note")).to_be_visible()
    assert len(sent) == 1


def test_the_odds_follow_moves_and_no_move_waits_for_them(open_page):
    page = open_page()
    view = open_game(page)
    page.click("#odds-button")
    expect(page.locator("#c-0-0 small")).to_have_text("14")
    assert_accessible(page)
    page.route(f"**/games/{view['id']}", lambda _unanswered: None)
    with page.expect_request(f"**/games/{view['id']}"):
        page.click("#c-0-2")
    page.click("#c-0-1")
    expect(page.locator("#game")).to_have_attribute("data-turn", "2")
    expect(page.locator("#odds-stale")).to_be_visible()
    page.unroute(f"**/games/{view['id']}")
    page.click("#c-1-0")
    expect(page.locator("#c-0-0 small")).to_have_text("100")
    expect(page.locator("#odds-stale")).to_be_hidden()
    page.click("#c-0-0", button="right", click_count=2)
    expect(page.locator("#game")).to_have_attribute("data-turn", "5")
    expect(page.locator("#c-0-0 small")).to_have_text("100")
    page.click("#odds-button")
    expect(page.locator("#board small")).to_have_count(0)
    assert page.evaluate("window.notReloaded")


@pytest.mark.parametrize("moves_first", [False, True])
def test_a_shared_board_gives_hints(open_page, server, moves_first):
    visitor = open_page(link_to(server, "gopher", layout=RIDGE))
    if moves_first:
        visitor.click("#c-0-2")
        expect(visitor.locator("#game")).to_have_attribute("data-turn", "1")
    ask_for_a_whole_hint(visitor)
    assert "/games/" in visitor.url


def test_a_lost_game_leads_to_its_review_which_moves_in_place(open_page):
    page = open_page()
    open_game(page, *LOSS[:-1])
    page.click("#c-5-2")
    page.get_by_role("link", name="Review this game").click()
    title = page.locator("#verdict h2 .visually-hidden")
    expect(title).to_have_text("Move 4 of 4: dig 5 2")
    assert_accessible(page)
    page.evaluate("window.notReloaded = true")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#board .hit")).to_have_count(1)
    page.locator("#slider").press("Home")
    expect(title).to_have_text("Move 1 of 4: flag 1 2")
    expect(page.locator("#board :is(.hit, .flag)")).to_have_count(0)
    page.get_by_label("Next move").dblclick()
    expect(title).to_have_text("Move 3 of 4: dig 0 2")
    page.click("#figures summary")
    page.get_by_role("link", name="2: dig 5 0").click()
    expect(page.locator("#verdict")).to_contain_text("Needless gamble")
    page.locator("#chart").click(position={"x": 5, "y": 50})
    expect(page.locator("#slider")).to_have_attribute("aria-valuetext", "Move 1 of 4")
    page.locator("#slider").fill("3")
    page.wait_for_url("**?move=3")
    assert page.evaluate("window.notReloaded")
    page.get_by_role("button", name="Try again from here").click()
    expect(page.locator("#game")).to_have_attribute("data-turn", "2")


@pytest.mark.parametrize("screen", [(360, 640), (740, 360)])
def test_a_phone_shows_the_verdict_with_no_scrolling(open_page, screen):
    page = open_page(phone=True)
    page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    open_game(page, *LOSS, then=f"/review?move={len(LOSS)}")
    expect(page.locator("#verdict .verdict-blunder")).to_be_in_viewport(ratio=1)
    expect(page.locator("#outcome")).to_be_in_viewport(ratio=1)


def test_a_review_that_loses_its_connection_says_so_and_recovers(open_page):
    page = open_page(expected_errors=["ERR_INTERNET_DISCONNECTED"])
    open_game(page, *LOSS, then="/review")
    page.context.set_offline(True)
    page.get_by_label("Previous move").click()
    expect(page.locator("#trouble")).to_be_visible()
    expect(page.locator("#slider")).to_have_value("4")
    page.context.set_offline(False)
    page.get_by_label("Previous move").click()
    expect(page.locator("#verdict h2")).to_contain_text("Move 3")
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_hint_and_the_slider_work_with_scripts_off(open_page, server):
    page = open_page(link_to(server, "gopher", seed="slider"), scripts=False)
    ask_for_a_whole_hint(page)
    page.click("#odds-button")
    unfold(page, "#move")
    x, y = page.locator("#board .mark-heat-5 a").first.get_attribute("id").split("-")[1:]
    page.fill("#move", f"{x} {y}")
    page.press("#move", "Enter")
    page.get_by_role("link", name="Review this game").click()
    expect(page.locator("#verdict")).to_contain_text("Blunder")
    page.locator("#slider").press("End")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#verdict h2")).to_have_text("The end")


def test_the_other_pages_suit_a_phone_and_pass_axe(open_page):
    page = open_page(phone=True)
    open_game(page, "down", "up", "right", "right", game="escape", layout=TUNNEL, then="/review")
    steps = (
        ("footer a:text-is('You')", "#history"),
        ("#history", "#clear"),
        ("#clear", "button.danger"),
        ("a:text('Analyse')", "#map"),
        ("text=Try this example", "#result"),
        ("a:text('Play')", "#daily"),
    )
    for press, arrival in steps:
        assert_fits_the_screen(page)
        assert_accessible(page)
        page.click(press)
        page.wait_for_selector(arrival)
