"""Playing a stop, what earns each star, and whose the stars are."""

import threading
import time

import pytest

from tests.classroom.assignments.set_work import seat_id
from tests.classroom.school import Teacher
from tests.course.trail.walker import FIRST, LAST, SECOND, begin, earn, finish, stars
from tests.person.people import get_pass, sign_in
from tests.support.server import wait_until
from tests.support.sql import count_rows, run_sql
from webapp.challenges.retention import SPARE_MARKS
from webapp.coach.review import review
from webapp.course.trail import service
from webapp.course.trail.stops import STOPS
from webapp.engine import escape
from webapp.engine.board import Drawn
from webapp.games import marks

small = pytest.mark.usefixtures("small_boards")


@pytest.fixture
def teacher(app):
    return Teacher(app)


def join(player, teacher, name, **fields):
    answer = player.post("/join", code=teacher.code, name=name, **fields)
    assert answer.status_code == 201, answer.text
    return answer.json


def leave(player, teacher):
    assert player.post(f"/classes/{teacher.code}/leave").json["left"]


def test_a_newcomer_sees_every_stop_and_nothing_is_stored(app, player):
    assert player.get("/trail").json == {
        "stops": [
            {"id": stop.id, "game": stop.game, "lesson": stop.lesson, "stars": 0}
            for stop in STOPS.values()
        ],
        "next": FIRST,
    }
    assert player.post("/trail/nowhere/play").json["code"] == "no_such_page"
    assert player.client.get(f"/trail/{FIRST}/play").location == "/learn"
    assert count_rows(app, "sessions") == 0


@pytest.mark.parametrize("stop", [FIRST, LAST])
def test_a_stop_resumes_its_game_and_then_deals_a_fresh_board(player, friend, stop):
    view = begin(player, stop)
    assert begin(player, stop)["id"] == view["id"]
    won = finish(player, view)
    assert stars(player) == {stop: 3} and stars(friend) == {}
    assert friend.get(won["link"]).json["rows"] == view["rows"]
    assert finish(player, begin(player, stop))["link"] != won["link"]


@small
@pytest.mark.both_databases
def test_each_star_takes_more_and_the_best_stay(player):
    for count, best in ((0, None), (1, 1), (2, 2), (0, 2), (3, 3), (1, 3)):
        view = earn(player, count)
        assert stars(player).get(FIRST) == best
        page = player.visit(f"/games/{view['id']}")
        assert page.select_one("#stars .stars")["aria-label"] == f"{count} of 3 stars"
        assert len(page.select("main .primary")) == 1
    assert "For two stars, win with no hints" in player.text
    assert "You keep your best here: 3 stars" in player.text


@small
def test_odds_are_help_and_a_slow_win_costs_nothing(player, pass_time):
    view = begin(player)
    assert player.post(f"/games/{view['id']}/odds").status_code == 200
    finish(player, view)
    slow = player.play(begin(player, SECOND), "2 2")
    pass_time(86_400_000)
    finish(player, slow)
    assert stars(player) == {FIRST: 1, SECOND: 3}


@small
def test_the_result_shows_the_move_that_cost_the_third_star(player):
    view = finish(player, player.play(begin(player), "flag 2 0", "dig 3 2"))
    page = player.visit(f"/games/{view['id']}")
    assert "For three stars" in player.text and "Move 2 was a gamble" in player.text
    assert page.select("#costly-move .mark-target") and page.select("#costly-move .mark-better")
    assert "needless gamble" in player.follow("#costly-move a").select_one("#verdict").text.lower()


def test_a_stops_game_goes_by_the_stops_name_everywhere(player):
    view, name = begin(player), str(STOPS[FIRST].title)
    url = f"/games/{view['id']}"
    shown = [player.visit("/").select_one("#unfinished").text]
    finish(player, view, "lose")
    # A star at a later stop reaches the idea of that mistake, whichever it is.
    earn(player, 1, "root-ladder")
    puzzle = player.post("/practice/puzzles").json
    for path in (url, f"{url}/review", f"{url}/delete", "/history", f"/puzzles/{puzzle['id']}"):
        shown.append(player.visit(path).select_one("main").text)
    assert all(name in text and "Drawn" not in text for text in shown)
    assert name in [game["label"] for game in player.get("/history").json["games"]]


@small
def test_a_result_waits_for_its_mark_only_if_a_star_depends_on_it(player, monkeypatch):
    waits = []
    monkeypatch.setattr(marks, "wait", lambda *asked, **_: waits.append(asked))
    for count, expected in ((0, 0), (1, 0), (3, 1)):
        player.visit(f"/games/{earn(player, count)['id']}")
        assert len(waits) == expected


def test_a_bomb_costs_the_third_star(player, monkeypatch):
    board = Drawn(escape.NAME, escape.read_layout("TX#..\n.....\n.....\n....."))
    monkeypatch.setattr(service, "deal_stop", lambda _stop, _seed: board)
    view = player.play(begin(player, LAST), "bomb", "right")
    assert view["status"] == "won" and stars(player) == {LAST: 2}
    assert "Move 1 was a bomb" in player.visit(f"/games/{view['id']}").text


@pytest.mark.both_databases
@pytest.mark.parametrize("seated", [False, True])
def test_a_board_that_was_scouted_by_its_link_gives_one_star(teacher, player, seated):
    if seated:
        join(player, teacher, "Ada")
    view = begin(player)
    scout = finish(player, player.post("/games", code=view["link"]).json, "lose")
    assert player.post(f"/games/{scout['id']}/delete").status_code == 200
    finish(player, view)
    assert stars(player) == {FIRST: 1}
    assert "not seen in another game" in player.visit(f"/games/{view['id']}").text


def test_neither_a_restart_nor_a_replay_takes_a_stops_place(player):
    view = begin(player)
    url = f"/games/{view['id']}"
    player.start(replaces=view["id"])
    assert begin(player)["id"] == view["id"]
    assert player.post(f"{url}/practice", turn=0).status_code == 409
    finish(player, view, "lose")
    for known in (player.post("/games", code=view["link"]), player.post(f"{url}/practice", turn=0)):
        assert finish(player, known.json)["status"] == "won"
    assert stars(player) == {}


@small
@pytest.mark.both_databases
@pytest.mark.parametrize("count", [2, 3])
def test_stars_outlive_a_game_that_is_deleted_before_its_mark(app, player, monkeypatch, count):
    free = threading.Event()
    monkeypatch.setattr(marks, "review", lambda play: free.wait(30) and review(play))
    monkeypatch.setattr(marks, "PATIENCE_SECONDS", 0.01)
    view = earn(player, count)
    assert "still checking" in player.visit(f"/games/{view['id']}").text
    assert player.post(f"/games/{view['id']}/delete").status_code == 200
    assert stars(player) == {FIRST: 2}
    spare = str(SPARE_MARKS.find)
    assert run_sql(app, spare) == []
    free.set()
    wait_until(lambda: not count_rows(app, "trail_claims"))
    assert stars(player) == {FIRST: count} and run_sql(app, spare) == [(view["id"],)]


@small
@pytest.mark.both_databases
def test_the_next_student_at_a_computer_gets_neither_the_game_nor_its_stars(teacher, player):
    ada = join(player, teacher, "Ada")
    earn(player, 3)
    left_open = player.play(begin(player, SECOND), "2 2")
    player.visit("/learn")
    leave(player, teacher), join(player, teacher, "Bo")
    assert player.post(f"/games/{left_open['id']}/moves", move="2 1").status_code == 404
    player.submit(f"[formaction='/trail/{SECOND}/play']")
    assert player.response.status_code == 404
    assert stars(player) == {} and begin(player, SECOND)["turn"] == 0
    leave(player, teacher)
    assert stars(player) == {}
    player.post("/join", code=teacher.code, seat_code=ada["seat_code"])
    assert stars(player) == {FIRST: 3} and begin(player, SECOND)["id"] == left_open["id"]


@small
def test_a_game_begun_before_a_seat_was_taken_earns_nothing_for_that_seat(teacher, player):
    view = begin(player)
    join(player, teacher, "Ada")
    assert begin(player)["id"] != view["id"]
    finish(player, view)
    assert stars(player) == {}
    leave(player, teacher)
    assert stars(player) == {FIRST: 3}


@small
@pytest.mark.both_databases
def test_stars_are_brought_only_on_request_and_the_teacher_sees_which(teacher, player):
    earn(player, 3)
    join(player, teacher, "Bo")
    assert stars(player) == {}
    leave(player, teacher)
    assert stars(player) == {FIRST: 3}
    assert "Bring the 3 stars won in this browser" in player.visit("/join").text
    join(player, teacher, "Ada", bring=1)
    deleted = earn(player, 2, SECOND)
    assert player.post(f"/games/{deleted['id']}/delete").status_code == 200
    ada, bo = (f"/markbook/{seat_id(teacher, name)}" for name in ("Ada", "Bo"))
    assert teacher.see(ada)["stars"] == stars(player) == {FIRST: 3, SECOND: 2}
    assert teacher.see(bo)["stars"] == {}
    rows = teacher.visit(teacher.host + ada).select("#stars li")
    assert [
        (bool(row.select(".badge")), row.select_one(".stars")["aria-label"]) for row in rows
    ] == [
        (True, "3 of 3 stars"),
        (False, "2 of 3 stars"),
    ]


@small
def test_a_star_that_is_still_being_marked_is_brought_too(teacher, player, monkeypatch):
    monkeypatch.setattr(marks, "review", lambda play: time.sleep(0.3) or review(play))
    monkeypatch.setattr(marks, "PATIENCE_SECONDS", 30)
    earn(player, 3)
    join(player, teacher, "Ada", bring=1)
    assert stars(player) == {FIRST: 3}


@small
@pytest.mark.both_databases
def test_a_pass_keeps_a_seats_stars_after_its_class_is_gone(teacher, player, friend):
    join(player, teacher, "Ada")
    earn(player, 1)
    sign_in(friend, get_pass(player))
    earn(player, 3, SECOND)
    assert stars(player) == stars(friend) == {FIRST: 1, SECOND: 3}
    teacher.do("/delete", name="7B")
    assert player.get("/me").json["seats"] == 0
    assert stars(player) == {FIRST: 1, SECOND: 3}


@small
@pytest.mark.both_databases
def test_a_merge_keeps_the_higher_stars(player, friend):
    earn(player, 3), earn(player, 1, SECOND)
    earn(friend, 1), earn(friend, 2, SECOND), earn(friend, 1, LAST)
    sign_in(friend, get_pass(player), merge=1)
    assert stars(player) == stars(friend) == {FIRST: 3, SECOND: 2, LAST: 1}


@small
@pytest.mark.parametrize("seated", [False, True])
def test_the_limit_on_games_holds(make_app, seated):
    teacher = Teacher(make_app(max_games=1))
    player = teacher.admit("Ada") if seated else teacher
    view = begin(player)
    assert player.post(f"/trail/{SECOND}/play").json["code"] == "too_many_games"
    assert begin(player)["id"] == view["id"]
