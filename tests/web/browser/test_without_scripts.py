"""With scripts off every move loads the page, which must open where the player needs it."""

import pytest
from playwright.sync_api import expect

from tests.support.boards import WIDE_OPEN
from tests.web.browser.games import cell, centre, expect_turn, link_to
from tests.web.browser.pages import assert_uncovered


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 720)], ids=str)
def test_the_pad_stays_under_the_finger_and_one_tab_away(open_page, server, size):
    link = link_to(server, "escape", preset="classic", seed="Friday Fun")
    page = open_page(link, scripts=False, viewport={"width": size[0], "height": size[1]})
    pad, up = page.locator("#pad").bounding_box(), centre(page.locator("#pad-up"))
    for turn in (1, 2, 3):
        page.mouse.click(*up)
        expect_turn(page, turn)
        expect(page.locator("#board .player > :focus")).to_be_in_viewport(ratio=1)
        expect(page.locator("#message")).to_contain_text("Stepped up")
        assert page.locator("#pad").bounding_box() == pad
    page.keyboard.press("Tab")
    expect(page.locator("#pad-check")).to_be_focused()


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)], ids=str)
def test_a_win_opens_on_its_heading(open_page, server, size):
    link = link_to(server, "gopher", layout=WIDE_OPEN)
    options = {"viewport": {"width": size[0], "height": size[1]}, "reduced_motion": "reduce"}
    page = open_page(link, scripts=False, **options)
    cell(page, 22, 18).click()
    page.locator("#selection").get_by_role("button", name="Dig").click()
    expect_turn(page, 1)
    assert_uncovered(page, "#result h2")

    page.goto(link_to(server, "escape", layout="\n".join(["." * 20] * 14 + ["TX" + "." * 18])))
    page.click("#pad-right")
    expect_turn(page, 1)
    assert_uncovered(page, "#result h2")
