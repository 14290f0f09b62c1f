"""More time for one student."""

import pytest

from tests.classroom.assignments.set_work import (
    assign,
    go_on,
    in_days,
    lose,
    master,
    next_game,
    seat_id,
    states,
)
from tests.classroom.school import Poller, Teacher
from tests.support import learning
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def extend(teacher, name, days):
    path = f"/assignments/1/students/{seat_id(teacher, name)}/extend"
    return teacher.do(path, deadline=in_days(days))


def review(student, view):
    return student.get(f"/games/{view['id']}/review").status_code


def test_one_student_plays_on_until_their_own_deadline(teacher, ada, bo, pass_time):
    assign(teacher, boards=2, deadline=in_days(1))
    before, adas, bos = teacher.see("/assignments"), next_game(ada), next_game(bo)
    given = extend(teacher, "Ada", 3)
    assert given["deadline"] == given["extended_to"] == f"{in_days(3)[:19]}+00:00"
    assert ada.get(f"{ada.class_page}/assignments/1").json["deadline"] == given["deadline"]
    assert teacher.see("/assignments") == before
    pass_time(2 * clock.DAY)
    assert (states(ada), states(bo)) == ({1: "started"}, {1: "missed"})
    assert bo.move(bos, "0 0").json["code"] == "assignment_closed"
    lose(ada, adas)
    last, poller = next_game(ada), Poller(ada, ada.class_page)
    pass_time(2 * clock.DAY)
    assert poller.sees_a_change() and states(ada) == {1: "missed"}
    assert ada.move(last, "0 0").json["code"] == "assignment_closed"


def test_a_late_joiner_is_given_closed_work_from_its_page(teacher, pass_time):
    assign(teacher, lesson=learning.FIRST, deadline=in_days(1))
    pass_time(2 * clock.DAY)
    late = teacher.admit("Late")
    teacher.visit(f"{teacher.host}/assignments/1")
    teacher.follow("#students a.button")
    teacher.submit("Give more time", deadline=in_days(1)[:16])
    assert "Extended to" in teacher.text and states(late) == {1: "todo"}
    master(late)
    pass_time(2 * clock.DAY)
    assert states(late) == {1: "done"}


def test_it_outlasts_closing_but_can_be_ended_and_never_cuts_time_short(teacher, ada, pass_time):
    assign(teacher, deadline=in_days(1))
    extend(teacher, "Ada", 2)
    teacher.do("/assignments/1", deadline=in_days(5))
    pass_time(3 * clock.DAY)
    assert states(ada) == {1: "todo"}
    extend(teacher, "Ada", 4), teacher.do("/assignments/1/close")
    assert states(ada) == {1: "todo"}
    teacher.visit(f"{teacher.host}/assignments/1/students/{seat_id(teacher, 'Ada')}/extend")
    teacher.submit("End the extension now")
    assert states(ada) == {1: "missed"}


@pytest.mark.parametrize("ends_by", ["finishing", "time"])
def test_shared_boards_stay_secret_while_anyone_has_more_time(teacher, ada, bo, pass_time, ends_by):
    assign(teacher, same=1, deadline=in_days(1))
    bos = lose(bo, next_game(bo))
    extend(teacher, "Ada", 3)
    pass_time(2 * clock.DAY)
    seen = bo.get(f"/games/{bos['id']}").json
    assert (review(bo, bos), seen["link"], seen["layout"]) == (409, None, None)
    assert bo.get(f"{bo.class_page}/assignments/1").json["games"][0]["gambles"] is None
    lose(ada, next_game(ada)) if ends_by == "finishing" else pass_time(2 * clock.DAY)
    assert review(bo, bos) == 200 and teacher.see("/assignments/1")["secret"]


def test_extending_after_the_reviews_opened_is_warned_of_and_ends_the_secret(teacher, ada, bo):
    assign(teacher, same=1)
    bos = lose(bo, next_game(bo))
    teacher.do("/assignments/1/close")
    teacher.visit(f"{teacher.host}/assignments/1/students/{seat_id(teacher, 'Ada')}/extend")
    assert "1 student can already review" in teacher.text
    assert not extend(teacher, "Ada", 1)["secret"]
    assert review(bo, bos) == 409 and go_on(ada).status_code == 201


def test_ending_a_late_joiners_unused_extension_leaves_nothing_missed(teacher, pass_time):
    assign(teacher, deadline=in_days(1))
    pass_time(2 * clock.DAY)
    late = teacher.admit("Late")
    extend(teacher, "Late", 2)
    for _ in range(2):
        teacher.do(f"/assignments/1/students/{seat_id(teacher, 'Late')}/close")
    assert states(late) == {}


@pytest.mark.parametrize("later", [True, False])
def test_an_extension_that_the_class_overtook_does_not_outlast_closing(teacher, ada, later):
    assign(teacher, deadline=in_days(2))
    extend(teacher, "Ada", 4)
    teacher.do("/assignments/1", **{"deadline": in_days(6)} if later else {"no_deadline": 1})
    teacher.do("/assignments/1/close")
    assert states(ada) == {1: "missed"}


def test_changing_language_never_makes_a_refused_change(teacher, ada):
    assign(teacher, deadline=in_days(5))
    teacher.visit(f"{teacher.host}/assignments/1/students/{seat_id(teacher, 'Ada')}/extend")
    teacher.submit("Give more time", deadline=in_days(2)[:16])
    teacher.do("/assignments/1/close")
    assert teacher.submit("Español").html["lang"] == "es"
    assert states(ada) == {1: "missed"}


def test_a_bad_extension_is_refused_with_its_cause(app, teacher, ada, bo):
    adas, bos = seat_id(teacher, "Ada"), seat_id(teacher, "Bo")
    assign(teacher, deadline=in_days(5), student=adas), assign(teacher)
    other = Teacher(app)
    other.admit("Cy")
    for number, student, deadline, status, cause in (
        (1, adas, "", 422, "new deadline"),
        (1, adas, "soon", 422, "as a date"),
        (1, adas, in_days(-1), 422, "already passed"),
        (1, adas, in_days(2), 422, "after the class"),
        (2, adas, in_days(2), 422, "no deadline"),
        (1, bos, in_days(9), 404, "does not have"),
        (1, seat_id(other, "Cy"), in_days(9), 404, "no longer in this class"),
        (3, adas, in_days(9), 404, "no assignment 3"),
    ):
        path = f"{teacher.host}/assignments/{number}/students/{student}/extend"
        answer = teacher.post(path, deadline=deadline)
        assert answer.status_code == status and cause in answer.json["error"]
