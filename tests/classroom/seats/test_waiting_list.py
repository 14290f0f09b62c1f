"""Students who wait to be let in, and the rounds that lock a class."""

import pytest

from tests.classroom.school import LESSON, Poller, Teacher
from tests.support.learning import FIRST
from tests.support.player import Player
from tests.support.sql import count_rows
from webapp.classroom.seats import service as seat_service

pytestmark = pytest.mark.both_databases


def arrive(teacher, name, browser=None, **fields):
    browser = browser or Player(teacher.app)
    answer = browser.post("/join", code=teacher.code, name=name, **fields or {"wait": 1})
    assert answer.status_code == 202, answer.text
    return browser


def waiting(teacher):
    return teacher.see("/waiting")["waiting"]


def seat_of(browser):
    return next((seat["name"] for seat in browser.get("/join").json["seats"]), None)


def test_a_student_who_left_gets_back_with_one_click(teacher, ada, player):
    teacher.open()
    game = ada.begin("2 2")
    ada.post(f"{ada.class_page}/leave")
    pollers = [Poller(teacher, teacher.host + tab) for tab in ("", "/students")]
    projector = Poller(teacher, teacher.screen)
    player.visit(teacher.made["join_url"])
    player.submit("Join", name="ada")
    assert waiting(teacher) == []
    player.submit("It is my seat: ask my teacher to let me in")
    assert "Wait for your teacher" in player.text and seat_of(player) is None
    assert all(poller.sees_a_change() for poller in pollers) and not projector.sees_a_change()
    teacher.visit(teacher.host)
    assert "has a seat, which nobody is using" in teacher.text
    assert player.page.select_one("#arrival-number").text in teacher.text
    teacher.submit("Let ada in")
    assert player.visit(player.url).select_one("#seat-name bdi").text == "Ada"
    assert player.get(f"/games/{game['id']}").json["turn"] == 1


def test_programs_get_the_released_refusals(teacher, ada, player):
    assert player.post("/join", code=teacher.code, name="Ada").json["code"] == "name_in_use"
    teacher.do("/settings", locked=1)
    assert player.post("/join", code=teacher.code, name="Bo").json["code"] == "class_locked"
    assert waiting(teacher) == []


def test_let_all_in_leaves_whoever_is_in_doubt(teacher, ada):
    teacher.do("/students", roster="Bo\nCy", locked=1)
    clear = [arrive(teacher, name) for name in ("bo", "New")]
    doubtful = [arrive(teacher, name) for name in ("Ada", "Cy", "CY", "Twin", "twin")]
    doubtful.append(arrive(teacher, "Bobby", had_seat=1))
    seen = [one["id"] for one in waiting(teacher)]
    teacher.visit(f"{teacher.host}/students")
    assert "in use on another computer" in teacher.text
    unseen = arrive(teacher, "Unseen")
    teacher.submit("Let all in")
    assert len(teacher.do("/waiting/admit", waiting=seen)["waiting"]) == 7
    assert list(map(seat_of, [ada, *clear])) == ["Ada", "Bo", "New"]
    assert set(map(seat_of, [*doubtful, unseen])) == {None}
    teacher.submit("Turn all away")
    assert "You were not let in" in unseen.visit(f"/classes/{teacher.code}/waiting").text


def test_let_all_in_gives_nobody_a_second_seat(teacher, ada):
    teacher.do("/students", roster="José García\nLee, Ann\nBob Ray", locked=1)
    for name in ("Jose Garcia", "Ann Lee", "Bob", "Bob Day"):
        arrive(teacher, name)
    arrive(teacher, "Zed", ada, wait=1, keep=0)
    teacher.visit(teacher.host)
    assert "Bob Ray has a similar one" in teacher.text and "just had another seat" in teacher.text
    teacher.submit("Let all in")
    assert {one["name"] for one in waiting(teacher)} == {"Jose Garcia", "Ann Lee", "Bob", "Zed"}
    assert len(teacher.see()["students"]) == 5


def test_the_host_can_move_a_seat_that_is_in_use_under_another_name(teacher, ada):
    phone = arrive(teacher, "Ada Lovelace", had_seat=1)
    teacher.visit(teacher.host)
    teacher.follow("#waiting a")
    teacher.submit("Let in", student=teacher.student("Ada")["id"])
    assert (seat_of(phone), seat_of(ada), len(teacher.see()["students"])) == ("Ada", None, 1)


def test_with_generated_nicknames_a_typed_name_is_only_for_the_host(teacher, player):
    teacher.do("/settings", generated_names=1)
    given = teacher.admit("").seat["name"]
    assert player.post("/join", code=teacher.code, name=given, wait=1).json["code"] == "name_in_use"
    teacher.do("/settings", locked=1)
    assert player.post("/join", code=teacher.code, wait=1).json["code"] == "bad_name"
    arrive(teacher, "Real Name", player)
    teacher.do(f"/waiting/{waiting(teacher)[0]['id']}/admit")
    assert seat_of(player) not in (None, "Real Name", given)


@pytest.mark.parametrize("then", ["joins", "renames", "leaves", "stops", "lapses", "is removed"])
def test_a_request_does_not_outlast_its_student(app, teacher, pass_time, then):
    teacher.do("/students", roster="Ada", locked=1)
    browser = arrive(teacher, "Ada")
    (asked,) = waiting(teacher)
    {
        "joins": lambda: browser.post("/join", code=Teacher(app).code, name="Fay"),
        "renames": lambda: arrive(teacher, "Fay", browser),
        "leaves": lambda: browser.post(f"/classes/{teacher.code}/leave"),
        "stops": lambda: browser.post(f"/classes/{teacher.code}/waiting/stop"),
        "lapses": lambda: pass_time(seat_service.LONGEST_WAIT),
        "is removed": lambda: teacher.do(f"/students/{asked['student']}/remove"),
    }[then]()
    assert teacher.post(f"{teacher.host}/waiting/{asked['id']}/admit").status_code == 404
    assert seat_of(browser) != "Ada"


def test_waiting_releases_the_last_student_and_only_this_host_decides(app, ada):
    club, other = Teacher(app), Teacher(app)
    arrive(club, "Fay", ada, had_seat=1)
    (asked,) = waiting(club)
    assert other.post(f"{other.host}/waiting/{asked['id']}/admit").status_code == 404
    other.do("/waiting/refuse", waiting=asked["id"])
    club.do("/settings", locked=0)
    assert (seat_of(ada), waiting(club)) == (None, [asked])


def test_the_list_is_bounded_and_swept(app, teacher, player, monkeypatch, pass_time):
    monkeypatch.setattr(seat_service, "MAX_WAITING", 2)
    teacher.do("/settings", locked=1)
    first = arrive(teacher, "A")
    arrive(teacher, "B"), arrive(teacher, "C", first)
    assert player.post("/join", code=teacher.code, name="D", wait=1).json["code"] == "class_full"
    pass_time(seat_service.LONGEST_WAIT)
    app.extensions["burrow"].sweeper.sweep()
    assert count_rows(app, "arrivals") == 0


def test_the_page_locks_the_class_when_its_secret_board_starts(teacher, ada):
    teacher.visit(f"{teacher.host}/rounds")
    teacher.submit("Open the round")
    assert "Starting locks the class" in teacher.text
    teacher.admit("In the lobby")
    teacher.submit("Start the round")
    assert teacher.see()["locked"] and "The class is locked" in teacher.text
    teacher.do("/settings", locked=0)
    teacher.do("/rounds/start")
    assert not teacher.see()["locked"]


@pytest.mark.parametrize(
    ("students", "fields", "locked"),
    [
        (1, {"layout": LESSON, "locked": 1}, True),
        (1, {"layout": LESSON}, False),
        (1, {"seed": "known", "locked": 1}, False),
        (0, {"layout": LESSON, "locked": 1}, False),
    ],
)
def test_which_rounds_lock_at_once(teacher, students, fields, locked):
    for _ in range(students):
        teacher.admit("Ada")
    teacher.do("/questions", lesson=FIRST)
    teacher.do("/rounds", game="gopher", **fields)
    assert (teacher.see()["locked"], teacher.see()["question"]) == (locked, None)
