"""The unit's plans and puzzle sheets, printed by Chromium and on a phone."""

import re

import pytest

from tests.web.browser.pages import assert_accessible, assert_fits_the_screen
from tests.web.browser.rooms import Room
from tests.web.browser.test_host_pages import PAPER
from webapp.classroom.unit.weeks import WEEKS
from webapp.course.puzzles.puzzle import SIZES
from webapp.sentences.catalog import TAGS

_POST = """([action, fields]) => {
  const form = Object.assign(document.createElement("form"), { method: "post", action });
  for (const [name, value] of Object.entries(fields)) {
    form.append(Object.assign(document.createElement("input"), { name, value }));
  }
  document.body.appendChild(form).submit();
}"""
# Which boards a class gets is luck, so make each as tall and as wide as any puzzle can be.
_GROW_THE_BOARDS = """([width, height]) => {
  for (const body of document.querySelectorAll(".ink-board tbody")) {
    while (body.rows.length < height) body.append(body.rows[0].cloneNode(true));
    for (const row of body.rows) while (row.cells.length <= width) row.insertCell();
  }
}"""


def show(page, room, path, week, language, **more):
    room.do("/settings", language=language)
    with page.expect_navigation():
        page.evaluate(_POST, [path, {"host": room.host.rpartition("/")[2], "week": week, **more}])


def page_counts(page):
    printed = (page.pdf(format=paper) for paper in ("A4", "Letter"))
    return [len(re.findall(rb"/Type\s*/Page\b", pdf)) for pdf in printed]


@pytest.mark.parametrize("language", TAGS)
@pytest.mark.parametrize("week", [week.number for week in WEEKS])
def test_a_plan_is_one_page(open_page, server, week, language):
    page = open_page(viewport=PAPER)
    show(page, Room(server), "/print/plan", week, language)
    page.emulate_media(media="print")
    assert page_counts(page) == [1, 1]
    if language == "en":
        # The spare fifth is room for a translation's longer words.
        assert page.locator("#plan").bounding_box()["height"] <= 0.8 * PAPER["height"]


@pytest.mark.parametrize("language", TAGS)
@pytest.mark.parametrize("week", [week.number for week in WEEKS])
def test_the_largest_puzzles_take_one_page_and_their_key_another(open_page, server, week, language):
    page = open_page(viewport=PAPER)
    show(page, Room(server), "/print/puzzles", week, language)
    page.emulate_media(media="print")
    page.evaluate(_GROW_THE_BOARDS, list(max(SIZES)))
    assert page_counts(page) == [1, 1]
    page.locator("form:has([name=answers])").evaluate("form => form.submit()")
    page.locator("#unit-key").wait_for()
    page.wait_for_load_state()
    page.evaluate(_GROW_THE_BOARDS, list(max(SIZES)))
    assert page_counts(page) == [1, 1]


@pytest.mark.parametrize("language", TAGS)
@pytest.mark.parametrize(("paper", "answers"), [("plan", 0), ("puzzles", 0), ("puzzles", 1)])
def test_the_papers_suit_a_phone(open_page, server, paper, answers, language):
    page = open_page(phone=True)
    show(page, Room(server), f"/print/{paper}", 4, language, answers=answers)
    assert_fits_the_screen(page)
    assert_accessible(page)
