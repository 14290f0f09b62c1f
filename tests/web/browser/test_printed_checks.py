"""The report on a class's checks, printed by Chromium and on a phone."""

from types import SimpleNamespace

from tests.classroom.checks.sitting import first_right, sit
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen
from tests.web.browser.rooms import Room
from tests.web.browser.test_printed_unit import page_counts
from webapp.players.names import MAX_CLASS_NAME
from webapp.sentences.catalog import TAGS

_FILL_THE_CLASS = """count => {
  const body = document.querySelector("#by-student tbody");
  while (body.rows.length < count) body.append(body.rows[0].cloneNode(true));
}"""


def test_a_class_of_35_is_one_page_in_each_language(open_page, server):
    room = Room(server, ("Year 7 logic " * 5)[:MAX_CLASS_NAME])
    for kind in ("before", "after"):
        room.do("/assignments", check=kind)
    room.admit("Absent María Fernández Montoya")
    for number in range(6):
        client = room.admit(f"Student {number}")
        student = SimpleNamespace(post=client.post, class_page=f"/classes/{room.code}")
        sit(student, 1, first_right(number))
        sit(student, 2, first_right(11 - number))
    page = open_page(phone=True)
    for language in TAGS:
        room.do("/settings", language=language)
        page.goto(f"{room.host}/checks")
        assert_fits_the_screen(page)
        page.click("form[action$='/print/checks'] button.primary")
        page.wait_for_url("**/print/checks")
        assert_accessible(page)
        page.evaluate(_FILL_THE_CLASS, 35)
        assert page_counts(page) == [1, 1]
