"""The page that a class opens on while nothing is live."""

import re
import threading
from random import Random

import pytest

from tests.classroom.assignments.set_work import (
    EASY,
    assign,
    click_at_random,
    in_days,
    lose,
    master,
    next_game,
    reason_out,
)
from tests.classroom.school import WINNING, Poller
from tests.support import learning
from webapp.classroom.live_pages import today
from webapp.infra import clock
from webapp.infra.database import Transaction

pytestmark = pytest.mark.both_databases


def words(tag):
    return " ".join(tag.get_text(" ").split())


def look(teacher):
    """The steps that are done, or None once they are gone, and the page's one main button."""
    page = teacher.visit(teacher.host)
    (main,) = page.select("main .primary")
    done = [bool(step.select(".badge.good")) for step in page.select("#first-steps > li")]
    return done or None, words(main)


def needs_help(teacher):
    listed = teacher.visit(teacher.host).select("#needs-help li")
    return {words(one.a): [why.text for why in one.select(".hint")] for one in listed}


def due(teacher):
    listed = teacher.visit(teacher.host).select("#due li")
    return [(int(one.select_one(".ordinal").text), one.select_one(".badge").text) for one in listed]


@pytest.fixture
def statements(monkeypatch):
    """Those of this thread, and not of the background worker."""
    seen, run, thread = [], Transaction.run, threading.current_thread()

    def note(tx, statement, **values):
        if threading.current_thread() is thread:
            seen.append(statement)
        return run(tx, statement, **values)

    monkeypatch.setattr(Transaction, "run", note)
    return seen


def test_the_main_button_leads_through_the_three_steps_to_today(teacher):
    assert look(teacher) == ([False, False, False], "Add students")
    assert teacher.follow(".primary").find(id="roster")
    ada = teacher.admit("Ada")
    assert look(teacher) == ([True, False, False], "Set work")
    teacher.follow(".primary")
    teacher.submit("Add the unit", time_zone="UTC")
    assert teacher.follow(".notice.good a").select("#first-steps")
    assert look(teacher) == ([True, True, False], "See marks")
    assert due(teacher), "there is no mark yet, but the work is due all the same"
    teacher.follow(".primary")
    assert teacher.url.endswith("/markbook") and look(teacher)[0]
    master(ada)
    assert look(teacher) == (None, "See marks")
    assert "1 of 1 done" in dict(due(teacher)).values()


def test_work_can_come_first_and_a_listed_class_is_told_of_its_seat_codes(teacher):
    assign(teacher, lesson=learning.FIRST)
    assert look(teacher) == ([False, True, False], "Add students")
    teacher.do("/students", roster="Ada\nBo")
    assert look(teacher) == ([True, True, False], "Print the seat codes")
    assert "2 students need their seat codes" in teacher.text
    assert len(teacher.submit("Print the seat codes").select(".slips li")) == 2


def test_a_round_takes_over_and_a_class_of_rounds_never_returns_to_the_steps(
    teacher, ada, pass_time
):
    teacher.open(lobby=1)
    assert look(teacher) == (None, "Start the round")
    teacher.do("/rounds/start")
    ada.begin(*WINNING)
    teacher.do("/rounds/end")
    assert look(teacher) == (None, "Debrief round 1")
    page = Poller(teacher, teacher.host)
    pass_time(clock.HOUR)
    assert page.sees_a_change()
    assert look(teacher) == (None, "Open a round") and teacher.text.count("Open a round") == 1
    assert teacher.see()["round"]["number"] == 1
    teacher.submit("Ask")
    assert look(teacher) == (None, "Show the tally")


@pytest.mark.parametrize(
    ("path", "fields"),
    [("/rounds", EASY | {"seed": "oak"}), ("/questions", {"lesson": "chaining"})],
)
def test_a_forgotten_round_or_question_does_not_hide_what_is_due(
    teacher, ada, pass_time, path, fields
):
    assign(teacher, lesson=learning.FIRST)
    teacher.do(path, **fields)
    assert not due(teacher)
    pass_time(2 * clock.HOUR)
    assert due(teacher) and teacher.page.select("#round, #class-question")


def test_a_round_that_nobody_played_is_not_a_step(teacher, ada, pass_time):
    teacher.open()
    teacher.do("/rounds/end")
    pass_time(clock.HOUR)
    assert look(teacher) == ([True, False, False], "Set work")


def test_what_is_due_comes_soonest_first_and_an_old_class_is_asked_for_more(
    teacher, ada, bo, pass_time
):
    for days, lesson in ((3, learning.FIRST), (1, learning.SECOND)):
        assign(teacher, lesson=lesson, deadline=in_days(days))
    assign(teacher, lesson=learning.THIRD, opens=in_days(5), deadline=in_days(6))
    master(ada)
    assert due(teacher) == [(2, "0 of 2 done"), (1, "1 of 2 done")]
    pass_time(4 * clock.DAY)
    assert not due(teacher) and "The next work opens" in teacher.text
    assert {name: len(why) for name, why in needs_help(teacher).items()} == {"Bo": 2, "Ada": 1}
    pass_time(10 * clock.DAY)
    assert look(teacher) == (None, "Set work") and not needs_help(teacher)


@pytest.mark.parametrize("terms", [{"boards": 3}, {"boards": 3, "wins": 2}])
def test_on_boards_a_random_clicker_and_a_quitter_need_help_and_a_reasoner_does_not(
    teacher, pass_time, terms
):
    clicker, quitter, reasoner, unlucky = map(teacher.admit, ("Cy", "Di", "Ada", "Bo"))
    assign(teacher, seed="today", title="Drill", deadline=in_days(1), **terms)
    chance = Random(1)
    for _ in range(3):
        assert click_at_random(clicker, next_game(clicker), chance)["status"] == "lost"
    next_game(quitter)
    lose(unlucky, next_game(unlucky))
    for student in reasoner, reasoner, unlucky, unlucky, *[reasoner] * ("wins" not in terms):
        reason_out(student, next_game(student))
    teacher.see("/markbook")
    assert needs_help(teacher) == {"Cy": ["Lost 3 of 3 games in “Drill”"]}
    assert look(teacher) == (None, "Open their work")
    assert "Cy" in words(teacher.follow(".primary").main)
    pass_time(clock.DAY)
    assert list(needs_help(teacher).items())[1:] == [("Di", ["Missed “Drill”"])]


def test_a_low_score_needs_help_but_one_loss_and_bad_luck_do_not(teacher, ada):
    for number, terms in enumerate(({"boards": 1}, {"boards": 3, "deal": "classic"}), 1):
        assign(teacher, seed="today", **terms)
        for _ in range(terms["boards"]):
            lose(ada, next_game(ada, number))
    assert not needs_help(teacher)
    assign(teacher, seed="today", boards=2, title="Pair")
    for _ in range(2):
        lose(ada, next_game(ada, 3))
    assert needs_help(teacher) == {"Ada": ["Scored 0 in “Pair”"]}


def test_in_a_lesson_only_steady_mistakes_need_help_and_only_until_it_is_mastered(teacher):
    assign(teacher, lesson=learning.FIRST, title="Full")
    results = {"Ada": "1111", "Bo": "00", "Cy": "01000", "Di": "1010101010", "Ed": "01101"}
    students = {name: teacher.admit(name) for name in results}
    for name, student in students.items():
        learning.work(student, results[name])
    assert needs_help(teacher) == {
        "Cy": ["1 of 5 puzzles right in “Full”"],
        "Di": ["5 of 10 puzzles right in “Full”"],
    }
    learning.work(students["Bo"], "000")
    assert look(teacher) == (None, "Ask one now") and "3 students are finding" in teacher.text
    teacher.submit("Ask one now")
    assert teacher.see()["question"]["lesson"] == learning.FIRST
    teacher.submit("Put it away")
    master(students["Cy"])
    assert list(needs_help(teacher)) == ["Bo", "Di"]


def test_a_poll_is_one_statement_and_shows_new_work_within_seconds(
    teacher, ada, pass_time, statements
):
    assign(teacher, lesson=learning.FIRST)
    learning.work(ada, "1")
    page = Poller(teacher, teacher.host)
    statements.clear()
    assert not page.sees_a_change()
    assert sum(bool(re.search(r"\b(classes|assignments)\.", str(one))) for one in statements) == 1
    pass_time(today.KEPT_FOR)
    assert not page.sees_a_change()
    learning.work(ada, "111")
    pass_time(today.KEPT_FOR)
    assert page.sees_a_change()
    assign(teacher, lesson=learning.SECOND)
    assert page.sees_a_change() and not page.sees_a_change()


def test_a_long_year_adds_no_statement_and_no_line(teacher, ada, statements):
    def cost():
        teacher.visit(teacher.host)
        statements.clear()
        return len(due(teacher)), len(statements)

    master(ada)
    costs = []
    for _ in range(2):
        for _ in range(10):
            assign(teacher, lesson=learning.FIRST)
        costs.append(cost())
    assert costs[0] == costs[1] and "12 more are open" in teacher.text


def test_the_opening_check_is_due_but_names_nobody(teacher, ada, pass_time):
    for check in "before", "after":
        teacher.do("/assignments", check=check, title=check, deadline=in_days(1))
    master(ada)
    assert due(teacher) == [(1, "0 of 1 done"), (2, "0 of 1 done")]
    pass_time(clock.DAY)
    assert needs_help(teacher) == {"Ada": ["Missed “after”"]}
