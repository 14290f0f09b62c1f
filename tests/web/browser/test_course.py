"""The course in a real browser: by touch, by keyboard, and with no scripts."""

import pytest
from playwright.sync_api import expect

from tests.support.learning import FIRST, asked, right_answer, wrong_answer
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen, assert_uncovered
from tests.web.browser.steps import faces_in_view
from webapp.course.lessons import LESSONS

_SHORT = {"width": 360, "height": 480}
"""The lower buttons are off the screen."""
_AS_JSON = "fetch(location, { headers: { Accept: 'application/json' } }).then(got => got.json())"


def begin(page, button="Try the puzzles"):
    page.get_by_role("button", name=button).click()
    page.wait_for_selector("#answer")
    return page.evaluate(_AS_JSON)


def turns(puzzle, fields):
    """How many taps, or presses of an arrow, each cell needs."""
    cells, untold = map(str, asked(puzzle)), 3 if puzzle["question"] == "prove" else 0
    safe, hazard = fields.get("safe", ()), fields.get("hazard", ())
    return [1 if cell in safe else 2 if cell in hazard else untold for cell in cells]


def tap_in(page, puzzle, fields):
    """At fixed places on the screen, so this fails if a tap moves the board."""
    # A tap at a fixed place does not wait for the page, nor for the guard against a double tap.
    page.wait_for_load_state()
    expect(page.locator(".click-cover")).to_have_count(0)
    boxes = [cell.bounding_box() for cell in page.locator(".mark-asked").all()]
    for box, taps in zip(boxes, turns(puzzle, fields), strict=True):
        for _ in range(taps):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.get_by_role("button", name="Check").tap()
    page.wait_for_selector("#verdict")


def test_a_puzzle_is_answered_by_tapping_the_board_with_no_scripts(open_page, server):
    page = open_page(f"/learn/{FIRST}", phone=True, scripts=False, viewport=_SHORT)
    page.get_by_role("button", name="Try the puzzles").tap()
    page.wait_for_selector("#answer")
    (cookie,) = [one for one in page.context.cookies() if one["name"] == "burrow"]
    headers = {"Accept": "application/json", "Cookie": f"burrow={cookie['value']}"}
    address = f"{server.url}/puzzles/{page.url.rpartition('/')[2]}"
    puzzle = page.request.get(address, headers=headers).json()
    tap_in(page, puzzle, right_answer(puzzle))
    expect(page.locator("#verdict h2")).to_have_text("Right!")


def test_a_puzzle_is_answered_by_keyboard_and_a_blank_one_uses_no_try(open_page):
    page = open_page(f"/learn/{FIRST}")
    puzzle = begin(page)
    page.get_by_role("button", name="Check").press("Enter")
    for cell, presses in zip(asked(puzzle), turns(puzzle, right_answer(puzzle)), strict=True):
        group = page.get_by_role("radiogroup", name=str(cell))
        expect(group.get_by_role("radio", name="Safe", exact=True)).to_be_focused()
        for key in ("Space", *["ArrowRight"] * (presses - 1), "Tab"):
            page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(page.locator("#verdict h2")).to_have_text("Right!")


def test_the_example_draws_each_finding_only_once_a_step_has_proved_it(open_page):
    page = open_page("/learn/chaining", scripts=False)
    step = page.locator(":checked + .step")
    assert not faces_in_view(page)
    while (onward := step.locator("label[for]", has_text="Next")).count():
        before = faces_in_view(page, ":not(.lit)")
        onward.click()
        concludes = "so " in step.locator("p").inner_text().lower()
        assert (faces_in_view(page, ":not(.lit)") > before) == concludes
    assert faces_in_view(page, ":not(.lit)") == page.locator("#board .face:not(.lit)").count() > 0


def test_a_small_phone_shows_a_step_with_its_board_and_its_next_button(open_page):
    def look(*others):
        for part in ("#board", ":checked + .step p", ":checked + .step label[for]", *others):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert_uncovered(page, ", ".join([":checked + .step label[for]", *others]))

    page = open_page("/learn", phone=True, viewport={"width": 360, "height": 640})
    for lesson in LESSONS:
        page.goto(f"/learn/{lesson}")
        look()
    puzzle = begin(page)
    tap_in(page, puzzle, right_answer(puzzle))
    look("#verdict button")


@pytest.mark.parametrize("lesson", [FIRST, "escape-risk"])
def test_each_state_is_accessible_and_fits_a_phone(open_page, lesson):
    def look():
        assert_accessible(page)
        assert_fits_the_screen(page)

    page = open_page(f"/learn/{lesson}", phone=True)
    look()
    puzzle = begin(page)
    look()
    tap_in(page, puzzle, wrong_answer(puzzle))
    look()
    page.locator(":checked + .step").get_by_text("Next", exact=True).tap()
    assert_uncovered(page, "#board .mark-step-2, :checked + .step p")
    if lesson == FIRST:
        for _ in range(4):
            puzzle = begin(page, "Next puzzle")
            tap_in(page, puzzle, right_answer(puzzle))
        look()
        page.goto("/learn")
        look()
