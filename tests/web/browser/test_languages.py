"""Other languages in a browser: the picker and dates."""

import pytest
from playwright.sync_api import expect

from tests.classroom.school import LESSON, WINNING
from tests.support.languages import in_spanish
from tests.web.browser.games import cell, expect_turn, link_to, start_game
from tests.web.browser.pages import (
    assert_accessible,
    choose,
    site_url,
    unfold,
)
from tests.web.browser.rooms import Room, press
from webapp.sentences.catalog import TAGS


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
def test_a_translated_page_is_accessible(open_page, language):
    assert_accessible(open_page("/", phone=True, locale=language))


def switch(page, name="Español"):
    with page.expect_navigation():
        page.get_by_role("button", name=name).press("Enter")
    expect(page.locator("footer [aria-current=true]")).to_have_text(name)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_map_is_kept_before_and_after_it_is_analysed(open_page, scripts):
    page = open_page("/analyse", scripts=scripts)
    page.fill("#map", "++\n11")
    switch(page)
    expect(page.locator("#map")).to_have_value("++\n11")
    expect(page.locator("[role=alert]")).to_have_count(0)
    page.fill("#gophers", "1")
    page.press("#gophers", "Enter")
    expect(page.locator("#result")).to_contain_text("50")
    switch(page, "English")
    expect(page.locator("#result")).to_contain_text("The lowest risk is 50%")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_editor_keeps_its_drawing(open_page, server, scripts):
    page = open_page(f"{Room(server).host}/editor?game=escape", scripts=scripts)
    page.fill("#layout", "T.#\n..X")
    switch(page)
    expect(page.locator("#layout")).to_have_value("T.#\n..X")
    expect(page.locator("#canvas button")).to_have_text(list("T.#..X"))


def test_an_address_that_a_script_changed_is_kept(open_page, server):
    page = open_page(link_to(server, "gopher", layout=LESSON))
    for turn, move in enumerate(WINNING, 1):
        cell(page, *move.split()).press("Enter")
        expect_turn(page, turn)
    game = page.url
    switch(page)
    assert page.url == game and "/games/" in game
    page.goto(f"{game}/review?move=1")
    page.keyboard.press("ArrowRight")
    switch(page, "English")
    expect(page.locator("#slider")).to_have_value("2")
    expect(page).to_have_url(f"{game}/review?move=2")


def test_a_hint_stays_up(open_page):
    page = open_page()
    start_game(page, game="gopher", layout=LESSON)
    page.click("#hint-button")
    expect(page.locator("#hint-card")).to_be_visible()
    switch(page)
    expect(page.locator("#hint-card")).to_be_visible()


def test_what_is_half_typed_is_kept_once(open_page):
    page = open_page("/")
    choose(page, "Escape")
    unfold(page, "#seed")
    page.fill("#seed", "año <b>")
    switch(page)
    expect(page.locator("#game-escape")).to_be_checked()
    expect(page.locator("#seed")).to_have_value("año <b>")
    expect(page.locator("#seed")).to_be_visible()
    assert "año" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_password_is_neither_stored_nor_shown(open_page, make_server):
    guarded = make_server(host_password="open sesame").start()
    page = open_page("/classes", base_url=site_url(guarded))
    page.fill("[name=name]", "7B")
    page.fill("[name=password]", "open sesame")
    page.add_init_script("window.found = JSON.stringify(sessionStorage)")
    switch(page)
    expect(page.locator("[name=name]")).to_have_value("7B")
    assert "7B" in page.evaluate("found")
    assert "sesame" not in page.evaluate("found") + page.content()
