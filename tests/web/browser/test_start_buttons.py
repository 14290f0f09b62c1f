"""A double click on any button that leads to a board makes no move on it."""

import pytest

from tests.classroom.school import LESSON
from tests.support.boards import STRIP
from tests.support.server import Client
from tests.web.browser.games import cell, centre, expect_result, settled_view, start_game

# Wherever the button was, a cell is now under the pointer.
_PUT_A_CELL_AT = """([x, y]) => {
  const board = document.querySelector(".board-fit");
  const turf = board.querySelector(".turf");
  turf.scrollIntoView({ block: "center", inline: "center" });
  const box = turf.getBoundingClientRect();
  const [left, top] = [`${x - box.x - 9}px`, `${y - box.y - 9}px`];
  Object.assign(board.style, { position: "relative", zIndex: 9, left, top });
}"""


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_the_second_click_is_dropped_and_a_later_one_counts(open_page, server, phone):
    page = open_page("/", phone=phone, reduced_motion="reduce")
    click = page.touchscreen.tap if phone else page.mouse.click

    def double_click(button):
        # The page's clock stands still, so that a busy machine cannot part the two halves.
        page.clock.set_fixed_time(1000)
        button.scroll_into_view_if_needed()
        place = centre(button)
        with page.expect_navigation():
            click(*place)
        turn = settled_view(page)["turn"]
        page.evaluate(_PUT_A_CELL_AT, place)
        click(*place)
        assert settled_view(page)["turn"] == turn
        page.clock.set_fixed_time(1001)
        click(*place)
        assert settled_view(page)["turn"] == turn + 1

    double_click(page.locator("#start"))
    page.goto("/")
    double_click(page.locator("#daily button").first)

    start_game(page, "gopher", layout=STRIP)
    cell(page, 0, 0).click()
    expect_result(page, "You lose")
    page.goto(f"{page.url}/review")
    double_click(page.get_by_role("button", name="Try again from"))

    teacher = Client(server.url)
    hosted = teacher.post("/classes", name="7B").json
    teacher.post(f"{hosted['host_url']}/rounds", game="gopher", layout=LESSON)
    page.goto(f"/join?code={hosted['code']}")
    page.get_by_label("Nickname").fill("Ada")
    page.keyboard.press("Enter")
    double_click(page.get_by_role("button", name="Play round 1"))
