"""The ready unit, and copying a class's assignments."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.classroom.assignments.set_work import (
    assign,
    go_on,
    in_days,
    lose,
    next_game,
    reason_out,
    seat_id,
    states,
    stored,
)
from tests.classroom.school import Poller, Student, Teacher
from tests.support import learning
from webapp.course.lessons import LESSONS
from webapp.infra import clock


def day(days):
    return in_days(days)[:10]


def test_the_unit_leads_through_the_whole_course_week_by_week(teacher, ada, pass_time):
    unit = teacher.do("/assignments/unit", start=day(1))["assignments"]
    assert sorted(one["lesson"] for one in unit if one["lesson"]) == sorted(LESSONS)
    assert states(ada) == {}
    pass_time(clock.DAY)
    for week in (1, 2, 3, 4):
        due = [one for one in unit if one["week"] == week]
        assert [n for n, state in states(ada).items() if state == "todo"] == [
            one["number"] for one in due
        ]
        for one in due:
            while (step := go_on(ada, one["number"])).status_code == 201:
                if one["lesson"]:
                    learning.answer(ada, step.json, **learning.right_answer(step.json))
                else:
                    assert reason_out(ada, step.json)["status"] == "won"
        pass_time(7 * clock.DAY)
    assert set(states(ada).values()) == {"done"} and len(states(ada)) == len(unit)
    assert teacher.see("/markbook")["next"] == []


def test_its_weeks_go_by_the_teachers_own_days(teacher):
    unit = teacher.do("/assignments/unit", start=day(3), utc_offset="-05:00")["assignments"]
    midnight = datetime.fromisoformat(f"{day(3)}T00:00-05:00").astimezone(UTC)
    assert unit[0]["opens"] == midnight.isoformat()
    assert unit[-1]["deadline"] == (midnight + timedelta(days=28, minutes=-1)).isoformat()


def test_it_is_added_with_one_click_and_a_double_click_adds_no_more(teacher, ada):
    teacher.visit(f"{teacher.host}/assignments")
    _, action, fields = teacher.form_of("Add the unit")
    first, second = (teacher.post(action, **fields).json for _ in range(2))
    assert first == second == teacher.see("/assignments")
    assert len(states(ada)) == 6


@pytest.mark.parametrize(("start", "cause"), [(day(-9), "overdue"), ("Monday", "as a date")])
def test_a_bad_first_day_adds_nothing(teacher, start, cause):
    assert cause in teacher.post(f"{teacher.host}/assignments/unit", start=start).json["error"]
    assert teacher.see("/assignments") == {"assignments": []}


def second_class(teacher):
    made = teacher.post("/classes", name="7C").json
    return made["code"], made["host_url"]


@pytest.mark.both_databases
def test_a_copy_has_the_terms_but_neither_the_work_nor_the_secret_boards(app, teacher, ada):
    assign(teacher, title="Race", same=1, boards=2, hints=1, deadline=in_days(5))
    assign(teacher, student=[seat_id(teacher, "Ada")]), assign(teacher, lesson="one-one")
    theirs = stored(ada, lose(ada, next_game(ada))).layout
    teacher.do("/assignments/1/close")
    code, _ = second_class(teacher)
    copied, originals = teacher.do("/assignments/copy", to=code), teacher.see("/assignments")
    assert copied["left_out"] == 1
    assert copied["assignments"] == [
        originals["assignments"][0] | {"phase": "open"},
        originals["assignments"][2] | {"number": 2},
    ]
    bo = Student(app, code, name="Bo")
    assert states(bo) == {1: "todo", 2: "todo"}
    assert stored(bo, next_game(bo)).layout != theirs


def test_last_terms_unit_is_copied_to_a_new_first_day(teacher, pass_time):
    teacher.do("/assignments/unit")
    pass_time(100 * clock.DAY)
    (code, _), (_, host) = second_class(teacher), second_class(teacher)
    moved = teacher.do("/assignments/copy", to=code, start=day(2))["assignments"]
    assert moved == teacher.post(f"{host}/assignments/unit", start=day(2)).json["assignments"]


def test_overdue_work_that_is_copied_with_no_first_day_starts_today(teacher, pass_time):
    teacher.do("/assignments/unit")
    pass_time(10 * clock.DAY)
    (code, _), (_, host) = second_class(teacher), second_class(teacher)
    copied = teacher.do("/assignments/copy", to=code)["assignments"]
    assert copied == teacher.post(f"{host}/assignments/unit").json["assignments"]


def test_old_work_with_no_deadline_does_not_delay_such_a_copy(teacher, pass_time):
    assign(teacher)
    pass_time(60 * clock.DAY)
    assign(teacher, deadline=day(2))
    pass_time(5 * clock.DAY)
    copied = teacher.do("/assignments/copy", to=second_class(teacher)[0])["assignments"]
    assert copied[0]["phase"] == "open"
    assert (copied[1]["opens"][:10], copied[1]["deadline"][:10]) == (day(0), day(2))


def test_a_copy_starts_tomorrow_if_todays_deadline_has_passed(teacher, pass_time):
    pass_time(clock.DAY - clock.now() % clock.DAY)
    assign(teacher, deadline=f"{day(0)} 09:00")
    pass_time(3 * clock.DAY + 10 * clock.HOUR)
    (copied,) = teacher.do("/assignments/copy", to=second_class(teacher)[0])["assignments"]
    assert copied["deadline"] == f"{day(1)}T09:00:00+00:00"


def test_the_page_shows_a_copys_dates_before_it_makes_it(app, teacher, pass_time):
    assign(teacher, same=1, opens=day(0), deadline=day(2))
    pass_time(5 * clock.DAY)
    code, host = second_class(teacher)
    Student(app, code, name="Bo")
    planned = teacher.post(f"{teacher.host}/assignments/copy", to=code, preview=1).json
    teacher.visit(f"{teacher.host}/assignments")
    teacher.submit("Preview the copy")
    assert "has 1 student" in teacher.text and "moves forward" in teacher.text
    assert teacher.page.select("time")[-1]["datetime"] == f"{day(2)}T23:59:00+00:00"
    assert teacher.get(f"{host}/assignments").json == {"assignments": []}
    _, action, fields = teacher.form_of("Copy the assignments")
    assert [teacher.client.post(action, data=fields).status_code for _ in range(2)] == [303, 303]
    assert teacher.get(f"{host}/assignments").json["assignments"] == planned["assignments"]
    assert teacher.get(host).json["locked"]


@pytest.mark.parametrize(("days", "week"), [(0, "2"), (15, "4"), (22, "4"), (30, "")])
def test_the_form_never_offers_to_move_a_finished_week(teacher, pass_time, days, week):
    teacher.do("/assignments/unit")
    pass_time(days * clock.DAY)
    teacher.visit(f"{teacher.host}/assignments")
    assert teacher.form_of("Save")[2]["week"] == week


def test_a_class_never_gets_the_unit_twice(teacher):
    unit = teacher.do("/assignments/unit")["assignments"]
    assert "already" in teacher.post(f"{teacher.host}/assignments/unit").json["error"]
    assert teacher.see("/assignments")["assignments"] == unit
    code, host = second_class(teacher)
    teacher.post(f"{host}/assignments/unit")
    assign(teacher, title="Extra")
    copied = teacher.do("/assignments/copy", to=code)["assignments"]
    assert [one["title"] for one in copied] == ["Extra"]


@pytest.mark.both_databases
def test_a_holiday_moves_the_later_weeks_and_nothing_else(teacher, ada):
    teacher.do("/assignments/unit"), assign(teacher)
    before = teacher.see("/assignments")["assignments"]
    teacher.visit(f"{teacher.host}/assignments")
    teacher.submit("Save", week="3", start=day(-8))
    assert "overdue" in teacher.text and teacher.see("/assignments")["assignments"] == before
    teacher.submit("Save", start=day(21))
    for old, new in zip(before, teacher.see("/assignments")["assignments"], strict=True):
        if old["week"] in (3, 4):
            first = 7 * old["week"]
            old |= {"opens": f"{day(first)}T00:00:00+00:00"}
            old |= {"deadline": f"{day(first + 6)}T23:59:00+00:00"}
        assert new == old


def test_a_unit_begun_by_mistake_is_put_off_and_keeps_its_work(teacher, ada, pass_time):
    teacher.do("/assignments/unit")
    poller = Poller(ada, ada.class_page)
    game = next_game(ada, 5)
    assert poller.sees_a_change()
    teacher.do("/assignments/reschedule", week=1, start=day(2))
    assert poller.sees_a_change() and states(ada) == {5: "started"}
    assert next_game(ada, 5)["id"] == game["id"]
    assert reason_out(ada, game)["status"] == "won"


def test_only_a_class_of_ones_own_takes_a_copy(app, teacher):
    assign(teacher)
    other = Teacher(app)
    assert teacher.post(f"{teacher.host}/assignments/copy", to=other.code).status_code == 404
    assert teacher.post(f"{teacher.host}/assignments/copy", to=teacher.code).status_code == 422
    assert other.see("/assignments") == {"assignments": []}
