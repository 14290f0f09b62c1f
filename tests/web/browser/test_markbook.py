"""The markbook and Export in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

from tests.classroom.school import LESSON, LOSING
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen
from tests.web.browser.rooms import Room


def test_names_and_headings_stay_in_view_on_a_tablet(open_page, server):
    room = Room(server)
    room.do("/students", roster="\n".join(f"Pupil {number}" for number in range(1, 31)))
    for _ in range(9):
        room.do("/assignments", game="gopher", layout=LESSON, title="Unquestionably hard")
    size = {"width": 768, "height": 1024}
    page = open_page(f"{room.host}/markbook", viewport=size, has_touch=True)
    assert_fits_the_screen(page)
    frame, rows = page.locator("#scores .markbook-frame"), page.locator("#markbook tbody tr")
    frame.scroll_into_view_if_needed()
    frame.evaluate("frame => frame.scrollTo(9999, 9999)")
    expect(rows.nth(1)).not_to_be_in_viewport()
    assert frame.evaluate("frame => frame.scrollLeft") > 0
    for kept in (rows.last.locator("th"), page.locator("#markbook thead th").last):
        expect(kept).to_be_in_viewport(ratio=0.95)
    assert rows.last.locator("td a").last.bounding_box()["height"] >= 44
    page.get_by_role("link", name="Earlier").tap()
    expect(page.locator("#markbook thead .ordinal")).to_have_text(["1"])


def test_a_round_that_ends_appears_by_itself(open_page, server):
    room = Room(server)
    ada = room.admit("Ada")
    page = open_page(f"{room.host}/markbook")
    room.do("/rounds", game="gopher", layout=LESSON)
    room.play(ada, LOSING)
    room.do("/rounds/end")
    expect(page.locator("#rounds .leaderboard")).to_contain_text("Ada")
    expect(page.locator("#rounds")).to_contain_text("Debrief")


def test_export_downloads_a_file_and_remembers_the_separator(open_page, server):
    room = Room(server)
    room.admit("Ada")
    room.do("/assignments", game="gopher", layout=LESSON, title="Quiz")
    page = open_page(f"{room.host}/export", phone=True)
    assert_fits_the_screen(page)
    assert_accessible(page)
    page.get_by_label("Semicolons").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    text = Path(download.value.path()).read_text("utf-8-sig")
    assert text.startswith('Student;ID;Section;"1. Quiz"\n"Points Possible"')
    page.goto(f"{room.host}/export")
    expect(page.get_by_label("Semicolons")).to_be_checked()
