"""A host's change never hides a mark, and its page says whom it touches."""

import random

import pytest

from tests.classroom.assignments.set_work import (
    EASY,
    assign,
    go_on,
    in_days,
    lose,
    master,
    next_game,
    row_of,
    seat_id,
    states,
)
from tests.classroom.school import Student
from tests.support import learning
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def marks(teacher, number=1):
    return {one["name"]: one["state"] for one in teacher.see(f"/assignments/{number}")["students"]}


def test_a_week_that_is_put_off_keeps_its_begun_work_in_view(teacher, ada, bo, pass_time):
    teacher.do("/assignments/unit")
    master(ada), lose(ada, next_game(ada, 5))
    pass_time(8 * clock.DAY)
    teacher.visit(f"{teacher.host}/assignments")
    teacher.submit("Save", week="1", start=in_days(7)[:10])
    assert "touches 2 students" in teacher.text and len(states(bo)) == 10
    teacher.submit("Make the change")
    assert (states(ada), states(bo)) == ({1: "done", 5: "started"}, {})
    assert go_on(bo, 5).status_code == 404 and go_on(ada, 5).status_code == 201
    cells = teacher.visit(f"{teacher.host}/markbook").select("#markbook td:not(.todo) a")
    assert {one["href"].split("/")[1] for one in cells} == {"5", "1"}


@pytest.mark.parametrize("kind", [{}, {"lesson": learning.FIRST}])
def test_narrowing_keeps_the_marks_that_were_earned(teacher, ada, bo, kind):
    cy = teacher.admit("Cy")
    assign(teacher, deadline=in_days(1), **kind)
    master(ada) if kind else lose(ada, next_game(ada))
    teacher.visit(f"{teacher.host}/assignments/1")
    teacher.submit("Save", student=seat_id(teacher, "Bo"), deadline=in_days(3)[:16])
    assert "touches 2 students" in teacher.text and len(marks(teacher)) == 3
    assert "Who: Ada" in teacher.text and "Who: Cy" in teacher.text
    assert teacher.page.select_one("#confirm a[href$='/extend']")
    teacher.submit("Make the change")
    assert marks(teacher) == {"Ada": "done", "Bo": "todo"}
    assert (states(ada), states(cy)) == ({1: "done"}, {})
    assert row_of(teacher, "Ada")["assignments"][0]["state"] == "done"


def test_a_lesson_studied_alone_is_no_claim_on_anothers_assignment(teacher, ada, bo):
    master(ada)
    assign(teacher, lesson=learning.FIRST, student=seat_id(teacher, "Bo"))
    assign(teacher, lesson=learning.FIRST, opens=in_days(2))
    teacher.do("/assignments/1", title="A"), teacher.do("/assignments/2", title="B")
    assert states(ada) == {}


def test_work_for_a_removed_student_does_not_go_to_the_class(teacher, ada, bo):
    bos = seat_id(teacher, "Bo")
    assign(teacher, student=bos)
    teacher.do(f"/students/{bos}/remove")
    teacher.visit(f"{teacher.host}/assignments/1")
    teacher.submit("Save", title="Renamed")
    assert not teacher.do("/assignments/1", student="")["everyone"] and states(ada) == {}
    teacher.submit("Save", everyone="1")
    teacher.submit("Make the change")
    assert states(ada) == {1: "todo"}


@pytest.mark.parametrize("closed_first", [True, False])
def test_more_boards_never_turn_done_into_missed(teacher, ada, bo, closed_first):
    assign(teacher)
    lose(ada, next_game(ada))
    steps = [
        lambda: teacher.do("/assignments/1/close"),
        lambda: teacher.do("/assignments/1", boards=3),
    ]
    for step in steps if closed_first else steps[::-1]:
        step()
    assert marks(teacher) == {"Ada": "done", "Bo": "missed"}
    teacher.do("/assignments/1/reopen")
    next_game(ada)
    teacher.do("/assignments/1/close")
    assert marks(teacher) == {"Ada": "done", "Bo": "missed"}


def test_nobody_misses_work_that_closed_before_they_had_a_seat(app, teacher, pass_time):
    (rostered,) = teacher.do("/students", roster="Ro")["students"]
    teacher.do("/assignments/unit")
    pass_time(15 * clock.DAY)
    late, ro = teacher.admit("Late"), Student(app, teacher.code, seat_code=rostered["seat_code"])
    assert states(late) == dict.fromkeys(range(11, 16), "todo")
    assert list(states(ro).values()).count("missed") == 10
    rows = teacher.client.get(f"{teacher.host}/markbook.csv").text.splitlines()
    assert [row.replace('"', "").split(",")[:3] for row in rows[1:]] == [
        ["Late", "0", "0"],
        ["Ro", "0", "10"],
    ]
    teacher.visit(f"{teacher.host}/assignments/1")
    assert "Joined after it closed" in teacher.text and "to 2 students" in teacher.text
    teacher.submit("Reopen")
    assert states(late)[1] == "todo"


def test_closing_and_deleting_ask_again_if_their_page_was_out_of_date(teacher, ada, bo):
    assign(teacher)
    lose(ada, next_game(ada))
    teacher.visit(f"{teacher.host}/assignments/1")
    assert "Closing stops 1 student" in teacher.text and "1 has begun it" in teacher.text
    stale = teacher.page
    next_game(teacher.admit("Cy"))
    for button in ("Delete it", "Close now"):
        teacher.page = stale
        teacher.submit(button)
        assert "touches 2 students" in teacher.text
        assert marks(teacher) == {"Ada": "done", "Bo": "todo", "Cy": "started"}
    teacher.submit("Make the change")
    assert marks(teacher) == {"Ada": "done", "Bo": "missed", "Cy": "missed"}


def test_a_program_is_never_asked(teacher, ada):
    assign(teacher)
    assert teacher.do("/assignments/1/close", touches=0)["phase"] == "closed"


@pytest.mark.parametrize("behind", [1, 2])
def test_continue_leads_to_the_markbooks_catch_up_lesson(teacher, ada, bo, behind):
    assign(teacher), assign(teacher, deadline=in_days(1))
    if behind == 1:
        master(bo)
    teacher.visit(f"{teacher.host}/markbook")
    teacher.submit("Assign this lesson")
    ada.visit(ada.class_page)
    assert ada.form_of("Continue")[1].endswith("/assignments/3/next")


def test_work_with_no_deadline_waits_only_for_work_that_is_due_soon(teacher, ada):
    assign(teacher, deadline=in_days(30)), assign(teacher), assign(teacher, deadline=in_days(2))
    links = ada.visit(ada.class_page).select("#to-do .tasks a")
    assert [link["href"][-1] for link in links] == ["3", "2", "1"]


def test_only_its_player_hears_that_a_game_went_with_its_assignment(teacher, ada, bo):
    assign(teacher)
    view = next_game(ada)
    teacher.do("/assignments/1/delete")
    for answer in (ada.move(view, "0 0"), ada.get(f"/games/{view['id']}")):
        assert (answer.status_code, answer.json["code"]) == (404, "no_such_game")
        assert "teacher has deleted" in answer.json["error"]
    assert "no such game" in bo.get(f"/games/{view['id']}").json["error"]


@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_edits_hides_work_or_turns_done_into_missed(teacher, pass_time, seed):
    chance = random.Random(seed)
    students = [teacher.admit(name) for name in "ABC"]
    ids = [seat_id(teacher, name) for name in "ABC"]
    teacher.do("/assignments", **EASY, deadline=in_days(2))
    begun, done = set(), set()
    for _ in range(30):
        path, fields = chance.choice(
            [
                ("", {"boards": chance.randint(1, 3)}),
                ("", {"student": chance.sample(ids, chance.randint(0, 2)) or ""}),
                ("", {"deadline": in_days(chance.randint(1, 4))}),
                ("", {"opens": in_days(1), "deadline": in_days(3)}),
                (f"/students/{chance.choice(ids)}/extend", {"deadline": in_days(5)}),
                ("/close", {}),
                ("/reopen", {}),
            ]
        )
        assert teacher.post(f"{teacher.host}/assignments/1{path}", **fields).status_code < 500
        pass_time(chance.choice([1, 1, clock.DAY]))
        player = chance.choice(students)
        if (step := go_on(player)).status_code == 201:
            begun.add(player)
            if chance.random() < 0.6:
                lose(player, step.json)
        for student in begun:
            state = states(student)[1]
            assert not (student in done and state == "missed")
            done |= {student} if state == "done" else set()
    assert begun and done
