"""A teacher sets checks, alone or with the unit."""

from datetime import datetime, timedelta

import pytest

from tests.classroom.assignments.set_work import assign, in_days
from tests.classroom.checks.sitting import own_work, set_check
from tests.support import learning
from webapp.infra import clock


@pytest.fixture(autouse=True)
def _at_noon(pass_time):
    pass_time(clock.DAY * 3 // 2 - clock.now() % clock.DAY)


def checks_in(listed):
    return {one["check"]: one for one in listed["assignments"] if one["check"]}


def opens(assignment):
    return datetime.fromisoformat(assignment["opens"])


def test_one_alone_by_its_form(teacher):
    teacher.visit(f"{teacher.host}/checks")
    for kind, name in (("before", "Opening check"), ("after", "Closing check")):
        teacher.visit(f"{teacher.host}/checks")
        teacher.follow("#no-checks a")
        teacher.submit("Set the assignment")
        made = checks_in(teacher.see("/assignments"))[kind]
        assert name in teacher.text and made["title"] == name
        assert [made[key] for key in ("lesson", "game", "board", "boards")] == [None] * 4


@pytest.mark.parametrize(
    "fields",
    [
        {"check": "during"},
        {"check": "after", "game": "gopher"},
        {"check": "after", "lesson": "total"},
    ],
)
def test_a_check_is_before_or_after_and_nothing_else(teacher, fields):
    assert teacher.post(f"{teacher.host}/assignments", **fields).status_code == 422
    assert teacher.see("/assignments")["assignments"] == []


def test_the_terms_of_boards_do_not_touch_it(teacher, ada):
    set_check(teacher, "after", boards=1, wins=1, hints=1)
    teacher.do("/assignments/1", boards=1, wins=1, hints=1, title="Final")
    learning.answer(ada, ada.post(f"{ada.class_page}/assignments/1/next").json)
    work = own_work(ada)
    assert (work["state"], work["hints"], work["title"]) == ("started", False, "Final")


def test_the_pages_unit_opens_and_closes_with_one(teacher, ada):
    teacher.visit(f"{teacher.host}/assignments")
    teacher.submit("Add the unit")
    first, *middle, last = teacher.see("/assignments")["assignments"]
    assert (first["check"], last["check"]) == ("before", "after")
    assert not any(one["check"] for one in middle)
    assert opens(first) == opens(middle[0])
    assert opens(last) == opens(middle[-1]) + timedelta(days=4)
    assert last["deadline"] == middle[-1]["deadline"]
    moved = teacher.do("/assignments/reschedule", week=2, start=in_days(14)[:10])
    assert opens(checks_in(moved)["after"]) == opens(last) + timedelta(days=7)


def test_a_class_that_has_the_unit_can_add_them_once(teacher, ada, pass_time):
    assert not checks_in(unit := teacher.do("/assignments/unit"))
    pass_time(2 * clock.DAY)
    teacher.visit(f"{teacher.host}/assignments")
    teacher.submit("Add the checks")
    checks = checks_in(teacher.see("/assignments"))
    assert checks["before"]["deadline"] == unit["assignments"][0]["deadline"]
    assert checks["after"]["deadline"] == unit["assignments"][-1]["deadline"]
    assert "Add the checks" not in teacher.text
    assert teacher.post(f"{teacher.host}/assignments/unit", checks=1).status_code == 422
    ada.visit(ada.class_page)
    ada.submit("Continue")
    assert ada.page.h1.text == "Opening check"


@pytest.mark.parametrize(
    ("days", "phases"),
    [(10, {"before": "open", "after": "scheduled"}), (40, {"after": "open"})],
)
def test_checks_that_are_added_late_are_not_overdue(teacher, pass_time, days, phases):
    teacher.do("/assignments/unit")
    pass_time(days * clock.DAY)
    added = checks_in(teacher.do("/assignments/unit", checks=1))
    assert {kind: one["phase"] for kind, one in added.items()} == phases


def test_they_are_copied_to_another_class(teacher):
    set_check(teacher, "before")
    assign(teacher)
    other = teacher.post("/classes", name="7C").json
    assert list(checks_in(teacher.do("/assignments/copy", to=other["code"]))) == ["before"]
