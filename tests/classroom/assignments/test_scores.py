"""The score rule, against students of every kind."""

import pytest

from tests.classroom import pupils
from tests.classroom.assignments.set_work import EASY, assign, go_on, in_days, master, next_game
from tests.classroom.pupils import Clicker, HintFollower, Quitter, Reasoner
from tests.support import learning
from webapp.course.mastery import SOON
from webapp.games import marks
from webapp.infra import clock

LOGIC = {"game": "escape", "preset": "small", "deal": "logic"}


@pytest.fixture(autouse=True)
def _repeatable(monkeypatch):
    pupils.seed_the_site(monkeypatch, 1)
    monkeypatch.setattr(marks, "PATIENCE_SECONDS", 60)


def work(student, number=1):
    return student.get(f"{student.class_page}/assignments/{number}").json


def standing(one):
    return one["state"], one["score"]


@pytest.mark.parametrize("boards", [EASY, LOGIC], ids=["gopher", "escape"])
def test_scores_put_students_in_order(teacher, boards):
    assign(teacher, **boards, wins=2, boards=4, hints=1)
    kinds = {
        "Reasoner": Reasoner(),
        "Follower": HintFollower(),
        "Halfway": Quitter(boards=1),
        "Quitter": Quitter(),
        "Clicker": Clicker(),
    }
    own = {name: standing(pupil.do(teacher.admit(name))) for name, pupil in kinds.items()}
    assert own == {
        "Reasoner": ("done", 100),
        "Follower": ("done", 50),
        "Halfway": ("started", 50),
        "Quitter": ("started", 0),
        "Clicker": ("missed", 0),
    }
    assert {one["name"]: standing(one) for one in teacher.see("/assignments/1")["students"]} == own


def test_a_random_walk_can_win_but_scores_nothing(teacher, ada):
    assign(teacher, **LOGIC, wins=1, boards=100)
    done = Clicker().do(ada)
    assert (done["won"], *standing(done)) == (1, "done", 0)
    ada.visit(f"{ada.class_page}/assignments/1")
    assert "Mostly guessed" in ada.text
    ada.submit("Try for a higher score")
    Reasoner().play(ada, go_on(ada, again=1).json)
    assert work(ada)["score"] == 100


def test_a_spare_try_replaces_a_helped_win_and_no_loss_lowers_a_score(teacher, ada):
    assign(teacher, wins=2, boards=6, hints=1)
    seen = []
    for pupil in (HintFollower(), Clicker(), HintFollower(), Clicker(), Reasoner(), Reasoner()):
        pupil.play(ada, go_on(ada, again=1).json)
        seen.append(work(ada)["score"])
    assert seen == [25, 25, 50, 50, 75, 100]


def test_a_full_score_leaves_nothing_to_try_for(teacher, ada):
    assign(teacher, wins=1, boards=3)
    assert Reasoner().do(ada)["played"] == 1
    assert go_on(ada, again=1).json["code"] == "assignment_done"


@pytest.mark.both_databases
def test_without_wins_each_board_is_a_share(teacher, ada):
    assign(teacher, boards=3)
    for pupil in (Reasoner(), Clicker(), Reasoner()):
        pupil.play(ada, next_game(ada))
    # The list, which a program may read at once after its last move.
    (listed,) = ada.get(ada.class_page).json["assignments"]
    assert (listed["wins"], *standing(listed)) == (None, "done", 67)


@pytest.mark.both_databases
@pytest.mark.parametrize("kind", [{"lesson": learning.FIRST}, {"wins": 1}, {}])
def test_untouched_work_has_no_score_until_it_is_due(teacher, ada, bo, kind):
    assign(teacher, **kind, deadline=in_days(1))
    assert go_on(bo).status_code == 201
    assert (work(ada)["score"], work(bo)["score"]) == (None, 0)
    teacher.do("/assignments/1/close")
    assert standing(work(ada)) == ("missed", 0)
    teacher.do(
        f"/assignments/1/students/{teacher.student('Ada')['id']}/extend", deadline=in_days(2)
    )
    assert standing(work(ada)) == ("todo", None)


def test_a_lesson_scores_once_mastered_and_later_slips_take_nothing_away(teacher, ada, bo):
    assign(teacher, lesson=learning.SAFEST)
    learning.work(ada, "111".rjust(SOON - 1, "0"), learning.SAFEST)
    assert standing(work(ada)) == standing(Clicker().do(bo)) == ("started", 0)
    learning.work(ada, "10000", learning.SAFEST)
    assert standing(work(ada)) == ("done", 100)
    assert go_on(ada, again=1).json["code"] == "assignment_done"


def answer_rightly(student):
    puzzle = go_on(student, again=1).json
    learning.answer(student, puzzle, **learning.right_answer(puzzle))
    return student.visit(f"/puzzles/{puzzle['id']}").select_one("#verdict").text


@pytest.mark.both_databases
def test_a_slow_learner_is_told_how_to_score_and_always_can(teacher, ada):
    assign(teacher, lesson=learning.FIRST)
    learning.work(ada, "111".rjust(SOON, "0"))
    assert "2 in a row to earn the score" in answer_rightly(ada)
    assert standing(work(ada)) == ("done", 0)
    ada.visit(ada.class_page)
    assert "You can still raise your score" in ada.text
    learning.work(ada, "101111")
    assert "1 more to earn the score" in answer_rightly(ada) and work(ada)["score"] == 0
    assert "That is this assignment done" in answer_rightly(ada)
    assert standing(work(ada)) == ("done", 100)


def test_a_run_after_the_deadline_raises_no_score(teacher, ada, pass_time):
    assign(teacher, lesson=learning.FIRST)
    learning.work(ada, "1111".rjust(SOON + 1, "0"))
    teacher.do("/assignments/1/close")
    pass_time(clock.MINUTE)
    learning.work(ada, "11")
    assert standing(work(ada)) == ("done", 0) and go_on(ada, again=1).status_code == 409
    teacher.do("/assignments/1/reopen")
    assert work(ada)["score"] == 100


def test_a_lesson_mastered_late_scores_only_with_more_time(teacher, ada, pass_time):
    assign(teacher, lesson=learning.FIRST, deadline=in_days(1))
    pass_time(2 * clock.DAY)
    master(ada)
    assert standing(work(ada)) == ("missed", 0)
    teacher.do(
        f"/assignments/1/students/{teacher.student('Ada')['id']}/extend", deadline=in_days(1)
    )
    assert standing(work(ada)) == ("done", 100)


def test_a_brought_lesson_scores_and_keeps_its_score_when_mastered_again(teacher, player):
    assign(teacher, lesson=learning.FIRST)
    master(player)
    player.post("/join", code=teacher.code, name="Cy", bring=1)
    (cy,) = teacher.see("/assignments/1")["students"]
    assert (cy["brought"], cy["score"]) == (True, 100)
    learning.work(player, "0" * SOON + "1111")
    (cy,) = teacher.see("/assignments/1")["students"]
    assert (cy.get("brought"), cy["score"]) == (None, 100)


@pytest.mark.parametrize("kind", [{"lesson": learning.FIRST}, {"wins": 2, "boards": 3}, {}])
def test_teacher_and_student_see_the_same_rule(teacher, ada, kind):
    assign(teacher, **kind)
    pages = (
        ada.visit(f"{ada.class_page}/assignments/1"),
        teacher.visit(f"{teacher.host}/assignments/1"),
        teacher.visit(f"{teacher.host}/assignments/1/students/{teacher.student('Ada')['id']}"),
    )
    (rule,) = {page.select_one("#score-rule").text for page in pages}
    assert "100" in rule and rule.count(".") == 1
