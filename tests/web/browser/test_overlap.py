"""Moves that overlap, on a line that delays, reorders, repeats and drops them. And restarts."""

import pytest
from playwright.sync_api import expect

from tests.support.boards import STRIP, WIDE_OPEN
from tests.support.server import Client
from tests.web.browser.games import cell, expect_turn, settled_view, start_game
from tests.web.browser.pages import unfold
from tests.web.browser.test_queue import MOVES, hold_request

# Each post of a move meets one fault, chosen by a seeded generator.
_BAD_LINE = """(seed) => {
  const send = fetch;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const wait = (ms) => new Promise((resume) => setTimeout(resume, ms));
  window.turnsShown = [];
  document.addEventListener("burrow:moved", ({ detail }) => turnsShown.push(detail.turn));
  window.fetch = async (url, options) => {
    if (!url.endsWith("/moves")) return send(url, options);
    const [fault, out, back, late] = [random(), random() * 80, random() * 80, random() * 400];
    await wait(out);
    if (fault < 0.12) throw new TypeError("the request was lost");
    if (fault > 0.8) wait(late).then(() => send(url, { ...options, signal: null })).catch(() => {});
    const response = await send(url, options);
    await wait(back);
    if (fault < 0.24) throw new TypeError("the answer was lost");
    return response;
  };
}"""
ROOMY = "\n".join(["T" + "." * 11, *["." * 12] * 4, "." * 6 + "X" + "." * 5, *["." * 12] * 4])


def hold_requests(page):
    """Gives a function that waits for so many posts of moves, none of which has gone out."""
    held = []
    page.route(MOVES, lambda route: held.append(route))

    def wait_for(count):
        while len(held) < count:
            page.wait_for_timeout(10)
        return held

    return wait_for


def right_click(page, *places):
    for place in places:
        cell(page, *place).click(button="right")


@pytest.mark.parametrize("seed", [20261, 987654321])
def test_on_a_bad_line_every_step_is_made_once_and_in_order(open_page, seed):
    page = open_page()
    start_game(page, "escape", layout=ROOMY)
    page.evaluate(_BAD_LINE, seed)
    keys = "ddcsscaacwwwcddddc"
    page.keyboard.type(keys)
    view = settled_view(page)
    other = open_page()
    start_game(other, "escape", layout=ROOMY)
    for turn, key in enumerate(keys, 1):
        other.keyboard.press(key)
        expect_turn(other, turn)
    assert (view["turn"], view["rows"]) == (len(keys), settled_view(other)["rows"])
    labels = "cells => cells.map((cell) => cell.ariaLabel)"
    shown, expected = (one.eval_on_selector_all("#board td a", labels) for one in (page, other))
    assert shown == expected
    turns = page.evaluate("turnsShown")
    assert turns == sorted(set(turns)) and turns[-1] == len(keys)


class TestOnTwoWorkers:
    @pytest.fixture
    def server(self, make_server):
        return make_server("--workers", "2").start()

    def test_a_chain_survives_a_bad_line_and_a_restart_of_the_server(self, open_page, server):
        page = open_page(expected_errors=["net::ERR_"])
        start_game(page, "escape", layout=ROOMY)
        page.evaluate(_BAD_LINE, 77777)
        page.keyboard.type("dddddddddssscaaaaaaa")
        expect(page.locator("#game")).not_to_have_attribute("data-turn", "0")
        server.kill()
        server.start()
        view = settled_view(page)
        assert (view["turn"], view["x"], view["y"], view["rows"][3][9]) == (20, 2, 3, "4")
        expect_turn(page, 20)


def test_five_posts_overlap_and_arrive_backwards(open_page):
    page = open_page()
    start_game(page, "gopher", layout=WIDE_OPEN)
    wait_for = hold_requests(page)
    right_click(page, (0, 0), (0, 0), (1, 0), (0, 0), (1, 0), (2, 0))
    expect(page.locator("[data-pending=flag]")).to_have_count(2)
    held = wait_for(5)[:]
    assert len(held) == 5
    page.route(MOVES, lambda route: route.continue_())
    for route in reversed(held):
        route.continue_()
    assert settled_view(page)["rows"][0].startswith("F+F+")
    expect_turn(page, 6)
    expect(page.locator("#board .flag")).to_have_count(2)
    expect(page.locator("[data-pending]")).to_have_count(0)


def test_a_post_that_vanishes_is_sent_again_when_the_next_one_misses_it(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    page.route(MOVES, lambda _route: None, times=1)
    right_click(page, (0, 0), (4, 0))
    # Sooner than a request is given up for lost.
    expect(page.locator("#board .flag")).to_have_count(2, timeout=15_000)


def test_a_refusal_drops_the_moves_behind_it_and_says_so(open_page):
    page = open_page(expected_errors=["422", "409"])
    start_game(page, "gopher", layout=STRIP)
    cell(page, 2, 1).click()
    expect_turn(page, 1)
    release_request = hold_request(page, MOVES)
    cell(page, 1, 1).click()
    right_click(page, (0, 0), (4, 0))
    release_request()
    expect(page.locator("#error")).to_contain_text("exactly 2. Your moves after that one were not")
    expect(page.locator("[data-pending]")).to_have_count(0)
    right_click(page, (4, 2))
    assert settled_view(page)["rows"] == ["+101+", "+202+", "+101F"]


def test_turf_that_opens_under_the_button_is_not_chorded(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    release_request = hold_request(page, MOVES)
    cell(page, 2, 1).click()
    cell(page, 1, 1).hover()
    page.mouse.down()
    release_request()
    expect_turn(page, 1)
    page.mouse.up()
    settled_view(page)
    expect(page.locator("#error")).to_be_empty()


def test_a_chord_keeps_its_cells_pressed_until_it_is_answered(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    cell(page, 2, 1).click()
    right_click(page, (0, 0))
    expect_turn(page, 2)
    colour = "link => getComputedStyle(link).background"
    at_rest, release_request = cell(page, 0, 1).evaluate(colour), hold_request(page, MOVES)
    cell(page, 1, 0).click()
    assert cell(page, 0, 1).evaluate(colour) != at_rest
    release_request()
    expect_turn(page, 3)


def test_a_lost_life_drops_the_steps_behind_it(open_page):
    page = open_page(expected_errors=["409"])
    start_game(page, "escape", layout="T###.\n.....\n....X")
    release_request = hold_request(page, MOVES)
    page.keyboard.type("ddd")
    release_request()
    expect(page.locator("#error")).to_contain_text("were not made")
    view = settled_view(page)
    assert (view["x"], view["lives"]) == (1, 2)


def test_taps_lead_on_from_steps_that_are_not_yet_answered(open_page):
    page = open_page()
    start_game(page, "escape", layout=ROOMY)
    wait_for = hold_requests(page)
    for place in (1, 0), (2, 0), (7, 7), (2, 1):
        cell(page, *place).click()
    held = wait_for(4)[:]
    page.route(MOVES, lambda route: route.continue_())
    for route in held:
        route.continue_()
    view = settled_view(page)
    assert (view["x"], view["y"], view["turn"]) == (2, 1, 3)


def test_a_class_game_keeps_polling_while_five_moves_are_out(open_page, server):
    teacher = Client(server.url)
    hosted = teacher.post("/classes", name="7B").json
    teacher.post(f"{hosted['host_url']}/rounds", game="escape", layout=ROOMY)
    page = open_page(f"/join?code={hosted['code']}", expected_errors=["409"])
    page.get_by_label("Nickname").fill("Ada")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Play round 1").press("Enter")
    page.wait_for_url("**/games/*")
    expect(page.locator(".player a")).to_be_focused()
    address, release_request = page.url, hold_request(page, MOVES)
    page.keyboard.type("dddddddn")
    with page.expect_response(lambda response: "/round" in response.url):
        pass
    release_request()
    assert (settled_view(page)["x"], page.url) == (7, address)


@pytest.mark.parametrize(("game", "key", "move"), [("gopher", "n", "d"), ("escape", "F2", "c")])
def test_a_key_deals_a_new_board_in_place(open_page, game, key, move):
    page = open_page(viewport={"width": 700, "height": 400})
    first = start_game(page, game, preset="small", deal="classic")
    page.evaluate("window.samePage = true")
    page.locator("#board [tabindex='0']").focus()
    for _ in range(2):
        address = page.url
        page.keyboard.press(move)
        expect_turn(page, 1)
        page.evaluate("scrollTo(0, 40)")
        page.keyboard.press(key)
        expect(page).not_to_have_url(address)
        expect_turn(page, 0)
        expect(page.locator("[data-fact=clock]")).to_have_text("0:00")
        assert page.evaluate("[samePage, scrollY]") == [True, 40]
        expect(page.locator("#board a:focus")).to_have_count(1)
    view = settled_view(page)
    assert (view["turn"], view["width"], view["game"]) == (0, first["width"], game)
    listed = page.evaluate(
        "fetch('/', { headers: { Accept: 'application/json' } }).then((one) => one.json())"
    )
    assert [one["id"] for one in listed["games"]] == [view["id"]]


def test_no_move_lands_on_the_new_board(open_page):
    page = open_page()
    start_game(page, "gopher", preset="small")
    address, release_request = page.url, hold_request(page, "**/games")
    page.keyboard.press("n")
    right_click(page, (0, 0))
    cell(page, 5, 5).click()
    cell(page, 7, 7).hover()
    page.mouse.down()
    release_request()
    expect(page).not_to_have_url(address)
    page.mouse.up()
    expect(page.locator("[data-pending]")).to_have_count(0)
    assert settled_view(page)["turn"] == 0


def test_n_is_a_letter_in_a_field_and_leaves_a_drawn_board_for_the_default(open_page):
    page = open_page()
    start_game(page, "gopher", layout=STRIP)
    address = page.url
    unfold(page, "#move")
    page.locator("#move").press("n")
    expect(page.locator("#move")).to_have_value("n")
    assert page.url == address
    cell(page, 1, 1).press("n")
    expect(page.locator("#board tbody td")).to_have_count(100)
