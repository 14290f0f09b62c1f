"""The result card on a phone, and a review that plays itself."""

import pytest
from playwright.sync_api import expect

from tests.support.boards import STRIP
from tests.support.server import wait_until
from tests.web.browser.games import cell, expect_turn, link_to, start_game, stored_view
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen, assert_uncovered
from webapp.engine import links
from webapp.engine.board import layout_of

TALL = "\n".join(["*" + "." * 29] + ["." * 30] * 14 + ["." * 29 + "*"])
CAVE = "\n".join(["." * 20] * 14 + ["TX" + "." * 18])
IN_VIEW = "#result :is(h2, dl, .primary, #review)"
# A clock that the test turns: each `tick` is one animation frame.
OWN_CLOCK = """() => {
  let now = 0, waiting = null;
  performance.now = () => now;
  window.requestAnimationFrame = (resume) => (waiting = resume);
  window.tick = async (milliseconds) => {
    while (!waiting) await new Promise((resume) => setTimeout(resume, 5));
    now += milliseconds;
    const resume = waiting;
    waiting = null;
    resume();
    await new Promise((resume) => setTimeout(resume));
    return document.getElementById("slider").valueAsNumber;
  };
}"""


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_phone_shows_the_card_and_the_last_move_of_a_big_board(open_page, server, scripts):
    page = open_page(link_to(server, "gopher", layout=TALL), scripts=scripts, phone=True)
    cell(page, 29, 15).tap()
    if not scripts:
        page.locator("#selection").get_by_role("button", name="Dig").tap()
    page.wait_for_selector("#result")
    assert_uncovered(page, f"{IN_VIEW}, #c-29-15")
    assert_fits_the_screen(page)

    page.goto(link_to(server, "escape", layout=CAVE))
    page.tap("#pad-right")
    page.wait_for_selector("#result")
    assert_uncovered(page, f"{IN_VIEW}, #c-1-14")


def test_a_phone_shows_the_whole_of_a_finished_daily_above_its_card(open_page):
    page = open_page("/", phone=True)
    with page.expect_navigation():
        page.locator("#daily button").first.tap()
    layout = layout_of(links.decode(stored_view(page)["link"]))
    y, x = divmod(layout.cells.index("*"), layout.width)
    cell(page, x, y).tap()
    expect(page.locator("#accuracy dd")).to_contain_text("%")
    expect(page.locator("#result")).to_have_css("position", "sticky")
    assert_uncovered(page, f"{IN_VIEW}, #c-0-0, #c-15-15")


def test_the_card_comes_after_the_first_load_and_leaves_the_focus_on_the_board(open_page):
    page, asked = open_page(), []
    page.on("request", lambda request: asked.append(request.url))
    start_game(page, "gopher", layout=STRIP)
    assert not [url for url in asked if "result." in url]
    cell(page, 0, 0).press("Enter")
    expect(page.locator("#loss-lesson")).to_be_visible()
    expect(cell(page, 0, 0)).to_be_focused()
    assert_accessible(page)


def test_a_loss_shakes_the_board_without_widening_a_phones_page(open_page):
    # A wider page zooms out for a moment, and the card's place would then be measured wrongly.
    page = open_page(phone=True)
    start_game(page, "gopher", preset="small", seed="oak")
    widths = page.evaluate("""() => {
      document.getElementById("game").dataset.status = "lost";
      const [shake] = document.querySelector(".board-frame").getAnimations();
      return [50, 100, 150, 200, 250, 300].map((time) => {
        shake.currentTime = time;
        return document.documentElement.scrollWidth;
      });
    }""")
    assert widths == [360] * 6


def test_a_new_board_takes_the_card_away_and_the_scroll_that_it_made(open_page):
    page = open_page(phone=True)
    layout = layout_of(links.decode(start_game(page, "gopher", preset="small", seed="oak")["link"]))
    y, x = divmod(layout.cells.rindex("*"), layout.width)
    cell(page, x, y).tap()
    # The card grows when the coach has answered, and only then needs a scroll.
    expect(page.locator("#accuracy dd")).to_contain_text("%")
    wait_until(lambda: page.evaluate("scrollY") > 0)
    assert_uncovered(page, f"{IN_VIEW}, #c-{x}-{y}")
    page.keyboard.press("n")
    expect(page.locator("#hint-button")).to_be_visible()
    expect(page.locator("#result, #result-foot")).to_have_count(0)
    wait_until(lambda: page.evaluate("scrollY") == 0)


def test_what_the_coach_says_late_is_filled_in(open_page):
    page = open_page()
    view = start_game(page, "gopher", layout=STRIP)

    def not_ready(route):
        html = page.evaluate("async () => (await fetch(location.href + '?wait')).text()")
        before, _, after = html.partition('<div id="accuracy"')
        asking = f'<div id="accuracy"><dd><a id="coach-busy" href="{page.url}?wait">Ask</a></dd>'
        route.fulfill(
            content_type="text/html", body=before + asking + after[after.index("</div>") :]
        )

    page.route(f"**/games/{view['id']}", not_ready)
    with page.expect_request("**?wait"):
        cell(page, 0, 0).click()
    expect(page.locator("#accuracy dd")).to_contain_text("%")


def test_a_review_plays_at_the_pace_of_its_log_with_no_request_for_each_move(open_page):
    page, asked = open_page(), []
    view = start_game(page, "gopher", layout=STRIP)
    for turn, place in enumerate([(0, 1), (1, 0), (1, 1), (4, 1), (0, 0)], start=1):
        cell(page, *place).click()
        expect_turn(page, turn)
    page.goto(f"/games/{view['id']}/review")
    reel = page.evaluate("async () => (await fetch('?reel')).json()")
    # The times that a slow player would have left, with an hour's break before the last move.
    times = [0, 0, 1000, 3000, 4000, 3_604_000, None]
    for frame, start, end in zip(reel["frames"], times, times[1:], strict=False):
        frame.update({"from": start, "until": end})
    page.route("**&reel", lambda route: route.fulfill(json=reel))
    page.on("request", lambda request: asked.append(request.url))
    watch = page.locator("#autoplay")
    watch.focus()
    page.evaluate(OWN_CLOCK)

    def after(*waits):
        return [page.evaluate("tick", wait) for wait in waits]

    page.keyboard.press("Enter")
    assert after(999, 1, 1500) == [2, 3, 3] and len(asked) == 1
    assert page.locator("#board :is(.n1, .n2)").count() == 2
    assert page.get_attribute("#verdict", "aria-live") == "off"
    assert watch.text_content() == "Pause"
    page.keyboard.press("Space")
    expect(page.locator("#standing")).to_be_visible()
    assert page.get_attribute("#verdict", "aria-live") is None
    page.keyboard.press("Space")
    assert after(499, 1) == [3, 4]
    page.evaluate("document.getElementById('speed').value = 4")
    assert after(249, 1, 2600, 0) == [4, 5, 5, 6] and len(asked) <= 3
    expect(page.locator("#outcome")).to_be_visible()
    expect(page.locator("#board .hit")).to_have_count(1)
    expect(watch).to_have_text("Watch")
    expect(watch).to_be_focused()


def test_a_phone_shows_a_medium_board_whole_while_its_review_plays(open_page):
    page = open_page(phone=True)
    view = start_game(page, "gopher", layout="\n".join(["*" + "." * 15] + ["." * 16] * 15))
    cell(page, 0, 0).tap()
    expect_turn(page, 1)
    page.goto(f"/games/{view['id']}/review")
    page.route("**&reel", lambda _route: None)
    page.tap("#autoplay")
    assert_uncovered(page, "#autoplay, #board tbody tr:is(:first-child, :last-child) td:last-child")


def test_stepping_or_a_lost_connection_stops_a_review(open_page):
    page = open_page(expected_errors=["ERR_INTERNET_DISCONNECTED"])
    view = start_game(page, "gopher", layout=STRIP)
    cell(page, 0, 0).click()
    expect_turn(page, 1)
    page.goto(f"/games/{view['id']}/review")
    page.context.set_offline(True)
    page.click("#autoplay")
    expect(page.locator("#trouble")).to_be_visible()
    expect(page.locator("#autoplay")).to_have_text("Watch")
    page.context.set_offline(False)
    page.route("**&reel", lambda _route: None)
    page.click("#autoplay")
    expect(page.locator("#autoplay")).to_have_text("Pause")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#verdict h2")).to_have_text("The end")
    expect(page.locator("#autoplay")).to_have_text("Watch")
