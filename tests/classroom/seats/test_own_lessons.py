"""Bringing lessons to a class, and keeping a class's lessons with a pass."""

import csv
import io

import pytest

from tests.classroom.assignments.set_work import assign, master, row_of, seat_id, states
from tests.classroom.school import Poller, Teacher
from tests.classroom.seats.test_cards import card_of
from tests.support.learning import FIRST, SECOND, THIRD, work
from tests.support.player import Player
from webapp.course.lessons import LESSONS
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def mastered(player):
    return [one["id"] for one in player.get("/learn").json["lessons"] if one["state"] == "mastered"]


def join(player, teacher, name="Ada", **fields):
    answer = player.post("/join", code=teacher.code, name=name, **fields)
    assert answer.status_code in (201, 202), answer.text
    player.class_page = f"/classes/{teacher.code}"
    return answer.json


def leave(player):
    assert player.post(f"{player.class_page}/leave").json["left"]


def get_pass(player):
    return player.post("/me/pass").json["pass_code"]


def has_pass(player):
    return player.get("/me").json["has_pass"]


def csv_rows(teacher):
    text = teacher.get(f"{teacher.host}/markbook.csv").data.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_nothing_is_brought_unless_the_box_is_ticked(teacher, player):
    assert not player.visit("/join").select("[name=bring]")
    master(player)
    join(player, teacher, "Bot"), leave(player)
    player.visit(teacher.made["join_url"])
    assert "Bring the 1 lesson mastered in this browser" in player.text
    player.submit("Join", name="Bo")
    assert mastered(player) == []
    assert row_of(teacher, "Bot")["mastered"] == row_of(teacher, "Bo")["mastered"] == []
    assert "brought" not in csv_rows(teacher)[0]


@pytest.mark.parametrize("way", ["new", "seat code", "card", "let in", "let back in", "later"])
def test_lessons_are_brought_by_each_way_in(teacher, player, way):
    master(player), work(player, "11", SECOND)
    if way in ("seat code", "card", "let back in"):
        teacher.do("/students", roster="Ada")
    teacher.do("/settings", locked=int(way == "let in"))
    player.visit(card_of(teacher, "Ada") if way == "card" else teacher.made["join_url"])
    if way == "card":
        player.submit("Take my seat", bring="1")
    elif way == "seat code":
        code = teacher.see("/students")["students"][0]["seat_code"]
        player.submit("Take my seat", seat_code=code, bring="1")
    elif way == "later":
        player.submit("Join", name="Ada"), player.submit("Save", bring="1")
    else:
        player.submit("Join", name="Ada", bring="1")
    if way == "let back in":
        player.submit("It is my seat: ask my teacher to let me in")
    for one in teacher.see("/waiting")["waiting"]:
        teacher.do(f"/waiting/{one['id']}/admit")
    row = row_of(teacher, "Ada")
    assert row["mastered"] == row["brought"] == mastered(player) == [FIRST]
    assert player.get(f"/learn/{SECOND}").json["state"] == "new"
    assert not player.visit(f"/classes/{teacher.code}").select("[name=bring]")


def test_the_markbook_marks_a_brought_lesson_until_it_is_mastered_here(teacher, player, bo):
    assign(teacher, lesson=FIRST), master(bo), master(player)
    join(player, teacher, bring=1)
    assert row_of(teacher, "Ada")["assignments"] == [
        {"number": 1, "state": "done", "played": 0, "won": 0, "score": 100, "brought": True}
    ]
    (lesson,) = teacher.see("/markbook")["lessons"]
    assert (lesson["mastered"], lesson["brought"], lesson["made"]) == (2, 1, 4)
    assert [
        (r["lessons_mastered"], r["lessons_brought"], r["brought"]) for r in csv_rows(teacher)
    ] == [
        ("1", "1", str(LESSONS[FIRST].title)),
        ("1", "0", ""),
    ]
    grid = teacher.visit(f"{teacher.host}/markbook")
    assert [cell.small.text for cell in grid.select("td.done")] == ["Brought", "Done"]
    ada = seat_id(teacher, "Ada")
    for path in ("/assignments/1", f"/markbook/{ada}", f"/assignments/1/students/{ada}"):
        teacher.visit(teacher.host + path)
        assert teacher.text.count("Done (brought)") == 1

    teacher.do("/assignments/1/close")
    assert work(player, "0111") == ["mastered"] * 4
    assert row_of(teacher, "Ada")["brought"] == [FIRST]
    work(player, "1")
    assert row_of(teacher, "Ada")["brought"] == [] and states(player) == {1: "done"}


def test_bringing_changes_no_earned_mark_and_mends_no_missed_one(teacher, ada, player, pass_time):
    for lesson in (FIRST, SECOND, THIRD):
        assign(teacher, lesson=lesson), master(player, lesson)
    master(ada), work(ada, "10", SECOND), work(ada, "0", THIRD)
    pass_time(clock.MINUTE), teacher.do("/assignments/3/close"), pass_time(clock.MINUTE)
    player.post("/join", seat_code=ada.seat["seat_code"])
    page = Poller(player, ada.class_page)
    for _ in range(2):
        assert player.post(f"{ada.class_page}/lessons", bring=1).json["to_bring"] == 0
    assert page.sees_a_change()
    row = row_of(teacher, "Ada")
    assert row["brought"] == [SECOND, THIRD]
    assert [(w["state"], w["played"], "brought" in w) for w in row["assignments"]] == [
        ("done", 4, False),
        ("done", 2, True),
        ("missed", 1, False),
    ]
    assert work(player, "1", SECOND) == ["mastered"]


@pytest.mark.parametrize("ending", ["leaves", "is removed", "class deleted", "class expires"])
@pytest.mark.parametrize("pass_first", [True, False])
def test_a_pass_keeps_what_was_mastered_on_any_device(make_app, pass_time, ending, pass_first):
    app = make_app(class_days=1)
    teacher, home, school = Teacher(app), Player(app), Player(app)
    if pass_first:
        get_pass(home)
    home.visit(teacher.made["join_url"])
    home.submit("Join", name="Ada", **{"own_pass": ["1", "0"]} if pass_first else {})
    master(home)
    if not pass_first:
        get_pass(home)
    school.post("/join", seat_code=home.get(f"/classes/{teacher.code}").json["seat_code"])
    master(school, SECOND), work(school, "1", THIRD)
    if ending == "leaves":
        school.post(f"/classes/{teacher.code}/leave")
    elif ending == "is removed":
        teacher.do(f"/students/{seat_id(teacher, 'Ada')}/remove")
    elif ending == "class deleted":
        teacher.do("/delete")
    else:
        for days in (0, 5):
            pass_time(days * clock.DAY), app.extensions["burrow"].sweeper.sweep()
        assert teacher.get(teacher.host).status_code == 404
    assert (mastered(home), mastered(school)) == ([FIRST, SECOND], [])
    assert work(home, "0", None) == ["mastered"]


def test_with_no_pass_a_browser_gains_nothing_from_its_seats(teacher, ada):
    master(ada)
    assert ada.post(f"{ada.class_page}/lessons", own_pass=1).json["own_pass"] is False
    leave(ada), get_pass(ada), teacher.do("/delete")
    assert mastered(ada) == []


@pytest.mark.parametrize("way", ["page", "card", "program", "waiting"])
def test_a_pass_that_was_left_in_a_computer_gets_nobody_elses_lessons(teacher, player, way):
    code = get_pass(player)
    join(player, teacher), master(player)
    player.visit(player.class_page), player.submit("Leave")
    assert "this browser still has a pass" in player.text
    if way == "card":
        teacher.do("/students", roster="Bo")
        player.visit(card_of(teacher, "Bo")), player.submit("Take my seat")
    elif way == "program":
        join(player, teacher, "Bo")
    else:
        teacher.do("/settings", locked=int(way == "waiting"))
        player.submit("Join", name="Bo")
    for one in teacher.see("/waiting")["waiting"]:
        teacher.do(f"/waiting/{one['id']}/admit")
    assert has_pass(player) == (way != "card")
    master(player, SECOND)
    if has_pass(player):
        code = get_pass(player)
    assert row_of(teacher, "Bo")["mastered"] == [SECOND]
    leave(player), player.post("/me/enter", pass_code=code)
    assert mastered(player) == [FIRST]


def test_a_seat_stays_with_its_pass_in_a_browser_that_has_another(teacher, player, friend):
    get_pass(player), get_pass(friend)
    friend.post("/join", seat_code=join(player, teacher)["seat_code"])
    friend.visit(player.class_page), friend.submit("Save")
    assert "a pass that is not in this browser" in friend.text
    master(friend), teacher.do("/delete")
    assert (mastered(player), mastered(friend)) == ([FIRST], [])


def test_a_student_who_is_let_in_keeps_their_lessons_until_they_say_no(teacher, player):
    get_pass(player), teacher.do("/settings", locked=1)
    join(player, teacher, wait=1, own_pass=1)
    teacher.do(f"/waiting/{teacher.see('/waiting')['waiting'][0]['id']}/admit")
    master(player)
    player.visit(player.class_page), player.submit("Stop sending lessons to it")
    master(player, SECOND), leave(player)
    assert mastered(player) == [FIRST]


@pytest.mark.parametrize("theirs", [1, 0])
def test_entering_a_pass_while_seated_asks_whose_the_seat_is(teacher, ada, player, theirs):
    master(ada)
    ada.post("/me/enter", pass_code=get_pass(player), merge=theirs)
    teacher.do("/delete")
    assert mastered(player) == [FIRST] * theirs


@pytest.mark.parametrize("ending", ["leave", "delete"])
@pytest.mark.parametrize("order", ["pass last", "pass first", "pass first, by seat code"])
def test_a_program_that_says_nothing_keeps_its_lessons(teacher, player, order, ending):
    if order != "pass last":
        get_pass(player)
    if "seat code" in order:
        teacher.do("/students", roster="Ada")
        join(player, teacher, seat_code=teacher.see("/students")["students"][0]["seat_code"])
    else:
        join(player, teacher)
    master(player)
    if order == "pass last":
        get_pass(player)
    assert player.get("/me/export").json["lessons_kept_from"] == [{"class": "7B", "name": "Ada"}]
    leave(player) if ending == "leave" else teacher.do("/delete")
    assert mastered(player) == [FIRST]


@pytest.mark.parametrize("theirs", [1, 0])
@pytest.mark.parametrize("button", ["Get my pass", "Use this pass"])
def test_a_page_asks_before_it_ties_a_seat_to_a_pass(teacher, ada, player, button, theirs):
    master(ada)
    typed = {"pass_code": get_pass(player)} if button == "Use this pass" else {}
    ada.visit("/me/enter" if typed else "/me")
    assert "Are you Ada ?" in ada.text and not ada.page.select("[checked]")
    ada.submit(button, **typed)
    assert ada.page.select("[role=alert]") and not has_pass(ada)
    ada.submit(button, own_seats=str(theirs), **typed)
    assert has_pass(ada) and ada.get("/me").json["seats"] == theirs
    teacher.do("/delete")
    assert mastered(ada) == [FIRST] * theirs


def test_an_answer_about_one_student_ties_no_other(teacher, ada):
    ada.visit("/me")
    join(ada, teacher, "Bo", keep=0)
    ada.submit("Get my pass", own_seats="1")
    assert "Are you Bo ?" in ada.text and not has_pass(ada)


def test_a_student_keeps_their_seat_and_declines_the_browsers_work(teacher, player, friend):
    friend.start(), join(friend, teacher), master(friend)
    friend.visit("/me/enter")
    friend.submit("Use this pass", pass_code=get_pass(player), merge="0", own_seats="1")
    assert mastered(player) == [FIRST] and player.get("/me").json["games"] == 0
    assert friend.get("/me").json["seats"] == 1


@pytest.mark.parametrize("remedy", ["stop", "own pass", "own pass, by a program"])
def test_a_student_sees_a_strangers_pass_and_ends_it(teacher, ada, player, remedy):
    assign(teacher, lesson=SECOND), master(ada), get_pass(ada), leave(ada)
    player.visit(card_of(teacher, "Ada"))
    elsewhere = "a pass that is not in this browser"
    assert elsewhere in player.text
    assert elsewhere in player.submit("Take my seat").select_one("#own-lessons[open]").text
    assert "your pass" not in player.text
    assert elsewhere in player.visit(f"{ada.class_page}/assignments/1").text
    if remedy == "stop":
        player.visit(ada.class_page), player.submit("Stop sending lessons to it")
    elif remedy == "own pass":
        player.visit("/me"), player.submit("Get my pass", own_seats="1")
    else:
        get_pass(player)
    assert elsewhere not in player.visit(ada.class_page).text
    master(player, SECOND), teacher.do("/delete")
    assert mastered(ada) == [FIRST]
    assert mastered(player) == ([] if remedy == "stop" else [FIRST, SECOND])


@pytest.mark.parametrize("way", ["card", "join", "waiting", "not you"])
def test_the_last_students_pass_leaves_with_their_seat(teacher, player, way):
    code = get_pass(player)
    join(player, teacher), master(player)
    teacher.do("/settings", locked=int(way == "waiting"))
    if way == "card":
        teacher.do("/students", roster="Bo")
        assert player.visit(card_of(teacher, "Bo")).select("#pass-leaves")
        player.submit("Take my seat")
    else:
        player.visit("/rules"), player.follow("#seat-name")
        assert "and so does their pass" in player.text
        if way == "not you":
            player.submit("Leave")
        else:
            player.submit("Join", code=teacher.code, name="Bo", keep="0")
    assert not has_pass(player) and mastered(player) == []
    player.post("/me/enter", pass_code=code, merge=0)
    assert mastered(player) == [FIRST]


def test_a_students_own_card_leaves_their_pass_in(app, teacher, player):
    get_pass(player), join(player, teacher), leave(player)
    assert not player.visit(card_of(teacher, "Ada")).select("[name=own_pass][type=checkbox]")
    player.submit("Take my seat")
    other = Teacher(app, "8C")
    other.do("/students", roster="Ada")
    player.visit(card_of(other, "Ada")), player.submit("Take my seat", own_pass=["1", "0"])
    assert len(player.get("/me/export").json["lessons_kept_from"]) == 2


@pytest.mark.parametrize("said", ["on joining", "later"])
def test_a_no_outlasts_leaving_and_a_bare_join(teacher, player, said):
    get_pass(player)
    seat = join(player, teacher, **{"own_pass": 0} if said == "on joining" else {})
    if said == "later":
        player.post(f"{player.class_page}/lessons", own_pass=0)
    leave(player), join(player, teacher, seat_code=seat["seat_code"])
    master(player), leave(player)
    assert mastered(player) == []
    join(player, teacher, seat_code=seat["seat_code"], own_pass=1), teacher.do("/delete")
    assert mastered(player) == [FIRST]


def test_deleting_a_pass_leaves_the_seat_and_its_marks(teacher, player, friend):
    get_pass(player)
    code = join(player, teacher)["seat_code"]
    master(player), player.post("/me/delete")
    friend.post("/join", seat_code=code), master(friend, SECOND)
    assert row_of(teacher, "Ada")["mastered"] == [FIRST, SECOND] and mastered(player) == []
