"""Nobody can scroll a wall, so all of the projector is on the screen."""

import pytest
from playwright.sync_api import expect

from tests.classroom.school import LESSON, LOSING, WINNING
from tests.web.browser.rooms import Room
from webapp.players.names import MAX_CLASS_NAME, MAX_NICKNAME
from webapp.sentences.catalog import TAGS

SCREENS = ((1280, 720), (1024, 768), (1920, 1080), (1280, 560))
_OFF_THE_WALL = """() => [...document.querySelectorAll("main *:not(bdi, svg *)")].filter(part => {
  const { left, right, bottom } = part.getBoundingClientRect();
  return left < 0 || right > innerWidth || bottom > innerHeight;
}).map(part => part.outerHTML.slice(0, 80)).slice(0, 5)"""
_CUT_SHORT = """names => names.filter(name => name.scrollWidth > name.clientWidth)
  .map(name => name.textContent)"""


def assert_on_the_wall(page, count, *, whole):
    page.reload()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert not page.evaluate(_OFF_THE_WALL), (width, height)
        assert page.evaluate("document.documentElement.scrollHeight") <= height
        assert not whole or not page.locator(".names li").evaluate_all(_CUT_SHORT)
    expect(page.locator(".names bdi")).to_have_count(count)


@pytest.mark.parametrize("language", TAGS)
def test_thirty_of_the_longest_names_fit_at_every_stage(open_page, server, language):
    room = Room(server, "W" * MAX_CLASS_NAME)
    students = [room.admit(str(number).rjust(MAX_NICKNAME, "W")) for number in range(30)]
    room.do("/settings", generated_names=1, language=language)
    # On 127.0.0.1, where a warning takes room too.
    page = open_page(room.screen, base_url=server.url)
    assert_on_the_wall(page, 30, whole=False)
    for _ in range(2):
        room.do("/rounds", game="gopher", layout=LESSON, lobby=1, minutes=90, rank="reasoning")
        assert_on_the_wall(page, 30, whole=False)
        room.do("/rounds/start")
        room.play(students[0], *WINNING)
        for student in students[1:9]:
            room.play(student, LOSING)
        assert_on_the_wall(page, 30, whole=False)
    expect(page.locator(".leaderboard")).to_have_count(2)
    expect(page.locator("#class-code")).to_be_in_viewport(ratio=1)


def test_ordinary_names_are_whole_and_a_crowd_is_counted(open_page, server):
    room = Room(server)
    page = open_page(room.screen, scripts=False)
    names = [f"Pupil {number}" for number in range(28)]
    stages = (names, ["Plucky Hedgehog"], ["Maximiliana Featherstonehaugh"])
    for count, joining in enumerate(stages, start=28):
        for name in joining:
            room.admit(name)
        assert_on_the_wall(page, count, whole=True)
    for number in range(30):
        room.admit(f"Student {number}")
    assert_on_the_wall(page, 47, whole=False)
    expect(page.locator(".names li").last).to_have_text("and 13 more")


def test_a_debriefs_position_gives_way_to_the_next_round(open_page, server):
    room = Room(server)
    room.do("/rounds", game="gopher", layout=LESSON)
    room.play(room.admit("Ada"), LOSING)
    room.do("/rounds/end")
    page = open_page(f"{room.screen}/rounds/1/questions/1")
    page.get_by_role("link", name="Show the explanation").click()
    page.wait_for_selector("#answer")
    room.do("/rounds", game="escape", lobby=1)
    expect(page.locator(".round h2")).to_contain_text("Round 2")


def test_the_wall_links_to_the_privacy_page_but_paper_does_not(open_page, server):
    page = open_page(Room(server).screen)
    link = page.locator("footer a:visible")
    expect(link).to_have_text(["Privacy"])
    expect(link).to_be_in_viewport(ratio=1)
    page.emulate_media(media="print")
    expect(link).to_have_count(0)
    page.emulate_media(media="screen")
    link.click()
    expect(page.locator("h1")).to_have_text("Privacy")
