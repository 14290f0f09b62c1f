"""Dates go by a class's own clocks, in summer and in winter."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.classroom.assignments.set_work import assign, seat_id
from webapp.infra import clock

NEW_YORK = "America/New_York"


@pytest.fixture(autouse=True)
def _february_2027(pass_time):
    pass_time(int(datetime.fromisoformat("2027-02-01T12:00Z").timestamp() * 1000) - clock.now())


def local(moment, zone=NEW_YORK):
    return datetime.fromisoformat(moment).astimezone(ZoneInfo(zone)).strftime("%Y-%m-%d %H:%M")


def assert_whole_weeks(unit, start, zone=NEW_YORK):
    for one in unit:
        first = date.fromisoformat(start) + timedelta(weeks=one["week"] - unit[0]["week"])
        opens = first + timedelta(days=4 if one["check"] == "after" else 0)
        assert local(one["opens"], zone) == f"{opens} 00:00"
        assert local(one["deadline"], zone) == f"{first + timedelta(days=6)} 23:59"


@pytest.mark.parametrize(
    ("zone", "start"),
    [
        (NEW_YORK, "2027-10-25"),
        (NEW_YORK, "2027-03-01"),
        ("Australia/Lord_Howe", "2027-03-22"),
        ("Asia/Kathmandu", "2027-03-22"),
    ],
)
def test_weeks_keep_their_local_times_when_added_moved_and_copied(teacher, zone, start):
    unit = teacher.do("/assignments/unit", start=start, time_zone=zone, utc_offset="+09:00")
    assert_whole_weeks(unit["assignments"], start, zone)
    code = teacher.post("/classes", name="7C").json["code"]
    copied = teacher.do("/assignments/copy", to=code, start="2027-09-20")["assignments"]
    assert_whole_weeks(copied, "2027-09-20", zone)
    moved = teacher.do("/assignments/reschedule", week=2, start="2027-11-01")["assignments"]
    assert_whole_weeks(moved, "2027-11-01", zone)
    assert {one["time_zone"] for one in teacher.get("/classes").json["classes"]} == {zone}


@pytest.mark.parametrize("start", ["", "2027-03-08"])
def test_a_copy_keeps_its_times_of_day_in_the_other_classs_zone(teacher, start):
    teacher.do("/assignments/unit", start="2027-03-01", time_zone="Europe/Madrid")
    code = teacher.post("/classes", name="7C", time_zone=NEW_YORK).json["code"]
    copied = teacher.do("/assignments/copy", to=code, start=start)["assignments"]
    assert_whole_weeks(copied, start or "2027-03-01")
    assert teacher.see()["time_zone"] == "Europe/Madrid"


def test_a_first_day_with_no_midnight_shifts_no_later_week(teacher):
    zone = "America/Santiago"
    unit = teacher.do("/assignments/unit", start="2027-09-05", time_zone=zone)["assignments"]
    assert local(unit[0]["opens"], zone) == "2027-09-05 01:00"
    assert_whole_weeks(unit[5:], "2027-09-12", zone)


@pytest.mark.parametrize(
    ("typed", "opens", "due"),
    [("2027-03-14 02:30", "07:30", "07:30"), ("2027-11-07 01:30", "05:30", "06:30")],
)
def test_a_skipped_or_repeated_time_cuts_nobody_short(teacher, typed, opens, due):
    teacher.do("/settings", time_zone=NEW_YORK)
    assert teacher.do("/assignments", lesson="one-one", opens=typed)["opens"][11:16] == opens
    assert teacher.do("/assignments", lesson="one-one", deadline=typed)["deadline"][11:16] == due


@pytest.mark.both_databases
def test_every_deadline_is_read_and_shown_in_the_zone_that_the_class_remembers(teacher, ada):
    assign(teacher, deadline="2027-07-02", time_zone=" america/new york ")
    assign(teacher, deadline="2027-07-01 16:00")
    path = f"/assignments/1/students/{seat_id(teacher, 'Ada')}/extend"
    assert local(teacher.do(path, deadline="2027-12-01")["deadline"]) == "2027-12-01 23:59"
    ada.visit(ada.class_page)
    assert "1 Jul 2027, 16:00 EDT" in ada.text and "1 Dec 2027, 23:59 EST" in ada.text
    teacher.visit(f"{teacher.host}/assignments/1")
    assert "2 Jul 2027, 23:59 EDT" in teacher.text
    assert not teacher.page.select("[name=time_zone], [name=utc_offset]")


def test_an_offset_alone_is_obeyed_and_not_remembered(teacher):
    teacher.do("/settings", time_zone="Europe/Madrid")
    unit = teacher.do("/assignments/unit", start="2027-10-25", utc_offset="-04:00")["assignments"]
    assert {one["deadline"][11:16] for one in unit} == {"03:59"}
    assert teacher.see()["time_zone"] == "Europe/Madrid"


def test_without_scripts_a_zone_is_chosen_once_and_changed_under_settings(teacher):
    teacher.visit(f"{teacher.host}/assignments")
    teacher.submit("Add the unit", start="2027-03-01", time_zone=NEW_YORK)
    before = teacher.see("/assignments")
    assert_whole_weeks(before["assignments"], "2027-03-01")
    teacher.visit(f"{teacher.host}/settings")
    teacher.submit("Set the time zone", time_zone="Asia/Tokyo")
    assert teacher.see()["time_zone"] == "Asia/Tokyo" and teacher.see("/assignments") == before


@pytest.mark.parametrize(
    "name",
    [
        "Mars/Olympus",
        "../../etc/passwd",
        "/etc/localtime",
        "localtime",
        "Europe",
        "zone.tab",
        "right/UTC",
        "+02:00",
        "Europe/Madrid\0",
        "x" * 5000,
    ],
    ids=lambda name: ascii(name[:16]),
)
def test_a_bad_zone_is_refused_wherever_one_is_taken(teacher, name):
    board = {"game": "gopher", "preset": "small"}
    for path, fields in (
        ("/classes", {"name": "7C"}),
        ("/daily", {"game": "gopher"}),
        (f"{teacher.host}/settings", {}),
        (f"{teacher.host}/assignments", board),
        (f"{teacher.host}/assignments/unit", {}),
    ):
        answer = teacher.post(path, time_zone=name, **fields)
        assert answer.status_code == 422 and "time zone by its name" in answer.json["error"]
    assert teacher.see()["time_zone"] is None and teacher.see("/assignments")["assignments"] == []


def test_the_daily_goes_by_a_named_zone(teacher):
    teacher.post("/daily", game="gopher", time_zone="Pacific/Auckland", utc_offset="-08:00")
    assert teacher.get("/daily").json["date"] == "2027-02-02"
    teacher.visit("/")
    teacher.submit("#daily button")
    assert teacher.response.status_code == 200
    assert teacher.get("/daily").json["date"] == "2027-02-02"
