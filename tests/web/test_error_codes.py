"""Every JSON error names its cause, with a code and a status that the manual lists."""

import re
from pathlib import Path

import pytest

from tests.classroom.school import LESSON, LOSING, Teacher
from tests.support.boards import CORNER, STRIP
from tests.support.player import JSON, Player
from tests.support.sql import run_sql

ROOT = Path(__file__).parents[2]


def documented():
    """The statuses of each code."""
    table = (ROOT / "docs/interface.md").read_text("utf-8").partition("## Errors")[2]
    return {
        code: set(map(int, statuses.split(", ")))
        for statuses, codes in re.findall(r"^\| ([\d, ]+) \| (.+?) \|", table, re.MULTILINE)
        for code in re.findall(r"`(\w+)`", codes)
    }


def check(response, code):
    assert response.json.keys() == {"error", "code"}
    assert response.json["code"] == code and response.json["error"]
    assert response.status_code in documented()[code]


def test_the_manual_lists_exactly_the_codes_in_the_source():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("webapp/**/*.py"))
    used = set(re.findall(r'(?:\bcode ?= ?|(?<!Step)\(msg\(".*"\), )"([a-z_]+)"', source))
    assert used == documented().keys()


def test_codes_for_games(app, player, friend):
    going, won = player.start(layout=STRIP), player.play(player.start(layout=CORNER), "0 0")
    game, ended = f"/games/{going['id']}", f"/games/{won['id']}"
    check(player.post(f"{game}/moves", move="0 1", turn=7), "stale_turn")
    check(player.post(f"{game}/moves", move="0 1", turn="x"), "bad_field")
    check(player.post(f"{game}/moves", move="jump"), "malformed_move")
    check(player.post(f"{game}/moves", move="unflag 0 1"), "illegal_move")
    check(player.post(f"{ended}/moves", move="0 1"), "game_over")
    check(player.post(f"{ended}/hint"), "game_over")
    check(player.get(f"{game}/review"), "game_not_over")
    check(friend.get(game), "no_such_game")
    check(player.post("/games", game="chess"), "bad_board")
    check(player.post("/games", code="damaged"), "bad_link")
    check(player.get("/b/damaged"), "bad_link")
    check(player.post("/analyse", map="8+", gophers=1), "impossible_map")
    run_sql(app, "UPDATE games SET saved = :saved", saved=b"torn")
    check(player.get(game), "bad_save")


def test_codes_for_requests(make_app):
    player = Player(make_app(games_per_minute=2, max_games=1, host_password="right"))
    check(player.get("/nowhere"), "no_such_page")
    check(player.post("/healthz"), "wrong_method")
    check(player.post("/games", game="x" * 300_000), "too_large")
    check(player.client.post("/games", json={}, headers=JSON), "bad_request")
    check(player.client.post("/games", headers=JSON | {"Origin": "null"}), "cross_site")
    check(player.post("/classes", name="7B", password="wrong"), "wrong_password")
    player.start()
    check(player.post("/games", game="gopher"), "too_many_games")
    check(player.post("/games", game="gopher"), "too_fast")


def test_codes_for_seats(make_app):
    app = make_app(max_seats=2)
    teacher, stranger = Teacher(app), Player(app)
    ada = teacher.admit("Ada")
    check(stranger.post("/join", code="222222", name="Bo"), "no_such_class")
    check(stranger.post("/join", seat_code="2222222222"), "no_such_seat")
    check(stranger.get(ada.class_page), "not_seated")
    check(stranger.post("/join", code=teacher.code, name=""), "bad_name")
    check(stranger.post("/join", code=teacher.code, name="ada"), "name_in_use")
    check(ada.post("/join", code=teacher.code, name="Bo"), "already_seated")
    check(teacher.post(f"{teacher.host}/students", roster="Name"), "bad_roster")
    check(teacher.post(f"{teacher.host}/students", roster="Bo\nCy"), "class_full")
    check(teacher.post(f"{teacher.host}/students/nobody/remove"), "no_such_student")
    teacher.do("/settings", locked=1)
    check(stranger.post("/join", code=teacher.code, name="Bo"), "class_locked")


@pytest.mark.both_databases
def test_codes_for_rounds(app):
    teacher = Teacher(app)
    ada, host = teacher.admit("Ada"), teacher.host
    check(ada.post(f"{ada.class_page}/play"), "no_round")
    check(teacher.get(f"{host}/rounds/1"), "no_such_round")
    teacher.open(layout=LESSON, lobby=1)
    check(ada.post(f"{ada.class_page}/play"), "round_not_started")
    check(teacher.post(f"{host}/rounds/start", round=2), "stale_round")
    teacher.do("/rounds/start")
    view = ada.begin()
    check(ada.post(f"/games/{view['id']}/hint"), "hints_off")
    check(ada.post(f"/games/{view['id']}/delete"), "class_game")
    check(teacher.get(f"{host}/rounds/1"), "round_not_ended")
    teacher.do("/rounds/pause")
    check(ada.move(view, LOSING), "round_paused")
    teacher.do("/rounds/resume")
    ada.play(view, LOSING)
    check(ada.post(f"{ada.class_page}/play", retry=1), "no_more_attempts")
    teacher.do("/rounds/end")
    check(ada.move(view, "2 2"), "round_ended")
