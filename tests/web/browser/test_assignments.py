"""Assignments and the markbook in a real browser."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.classroom.assignments.set_work import EASY
from tests.classroom.questions.asking import PROVE
from tests.classroom.school import LESSON, LOSING, WINNING
from tests.support import learning
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen
from tests.web.browser.rooms import Room, press
from tests.web.browser.test_class_questions import join


def start(room, student, number):
    return student.post(f"/classes/{room.code}/assignments/{number}/next").json


def test_every_page_is_accessible_and_fits_a_phone(open_page, server):
    room = Room(server)
    room.do("/assignments", game="gopher", layout=LESSON, title="A race")
    room.do("/assignments/unit")
    ada, bo, cy = join(open_page, room), room.admit("Bo"), room.admit("Cy Okonkwo-Williams")
    for student, moves in ((bo, [LOSING]), (cy, WINNING)):
        game = start(room, student, 1)
        for move in moves:
            student.post(f"/games/{game['id']}/moves", move=move)
    puzzle = start(room, bo, 2)
    ((claim, (cell,)),) = learning.wrong_answer(puzzle).items()
    learning.answer(bo, puzzle, **{claim: cell})
    room.do("/assignments/3/close")
    bos = room.bot.get(room.host).json["students"][1]["id"]
    host = open_page(room.host, phone=True)
    for page, base, paths in (
        (host, room.host, ["/markbook", f"/markbook/{bos}"]),
        (host, f"{room.host}/assignments", ["", "/new", "/new?lesson=", "/1"]),
        (host, f"{room.host}/assignments", [f"/1/students/{bos}", f"/2/students/{bos}"]),
        (host, f"{room.host}/assignments", ["/3", f"/3/students/{bos}/extend"]),
        (ada, f"/classes/{room.code}", ["", "/assignments", "/assignments/1"]),
    ):
        for path in paths:
            assert page.goto(base + path).ok
            assert_fits_the_screen(page)
            page.locator("main details").evaluate_all("all => all.forEach(one => one.open = true)")
            assert_fits_the_screen(page)
            assert_accessible(page)


def test_the_result_card_leads_to_the_next_board(open_page, server):
    room = Room(server)
    room.do("/assignments", **EASY, boards=2)
    ada = join(open_page, room)
    press(ada, "Continue")
    ada.wait_for_selector("#round-bar")
    as_json = {"Accept": "application/json"}
    ada.evaluate(
        """async headers => {
          let game = await (await fetch(location.pathname, { headers })).json();
          while (game.status === "playing") {
            const y = game.rows.findIndex(row => row.includes("+"));
            const body = new URLSearchParams({ move: `${game.rows[y].indexOf("+")} ${y}` });
            const options = { method: "POST", headers, body };
            game = await (await fetch(`${location.pathname}/moves`, options)).json();
          }
          document.dispatchEvent(new CustomEvent("burrow:refresh"));
        }""",
        as_json,
    )
    ada.locator("#result").get_by_role("button", name="Next board").dblclick()
    expect(ada.locator("#round-bar")).to_contain_text("Board 2 of 2")


def test_a_question_and_a_round_reach_a_student_in_a_lesson(open_page, server):
    room = Room(server)
    room.do("/assignments", lesson=learning.FIRST)
    ada = join(open_page, room)
    press(ada, "Continue")
    press(ada, "Try the puzzles")
    room.do("/questions", lesson=PROVE)
    ada.wait_for_selector("#class-question")
    room.do("/questions/close")
    press(ada, "Continue")
    ada.wait_for_url("**/puzzles/*")
    room.do("/rounds", game="gopher", layout=LESSON)
    expect(ada.locator("#calls")).to_contain_text("Round 1 is on")
    assert_accessible(ada)
    assert_fits_the_screen(ada)


@pytest.mark.parametrize("month", [1, 7])
def test_the_unit_opens_at_midnight_in_summer_and_in_winter(open_page, server, month):
    room, zone = Room(server), "Europe/Madrid"
    days = (datetime.now(UTC) + timedelta(days=ahead) for ahead in range(1, 366))
    day = next(one for one in days if one.month == month).date()
    host = open_page(f"{room.host}/assignments", timezone_id=zone)
    host.get_by_label("First day").fill(str(day))
    press(host, "Add the unit")
    host.wait_for_selector("#scheduled")
    opens = datetime.fromisoformat(room.bot.get(f"{room.host}/assignments/1").json["opens"])
    assert opens == datetime(day.year, day.month, day.day, tzinfo=ZoneInfo(zone))


def test_a_teacher_abroad_sets_and_reads_dates_in_the_classs_zone(open_page, server):
    home = open_page("/classes", timezone_id="Europe/Madrid")
    home.get_by_label("Class name").fill("7B")
    press(home, "Create the class")
    home.wait_for_url("**/host/*")
    abroad = open_page(f"{home.url}/assignments/new?lesson=", timezone_id="Asia/Tokyo")
    day = (datetime.now(UTC) + timedelta(days=9)).date()
    abroad.get_by_label("Deadline").fill(f"{day}T16:00")
    press(abroad, "Set the assignment")
    expect(abroad.locator("#open time")).to_contain_text("16:00 CE")
    home.goto(abroad.url)
    expect(home.locator("#open time")).to_contain_text("4:00")
    expect(home.locator("#unit")).to_contain_text("Europe/Madrid")


def test_a_student_in_mid_game_is_told_that_the_assignment_was_deleted(open_page, server):
    room = Room(server)
    room.do("/assignments", **EASY)
    ada = join(open_page, room, expected_errors=["404"])
    press(ada, "Continue")
    ada.wait_for_selector("#round-bar")
    room.do("/assignments/1/delete")
    expect(ada.locator("main")).to_contain_text("Your teacher has deleted this assignment")


def test_the_form_warns_of_luck(open_page, server):
    room = Room(server)
    host = open_page(f"{room.host}/assignments/new")
    for option, warned in (
        ("gopher-deal-classic", True),
        ("game-escape", False),
        ("escape-deal-fair", True),
        ("escape-deal-logic", False),
    ):
        host.locator(f"[for={option}]").click()
        expect(host.locator("#luck")).to_be_visible(visible=warned)
