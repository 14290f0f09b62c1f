"""Assignments as a person meets them, with no scripts."""

import pytest

from tests.classroom.assignments.set_work import (
    assign,
    in_days,
    lose,
    master,
    next_game,
    seat_id,
    states,
)
from tests.classroom.questions.asking import ask
from tests.classroom.school import LESSON, WINNING, Poller
from tests.support import learning
from webapp.infra import clock


def main_buttons(player):
    return [button.text.strip() for button in player.page.select("main .primary")]


def current_game(student):
    return student.get(student.url).json


def test_the_round_form_hands_its_board_to_homework(teacher, ada, bo):
    teacher.visit(f"{teacher.host}/rounds")
    assert not teacher.page.select("[name=deadline]")
    teacher.submit("Set as homework", **{"gopher-deal": "tricky"})
    teacher.submit(
        "Set the assignment", boards="zero", title="<b>Mine", student=seat_id(teacher, "Bo")
    )
    assert "1 to 100" in teacher.text and teacher.response.status_code == 422
    teacher.submit("Set the assignment", wins=1, boards="2")
    assert "1 <b>Mine" in teacher.text and teacher.see()["round"] is None
    made = teacher.see("/assignments/1")
    assert (made["deal"], made["boards"], len(made["students"])) == ("tricky", 2, 1)


def test_a_drawing_becomes_homework(teacher, ada):
    teacher.visit(f"{teacher.host}/editor?game=gopher")
    teacher.submit("Set as homework", layout=LESSON)
    teacher.submit("Set the assignment")
    assert ada.play(next_game(ada), *WINNING)["status"] == "won"


def test_the_host_extends_closes_reopens_and_deletes(teacher, ada):
    teacher.visit(f"{teacher.host}/assignments")
    teacher.follow("a[href*='lesson=']")
    teacher.submit("Set the assignment", lesson="one-two")
    teacher.follow("#open a")
    teacher.submit("Save", deadline=in_days(9)[:16])
    assert teacher.see("/assignments/1")["deadline"].startswith(in_days(9)[:16])
    for button, state in (("Close now", "missed"), ("Reopen", "todo")):
        teacher.submit(button)
        assert states(ada) == {1: state}
    _, action, _ = teacher.form_of("Delete it")
    assert [teacher.client.post(action).status_code for _ in range(2)] == [303, 303]
    assert states(ada) == {}


def test_saving_the_form_unchanged_changes_nothing(teacher, ada, bo):
    for hints in (0, 1):
        students = [seat_id(teacher, "Bo")] * hints
        number = assign(teacher, hints=hints, boards=7, deadline=in_days(2), student=students)
        before = teacher.see(f"/assignments/{number}")
        teacher.visit(f"{teacher.host}/assignments/{number}")
        teacher.submit("Save")
        assert teacher.see(f"/assignments/{number}") == before


def test_continue_leads_through_the_list_by_deadline(teacher, ada):
    assign(teacher, boards=2), assign(teacher, lesson=learning.FIRST, deadline=in_days(1))
    ada.visit(ada.class_page)
    assert main_buttons(ada) == ["Continue"]
    ada.submit("Continue")
    ada.submit("Try the puzzles")
    learning.work(ada, "111")
    last = learning.start(ada)
    learning.answer(ada, last, **learning.right_answer(last))
    ada.visit(f"/puzzles/{last['id']}")
    ada.follow("#verdict a.primary")
    ada.submit("Continue")
    assert "Board 1 of 2" in ada.text
    lose(ada, current_game(ada))
    ada.visit(ada.url)
    assert main_buttons(ada) == ["Next board"]
    ada.submit("#result button.primary")
    assert "Board 2 of 2" in ada.text
    lose(ada, current_game(ada))
    ada.visit(ada.url)
    assert main_buttons(ada) == ["Back to the class"]
    ada.follow("#result a.primary")
    assert "Nothing to do just now" in ada.text and main_buttons(ada) == []


def test_a_live_round_takes_the_top(teacher, ada):
    assign(teacher)
    game = f"/games/{next_game(ada)['id']}"
    teacher.open()
    ada.visit(game)
    assert "Round 1 is on" in ada.text
    ada.visit(ada.class_page)
    assert main_buttons(ada) == ["Play round 1"]
    assert ada.text.index("Round 1") < ada.text.index("Your work")
    ada.begin(*WINNING)
    ada.visit(ada.class_page)
    assert main_buttons(ada) == ["Continue"]


def test_an_assigned_lesson_leads_back_and_passes_on_the_class_calls(teacher, ada):
    assign(teacher, lesson=learning.FIRST)
    answered = next_game(ada)
    learning.answer(ada, answered, **learning.wrong_answer(answered))
    pages = [f"/puzzles/{one['id']}" for one in (answered, next_game(ada))]
    pages.append(f"/learn/{learning.FIRST}")
    poller = Poller(ada, f"{ada.class_page}/calls")
    for call, words in ((lambda: ask(teacher), "has a question"), (teacher.open, "Round 1 is on")):
        assert not poller.sees_a_change()
        call()
        assert poller.sees_a_change()
        for path in pages:
            page = ada.visit(path)
            assert page.select_one(".study-title a")["href"] == ada.class_page
            assert words in page.select_one("#calls").text
            assert page.select_one("#calls")["data-etag"] == poller.etag
    assert ada.get(poller.path).json == {"question": None, "round": 1}
    way_back = ada.visit(f"/learn/{learning.SECOND}").select_one(".study-title a")
    assert way_back["href"] == "/learn#here"


@pytest.mark.parametrize("late", [False, True])
def test_a_lesson_mastered_late_is_not_called_done(teacher, ada, pass_time, late):
    assign(teacher, lesson=learning.FIRST, deadline=in_days(1))
    pass_time(late * 2 * clock.DAY)
    learning.work(ada, "111")
    last = learning.start(ada)
    learning.answer(ada, last, **learning.right_answer(last))
    ada.visit(f"/puzzles/{last['id']}")
    assert ("assignment done" in ada.text) == (states(ada) == {1: "done"}) == (not late)


def test_a_students_page_is_renewed_by_what_it_shows_and_nothing_else(teacher, ada, bo, pass_time):
    poller = Poller(ada, ada.class_page)
    for change in (
        lambda: assign(teacher, boards=2, deadline=in_days(1)),
        lambda: next_game(ada),
        lambda: lose(ada, next_game(ada)),
        lambda: assign(teacher, lesson=learning.FIRST, opens=in_days(2)),
        lambda: pass_time(clock.DAY),
        lambda: pass_time(clock.DAY),
        lambda: next_game(ada, 2),
        lambda: master(ada),
        lambda: teacher.do("/assignments/1/reopen"),
    ):
        change()
        assert poller.sees_a_change() and not poller.sees_a_change()
    lose(bo, next_game(bo)), master(bo)
    assert not poller.sees_a_change()


def test_a_students_page_does_not_grow_with_finished_work(teacher, ada):
    def page_size_after(count):
        for _ in range(count):
            lose(ada, next_game(ada, assign(teacher)))
        return len(ada.visit(ada.class_page).select("main *"))

    assert page_size_after(5) == page_size_after(15)
    assert len(ada.follow("#to-do > a").select(".tasks li")) == 20
