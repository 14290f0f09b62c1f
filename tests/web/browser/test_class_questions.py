"""A question to the class in a real browser: on a phone, on the dashboard and on the wall."""

import pytest
from playwright.sync_api import expect

from tests.classroom.questions.asking import ESCAPE_MOVES, ESCAPE_SLIP, PROVE, truth, wide_board
from tests.classroom.school import LESSON, LOSING
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen, assert_uncovered
from tests.web.browser.rooms import Room, press
from tests.web.browser.test_course import turns

WALLS = ((1024, 768), (1920, 1080))
_OFF_THE_WALL = """() => [...document.querySelectorAll("main *")].filter(part => {
    if (part.closest(".board-sheet, .visually-hidden")) return false;
    const { left, right, top, bottom } = part.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth || bottom > innerHeight;
  }).map(part => part.outerHTML.slice(0, 80)).slice(0, 5)"""
_SCROLLS = "parts => parts.some(part => part.scrollHeight > part.clientHeight + 1)"


def join(open_page, room, **options):
    page = open_page(f"/join?code={room.code}", phone=True, **options)
    page.fill("[name=name]", "Ada")
    page.press("[name=name]", "Enter")
    page.wait_for_selector("#nickname")
    return page


def tap_in(page, question, fields):
    for cell, taps in zip(page.locator(".mark-asked").all(), turns(question, fields), strict=True):
        box = cell.bounding_box()
        for _ in range(taps):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def ask_about_a_loss(room, moves, **board):
    number = room.do("/rounds", **board)["number"]
    room.play(room.admit(f"Hasty {number}"), *moves)
    room.do("/rounds/end")
    return room.do("/questions", round=number, position=1)["question"]


def test_every_screen_follows_the_host_with_no_click(open_page, server):
    room = Room(server)
    ada, bo = join(open_page, room), room.admit("Bo")
    host, wall = open_page(room.host), open_page(room.screen)
    host.select_option("#ask-lesson", PROVE)
    press(host, "Ask")
    question = room.bot.get(f"{room.host}/questions").json["question"]
    ada.wait_for_selector("#answer")
    tap_in(ada, question, truth(question))
    bo.post(f"/classes/{room.code}/question/answer")
    expect(wall.locator("#turnout")).to_have_text("1 of 2 has answered")
    press(ada, "Send")
    for page in (wall, host):
        expect(page.locator("#turnout")).to_have_text("2 of 2 have answered")
    assert_accessible(ada)

    host.get_by_role("button", name="Show the tally").dblclick(delay=150)
    for page in (wall, ada):
        expect(page.locator("#tally")).to_be_visible()
    press(host, "Ask again")
    ada.wait_for_selector("#answer")
    expect(ada.locator("#answer :checked")).to_have_count(0)
    press(host, "Show the tally")
    press(host, "Show the proof")
    expect(ada.locator("#verdict")).to_have_text("Right!")
    wall.locator(".pager label:visible", has_text="Next").click()
    with ada.expect_navigation():
        room.do(f"/students/{room.bot.get(room.host).json['students'][1]['id']}/remove")
    expect(wall.locator("#turnout")).to_contain_text("1 of 1 at first")
    expect(wall.locator("#reason-step-2")).to_be_checked()
    for page in (ada, host, wall):
        assert_accessible(page)
        assert_fits_the_screen(page)

    press(host, "Put it away")
    ada.wait_for_selector("#nickname")
    expect(wall.locator(".invitation")).to_be_visible()


def test_a_round_takes_a_student_from_a_question_and_a_question_from_the_round(open_page, server):
    room = Room(server)
    room.do("/questions", lesson=PROVE)
    ada = join(open_page, room)
    ada.get_by_role("link", name="See the question").tap()
    ada.wait_for_selector("#answer")
    room.do("/rounds", game="gopher", layout=LESSON)
    ada.wait_for_selector("#round-bar")
    room.play(room.admit("Bo"), LOSING)
    room.do("/rounds/end")
    open_page(f"{room.host}/rounds/1").get_by_role("button", name="Ask the class").click()
    ada.wait_for_selector("#answer")


def test_a_corner_of_a_huge_board_is_answered_by_tapping_with_no_scripts(open_page, server):
    room = Room(server)
    ada = join(open_page, room, scripts=False)
    question = ask_about_a_loss(room, ["58 37"], game="gopher", layout=wide_board(60, 40))
    ada.goto(f"/classes/{room.code}/question")
    assert_uncovered(ada, ".mark-asked")
    assert_fits_the_screen(ada)
    tap_in(ada, question, {"hazard": ["58 37"]})
    press(ada, "Send")
    expect(ada.locator("#question")).to_contain_text("Sent.")
    (tally,) = room.do("/questions/tally")["question"]["tallies"]
    assert [one["cell"] for one in tally["cells"] if one["hazard"]] == [[58, 37]]


@pytest.mark.parametrize("source", ["total", "safest-guess", "escape-wrap", "huge", "escape"])
def test_it_fits_the_wall_at_every_stage(open_page, server, source):
    room = Room(server)
    if source == "huge":
        ask_about_a_loss(room, ["58 37"], game="gopher", layout=wide_board(60, 40))
    elif source == "escape":
        ask_about_a_loss(room, ESCAPE_MOVES, **ESCAPE_SLIP)
    else:
        room.do("/questions", lesson=source)
    wall = open_page(room.screen)
    for step in ("tally", "again", "tally", "proof", "close"):
        for width, height in WALLS:
            wall.set_viewport_size({"width": width, "height": height})
            wall.reload()
            assert not wall.evaluate(_OFF_THE_WALL), (step, width)
            assert not wall.locator("html, .proof").evaluate_all(_SCROLLS), (step, width)
            assert_uncovered(wall, ".board-frame .mark-named")
        room.do(f"/questions/{step}")
