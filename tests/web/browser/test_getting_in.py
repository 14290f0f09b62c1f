"""A card and a posted link, followed on a phone."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.learning import FIRST
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen
from tests.web.browser.rooms import Room, press


def test_a_card_works_without_scripts_and_no_request_passes_its_link_on(open_page, server):
    room = Room(server)
    room.do("/students", roster="W" * 30, locked=1)
    (card,) = room.bot.post("/print/seats", host=room.host.rpartition("/")[2]).json["students"]
    page, referers = open_page(scripts=False, phone=True), []
    page.on("request", lambda request: referers.append(request.headers.get("referer", "")))
    page.goto(urlsplit(card["card_url"]).path)
    assert_fits_the_screen(page)
    press(page, "Take my seat")
    expect(page.locator("#nickname")).to_have_text("W" * 30)
    assert any(referers) and not any("/card/" in one for one in referers)


def test_a_student_who_is_let_in_lands_on_the_posted_assignment(open_page, server):
    room = Room(server)
    room.do("/settings", locked=1)
    link = room.do("/assignments", lesson=FIRST, title="Homework")["student_url"]
    page = open_page(urlsplit(link).path, phone=True)
    assert_fits_the_screen(page)
    assert_accessible(page)
    page.get_by_label("Nickname").fill("Ada")
    press(page, "Join")
    (arrival,) = room.bot.get(f"{room.host}/waiting").json["waiting"]
    room.do(f"/waiting/{arrival['id']}/admit")
    expect(page.locator("h1")).to_have_text("Homework")
