"""The host's pages on a phone and on paper."""

import pytest
from playwright.sync_api import expect

from tests.classroom.school import LESSON, LOSING, WINNING
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen
from tests.web.browser.rooms import Room, press
from webapp.players.names import MAX_CLASS_NAME, MAX_NICKNAME

PIXELS_PER_MM = 96 / 25.4
# Inside the margins: A4 is the narrower paper, and Letter the shorter.
PAPER = {"width": round(180 * PIXELS_PER_MM), "height": round(249 * PIXELS_PER_MM)}
_SIZES = """parts => parts.map(part => part.getBoundingClientRect())
  .map(({ width, height }) => [width, height])"""
_OUT_OF_ITS_CARD = """() =>
  [...document.querySelectorAll(".card :not(table *, svg *, .board-fit *)")]
  .filter(part => !part.parentElement.closest(".table-scroll, .visually-hidden"))
  .filter(part => part.getBoundingClientRect().right
    > part.closest(".card").getBoundingClientRect().right)
  .map(part => part.cloneNode().outerHTML).slice(0, 5)"""


def assert_fit(page, *paths):
    for path in paths or [None]:
        if path:
            assert page.goto(path).ok, path
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert_fits_the_screen(page)
        assert not page.evaluate(_OUT_OF_ITS_CARD), page.url


def test_no_host_page_overflows_a_phone_with_the_longest_names(open_page, server):
    room, names = Room(server, "W" * MAX_CLASS_NAME), [one * MAX_NICKNAME for one in "WM李"]
    host, students = room.host, [room.admit(name) for name in names]
    room.do("/students", roster="Ж" * MAX_NICKNAME)
    page = open_page(f"{host}/settings", phone=True, base_url=server.url, expected_errors=["422"])
    press(page, "Remember it here")
    assert_fit(page, "/classes", "/", host, room.screen, f"{host}/settings", f"{host}/rounds")
    assert_fit(page, f"{host}/editor?game=escape", f"{host}/editor")
    page.fill("#layout", "\n".join(["S" + "." * 98 + "*", "." * 100]))
    press(page, "Check this text")
    assert_fit(page)
    press(page, "Print as a worksheet")
    assert_fit(page)
    press(page, "Answer key")
    assert_fit(page)

    for _ in range(2):
        room.do("/rounds", game="gopher", layout=LESSON, minutes=90, rank="reasoning")
        room.play(students[0], *WINNING)
        room.play(students[1], *WINNING)
        room.play(students[2], LOSING)
    seat = room.bot.get(host).json["students"][1]["id"]
    board = f"{host}/rounds/1/students/{seat}"
    assert_fit(page, host, room.screen, board, f"{board}/review")
    room.do("/rounds/end")
    room.do("/settings", locked=1)
    question = f"{room.screen}/rounds/1/questions/1?answer=1"
    assert_fit(page, host, question, f"{host}/results", f"{host}/rounds/1", f"{host}/students")
    press(page, "Print the seat codes")
    assert_fit(page)
    page.goto(f"{host}/students")
    page.fill("#roster", f"Name,{'W' * 60}\n{names[0]},x\n{'W' * 90},x")
    page.locator("form:has(#roster) button.primary").click()
    expect(page.locator(".roster-lines").first).to_be_visible()
    assert_fit(page)


@pytest.mark.parametrize(("width", "height"), [(16, 30), (30, 17), (100, 5)])
def test_a_worksheet_has_cells_for_a_pencil_and_parts_that_fit_the_paper(
    open_page, server, width, height
):
    page = open_page(f"{Room(server).host}/rounds", viewport=PAPER)
    page.get_by_text("Seed, link or custom board").click()
    for field, value in (("width", width), ("height", height), ("gophers", 20)):
        page.fill(f"#gopher-{field}", str(value))
    press(page, "Print as a worksheet")
    expect(page.locator("#puzzle")).to_be_visible()
    page.emulate_media(media="print")
    cells = page.locator("#worksheet tbody td").evaluate_all(_SIZES)
    assert len(cells) >= width * height
    assert min(map(min, cells)) >= 5.5 * PIXELS_PER_MM
    parts = page.locator(".ink-board").evaluate_all(_SIZES)
    page.locator("form:has([name=answers])").evaluate("form => form.submit()")
    expect(page.locator("#key")).to_be_visible()
    page.wait_for_load_state()
    for across, down in parts + page.locator(".ink-board").evaluate_all(_SIZES):
        assert across <= PAPER["width"] and down <= PAPER["height"]


def test_the_steps_tick_as_the_class_begins_and_give_way_to_today(open_page, server):
    room = Room(server)
    page = open_page(room.host, phone=True)
    main = page.locator("main .primary")
    expect(main).to_have_text("Add students")
    expect(page.locator(".step-number").first).to_be_visible()
    assert_accessible(page)
    for name in "ABCDEF":
        room.admit(name)
    expect(main).to_have_text("Set work")
    room.do("/assignments", lesson="full-number")
    expect(main).to_have_text("See marks")
    room.do("/assignments/1/close")
    expect(main).to_have_text("Set work")
    page.get_by_text("1 more student").click()
    room.do("/assignments", lesson="chaining")
    expect(main).to_have_text("Open their work")
    expect(page.locator("#more-help li")).to_be_visible()
    assert_accessible(page)
    assert_fit(page)
