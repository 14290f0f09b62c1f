"""Stepping through an explanation, with each sentence in view together with its cells."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.coaching import RIDGE
from tests.support.server import wait_until
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen, assert_uncovered
from tests.web.browser.steps import STEP, assert_step_in_view, faces_in_view, letters_in_view

ACROSS_THE_WRAP = "\n".join(
    [
        "T" + "." * 28 + "#",
        *["." * 30] * 6,
        "." * 15 + "X" + "." * 14,
        *["." * 30] * 6,
        "#" + "." * 29,
    ]
)
_HIDDEN_NUMBERS = """letters => letters.filter(letter => {
  const tag = letter.getBoundingClientRect(), range = document.createRange();
  const texts = document.createTreeWalker(letter.parentNode, NodeFilter.SHOW_TEXT);
  while (getComputedStyle(letter).opacity === "1" && texts.nextNode()) {
    if (!/\\d/.test(texts.currentNode.data)) continue;
    range.selectNode(texts.currentNode);
    // A digit leaves a little of its box empty, to the left and above.
    const { left, top, height } = range.getBoundingClientRect();
    if (left + 2 < tag.right && top + height / 5 < tag.bottom - 1) return true;
  }
}).map(letter => letter.closest("td").outerHTML)"""


def post(page, path, **fields):
    """Not `page.request`, which cannot find the test's host name."""
    return page.evaluate(
        """async ([url, fields]) => (await fetch(url, {
          method: "POST", body: new URLSearchParams(fields), headers: {Accept: "application/json"},
        })).json()""",
        [path, fields],
    )


def tap(page, selector):
    """Where it is now: Playwright's own tap would scroll first."""
    box = page.locator(selector).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def step_to_the_end(page):
    """How many steps there were, each in view with its letters."""
    onward, steps = f"{STEP} label[for]:text('Next')", 1
    while True:
        assert_step_in_view(page)
        assert page.locator("#board .letter").evaluate_all(_HIDDEN_NUMBERS) == []
        if not page.locator(onward).count():
            return steps
        chosen = page.locator(onward).get_attribute("for")
        tap(page, onward)
        expect(page.locator(f"#{chosen}")).to_be_checked()
        steps += 1


def visitor_with(open_page, scripts, moves, **board):
    """A phone that holds a game with these moves made, and that game's address."""
    page = open_page(phone=True)
    url = f"/games/{post(page, '/games', **board)['id']}"
    for move in moves:
        post(page, f"{url}/moves", move=move)
    if not scripts:
        cookies = page.context.storage_state()
        page = open_page(phone=True, scripts=False, storage_state=cookies)
    return page, url


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_phone_shows_each_step_of_a_hint_across_the_wrap(open_page, scripts):
    moves = ("check", "left", "right", "up", "down")
    page, url = visitor_with(open_page, scripts, moves, game="escape", layout=ACROSS_THE_WRAP)
    page.goto(url)
    page.tap("#odds-button")
    page.wait_for_selector("#odds-note")
    for stage in (1, 2):
        page.tap("#hint-button")
        page.wait_for_selector(f"#hint-{stage}")
    assert step_to_the_end(page) > 1
    assert_fits_the_screen(page)


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_phone_shows_each_step_of_a_review_on_an_expert_board(open_page, scripts):
    rows = ["*" + "." * 29, "." * 30, *["." * 29 + "*"] * 14]
    rows[1], rows[8] = "." * 28 + "**", "." * 10 + "S" + "." * 18 + "*"
    page, url = visitor_with(open_page, scripts, ["0 0"], game="gopher", layout="\n".join(rows))
    page.goto(f"{url}/review?move=1#proof")
    assert step_to_the_end(page) > 2


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_phone_opens_a_loss_on_its_reason_and_its_review_on_the_proof(open_page, scripts):
    page, url = visitor_with(open_page, scripts, [], game="gopher", seed="a")
    page.goto(url)
    page.tap("#c-4-0")
    if not scripts:
        page.locator("#selection").get_by_role("button", name="Dig").tap()
    page.wait_for_selector("#result")
    # With no script, whoever wants a slow coach's answer asks for it.
    if not scripts and page.locator("#coach-busy").count():
        page.tap("#coach-busy")
    expect(page.locator("#why-lost")).to_have_text("That cell could be proved a gopher.")
    assert_uncovered(page, "#why-lost, #c-4-0, #result h2")

    page.goto(f"{url}/review")
    assert_uncovered(page, f"#preview {STEP} p")
    expect(page.locator(f"#preview {STEP} p .letter")).to_have_text(["B"])
    assert {"A", "B"} <= letters_in_view(page)
    page.get_by_role("link", name="See the proof.").tap()
    expect(page.locator("#proof")).to_be_in_viewport()
    assert_uncovered(page, f"#proof {STEP} p, #board .mark-step-1")


def test_the_keyboard_steps_and_the_board_shows_only_that_steps_letters(open_page):
    page, url = visitor_with(open_page, True, ["5 2"], game="gopher", layout=RIDGE)
    page.goto(f"{url}/review?move=1#proof")
    page.focus("#proof :checked")
    wait_until(lambda: letters_in_view(page) == {"A", "B"}, seconds=5)
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(page.get_by_role("radio", name="Step 3 of")).to_be_checked()
    assert letters_in_view(page) == {"A", "C"}
    assert_accessible(page)
    page.keyboard.press("ArrowLeft")
    assert letters_in_view(page) == {"A", "B"}
    assert "gopher at 5 2" in page.locator("#proof").aria_snapshot()
    page.emulate_media(media="print")
    expect(page.locator(".step:visible")).to_have_count(page.locator(".step").count())
    expect(page.locator("#board .letter:text('C')")).to_have_css("opacity", "1")


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_supposition_comes_and_goes_and_its_cells_still_take_a_tap(open_page, scripts):
    page, url = visitor_with(
        open_page, True, [], game="gopher", preset="small", deal="hard", seed="L8"
    )
    for _ in range(7):
        post(page, f"{url}/moves", move=post(page, f"{url}/hint")["move"])
    page = open_page(phone=True, scripts=scripts, storage_state=page.context.storage_state())
    page.goto(f"{url}?hint=2&turn=7#c-6-7")
    kinds, counts = (".supposed", ".broken", ":not(.supposed, .lit)"), []
    for _ in range(6):
        page.locator(f"{STEP} label:text('Next')").tap()
        counts.append(tuple(faces_in_view(page, kind) for kind in kinds))
    assert counts == [(1, 0, 2), (3, 0, 2), (5, 0, 2), (5, 1, 2), (0, 0, 3), (0, 0, 5)]
    page.emulate_media(media="print")
    assert [faces_in_view(page, kind) for kind in kinds] == [0, 0, 5]
    page.emulate_media(media="screen")
    page.tap("#c-6-8")
    expect(page.locator("#board .face")).to_have_count(0)
    expect(page.locator("#c-6-8")).not_to_have_attribute("aria-label", re.compile("proved"))
