"""A phone shows every cell that is asked about, on arrival and while it is answered."""

from itertools import count

import pytest

from tests.classroom.questions.asking import ESCAPE_MOVES, ESCAPE_SLIP, FAR_APART, wide_board
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen, assert_uncovered
from tests.web.browser.rooms import Room, press
from tests.web.browser.test_class_questions import ask_about_a_loss, join, tap_in
from webapp.course.lessons import LESSONS

PHONES = ((320, 480), (568, 320), (844, 340))
DEBRIEFS = {
    "ten": (["8 7"], {"game": "gopher", "layout": wide_board(10, 10)}),
    "apart": (["9 9"], {"game": "gopher", "layout": FAR_APART}),
    "escape": (ESCAPE_MOVES, ESCAPE_SLIP),
}


def assert_in_view_on_every_phone(page, arrive):
    for width, height in PHONES:
        page.set_viewport_size({"width": width, "height": height})
        arrive()
        assert_uncovered(page, ".mark-asked")
        assert_fits_the_screen(page)
        page.locator("#answer button").evaluate("one => one.scrollIntoView({ block: 'nearest' })")
        assert_uncovered(page, ".mark-asked, #answer button")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_puzzle_of_each_lesson(open_page, scripts):
    page = open_page("/learn", phone=True, scripts=scripts)
    for lesson in list(LESSONS)[scripts::2]:
        page.goto(f"/learn/{lesson}")
        page.get_by_role("button", name="Try the puzzles").press("Enter")
        page.wait_for_selector("#answer")
        assert_in_view_on_every_phone(page, lambda: page.evaluate("scrollTo(0, 0)"))


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("source", DEBRIEFS)
def test_a_question_from_a_debrief(open_page, server, source, scripts):
    room = Room(server)
    ada = join(open_page, room, scripts=scripts)
    moves, board = DEBRIEFS[source]
    question = ask_about_a_loss(room, moves, **board)
    if scripts:
        ada.wait_for_url("**/question")
    # A query of its own each time, or the browser would keep its scroll as for a reload.
    visits = (f"/classes/{room.code}/question?{number}" for number in count())
    assert_in_view_on_every_phone(ada, lambda: ada.goto(next(visits)))
    ada.set_viewport_size({"width": 360, "height": 640})
    ada.reload()
    if scripts and source == "apart":
        assert_accessible(ada)
    x, y = question["ask"][-1]
    tap_in(ada, question, {"hazard": [f"{x} {y}"]})
    press(ada, "Send")
    ada.wait_for_selector("#question[role=status]")
    (tally,) = room.do("/questions/tally")["question"]["tallies"]
    assert [one["cell"] for one in tally["cells"] if one["hazard"]] == [[x, y]]
