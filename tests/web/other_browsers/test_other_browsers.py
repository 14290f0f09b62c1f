"""Both games and a class's round in Firefox and WebKit, with real clicks and keys."""

import pytest

from tests.classroom.school import LESSON, WINNING
from tests.support.boards import STRIP
from tests.support.server import Client
from tests.web.other_browsers.firefox import firefox
from tests.web.other_browsers.webdriver import DOWN, ENTER, LEFT, RIGHT, RIGHT_BUTTON
from tests.web.other_browsers.webkit import webkit

_WATCH = """(window.faults = [],
  addEventListener("error", event => faults.push(event.message)),
  addEventListener("unhandledrejection", event => faults.push(`${event.reason}`)))"""


@pytest.fixture(params=[firefox, webkit])
def visitor(request, shared_server, tmp_path):
    home = tmp_path / "browser"
    home.mkdir()
    with request.param(home, shared_server) as browser:
        yield browser


def test_both_games_and_a_round(visitor, shared_server):
    play_escape(visitor)
    play_a_round(visitor, Client(shared_server.url))
    play_gopher_hunt(visitor)


def play_gopher_hunt(visitor):
    paste_layout(visitor, "gopher", STRIP)
    visitor.click("#c-2-1")
    expect_turn(visitor, 1)
    visitor.click("button", "Hint")
    visitor.find("#board [class*=mark-]")
    visitor.click("#typing summary")
    visitor.fill("#move", "flag 0 2\n")
    expect_turn(visitor, 2)
    # The last click of all, since WebKit's driver never lets the right button go.
    visitor.click("#c-0-0", button=RIGHT_BUTTON)
    visitor.find("#c-0-0[aria-label*=flag]")
    visitor.press(DOWN, RIGHT, "c")
    expect_turn(visitor, 4)
    visitor.press(RIGHT, RIGHT, RIGHT, ENTER)
    expect_a_win(visitor)


def play_escape(visitor):
    # No unsafe zone, since WebKit's driver types "#" as "3".
    paste_layout(visitor, "escape", "T.X\n...\n...")
    visitor.click("#pad-check")
    expect_turn(visitor, 1)
    visitor.click(".step-right a")
    expect_turn(visitor, 2)
    visitor.press(DOWN)
    expect_turn(visitor, 3)
    visitor.press("w", LEFT, "d", RIGHT)
    expect_a_win(visitor)


def play_a_round(visitor, teacher):
    hosted = teacher.post("/classes", name="7B").json
    visitor.visit("/join")
    visitor.fill("[name=code]", hosted["code"].lower())
    visitor.fill("[name=name]", "Ada\n")
    visitor.find("#nickname", "Ada")
    # The page finds the round, and opens its board, by itself.
    assert teacher.post(f"{hosted['host_url']}/rounds", game="gopher", layout=LESSON).status == 201
    watch_the_game(visitor)
    for turn, cell in enumerate(WINNING, 1):
        visitor.click(f"#c-{cell.replace(' ', '-')}")
        expect_turn(visitor, turn)
    expect_a_win(visitor)
    (student,) = teacher.get(hosted["host_url"]).json["students"]
    assert (student["name"], student["status"]) == ("Ada", "won")


def paste_layout(visitor, game, layout):
    visitor.visit("/")
    visitor.click(f"[for=game-{game}]")
    visitor.click("#other-boards summary")
    visitor.fill("#layout", layout)
    visitor.click("#start")
    watch_the_game(visitor)


def watch_the_game(visitor):
    expect_turn(visitor, 0)
    visitor.evaluate(_WATCH)


def expect_turn(visitor, turn):
    visitor.find(f"#game[data-turn='{turn}']")


def expect_a_win(visitor):
    visitor.find("#result h2", "You win!")
    # A page that had been loaded again, as it is without scripts, would have no such list.
    assert visitor.evaluate("window.faults") == []
    assert visitor.evaluate("document.documentElement.scrollWidth <= innerWidth")
