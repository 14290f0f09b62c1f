"""Other languages in a browser: the picker, dates, and longer words on a phone."""

import pytest
from playwright.sync_api import expect

from tests.classroom.school import LESSON, LOSING
from tests.support.languages import in_spanish
from tests.web.browser.games import start_game
from tests.web.browser.pages import assert_accessible, assert_fits_the_screen
from tests.web.browser.rooms import Room, press
from webapp.sentences.catalog import TAGS

_HIDDEN_OF_THE_MENU = "nav => nav.scrollWidth - nav.clientWidth"
_WORDS_SPLIT_OVER_LINES = r"""() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range(), split = [];
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement.closest("[translate=no], .visually-hidden")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\p{L}+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) split.push(word);
    }
  }
  return split;
}"""


def test_the_picker_works_without_scripts(open_page):
    page = open_page("/learn", scripts=False, phone=True)
    press(page, "Español")
    expect(page.locator("header [aria-current]")).to_have_text(in_spanish("Learn"))
    press(page, "English")
    expect(page.locator("header [aria-current]")).to_have_text("Learn")


def test_a_date_in_the_readers_zone_follows_the_page_not_the_browser(open_page):
    page = open_page(locale="ja-JP")
    start_game(page, "gopher")
    page.goto("/")
    time = page.locator("#unfinished time")
    expect(time).to_contain_text("M")  # AM or PM
    press(page, "Español")
    in_spanish_style = """time => new Date(time.dateTime)
      .toLocaleString("es", { dateStyle: "medium", timeStyle: "short" })"""
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(time).to_have_text(time.evaluate(in_spanish_style))


def test_a_showing_projector_changes_its_language(open_page, server):
    room = Room(server)
    page = open_page(room.screen)
    room.do("/settings", language="es")
    expect(page.locator("html")).to_have_attribute("lang", "es")


@pytest.mark.parametrize("language", TAGS[1:])
def test_longer_words_fit_a_phone(open_page, server, language):
    room = Room(server)
    room.do("/rounds", game="gopher", layout=LESSON)
    room.play(room.admit("Ada"), LOSING)
    room.do("/rounds/end")
    room.do("/assignments/unit")
    page = open_page(phone=True, locale=language)
    assert_accessible(page)
    assert page.locator("header nav").evaluate(_HIDDEN_OF_THE_MENU) == 0
    start_game(page, "escape")
    of_host = ("", "/rounds", "/rounds/1", "/assignments", "/markbook", "/students", "/settings")
    of_anyone = ("/", "/learn", "/rules/escape", "/history", "/join", "/classes", "/challenges")
    for path in (page.url, *of_anyone, *(room.host + path for path in of_host)):
        assert page.goto(path).headers["content-language"] == language
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert_fits_the_screen(page)
        assert page.evaluate(_WORDS_SPLIT_OVER_LINES) == [], path
