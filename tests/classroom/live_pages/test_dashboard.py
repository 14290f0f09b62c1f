import pytest

from tests.classroom.school import LOSING, WINNING, Poller
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def test_the_dashboard_changes_with_every_event_and_only_then(teacher, ada, pass_time):
    dashboard = Poller(teacher, teacher.host)
    for event in (
        lambda: teacher.admit("Bo"),
        lambda: teacher.open(minutes=5, hints=1),
        ada.begin,
        lambda: ada.begin("flag 2 0"),
        lambda: ada.post(f"/games/{ada.begin()['id']}/hint"),
        lambda: pass_time(45 * clock.SECOND),
        lambda: pass_time(75 * clock.SECOND),
        lambda: pass_time(3 * clock.MINUTE),
        lambda: ada.post(f"{ada.class_page}/leave"),
    ):
        event()
        assert dashboard.sees_a_change()
        pass_time(1)
        assert not dashboard.sees_a_change()


def test_students_polls_ignore_each_others_moves(teacher, ada, bo, pass_time):
    teacher.open(minutes=1)
    polls = [Poller(ada, ada.class_page), Poller(ada, f"{ada.class_page}/round")]
    bo.begin(*WINNING)
    assert not any(poll.sees_a_change() for poll in polls)
    pass_time(clock.MINUTE)
    assert all(poll.sees_a_change() for poll in polls)


def test_a_name_that_the_host_changes_leaves_every_leaderboard(teacher, ada, bo, pass_time):
    teacher.open()
    bo.begin(*WINNING)
    teacher.do("/rounds/end")
    polls = [Poller(ada, ada.class_page), Poller(teacher, teacher.screen)]
    student = f"/students/{teacher.student('Bo')['id']}"
    for change in ("rename", "remove"):
        pass_time(1)
        teacher.do(f"{student}/{change}", name="Polite")
        assert all(poll.sees_a_change() for poll in polls)


def test_stuck_and_quiet(teacher, ada, bo, pass_time):
    def alerts():
        return [one["alert"] for one in teacher.see()["students"]]

    teacher.open()
    ada.begin(), bo.begin()
    pass_time(50 * clock.SECOND)
    ada.begin("flag 2 0"), bo.begin("2 2")
    assert alerts() == ["stuck", None]
    pass_time(2 * clock.MINUTE)
    assert alerts() == ["quiet", "quiet"]
    teacher.do("/rounds/pause")
    teacher.do("/rounds/resume")
    assert alerts() == [None, None]


def test_a_thumbnail_follows_its_board_and_opens_it(teacher, ada):
    def paths():
        drawn = teacher.visit(teacher.host).select(".student-card path")
        return {path["class"][0]: path["d"] for path in drawn if path["d"]}

    teacher.open()
    ada.begin()
    assert paths() == {"clear": "M0 0h1M0 1h1", "clue": "M1 0h1M1 1h1M0 2h2"}
    ada.begin(LOSING)
    assert paths()["harm"] == "M2 0h1"
    page = teacher.follow(".student-card")
    assert page.select("#board .hit") and not page.select("#board .gopher")
    assert page.select_one(".without-script a").text == "Refresh"


def test_the_ranking_follows_its_stated_rule(teacher, pass_time):
    def win(student, seconds):
        student.begin(WINNING[0])
        pass_time(seconds * clock.SECOND)
        student.begin(*WINNING[1:])

    def places(table):
        return [(row["place"], row["name"]) for row in table]

    names = ("slow", "fast", "tied", "helped", "far", "near", "absent")
    students = {name: teacher.admit(name) for name in names}
    teacher.open(hints=1)
    students["helped"].post(f"/games/{students['helped'].begin()['id']}/hint")
    for name, seconds in (("slow", 9), ("fast", 5), ("tied", 5), ("helped", 1)):
        win(students[name], seconds)
    students["far"].begin("2 2", LOSING)
    students["near"].begin()
    expected = [(1, "fast"), (1, "tied"), (3, "slow"), (4, "helped"), (5, "far"), (6, "near")]
    assert places(teacher.see()["leaderboard"]) == expected
    teacher.open()
    win(students["helped"], 60)
    students["slow"].begin("2 2")
    assert places(teacher.see("/results")["overall"])[:3] == [
        (1, "helped"),
        (2, "slow"),
        (3, "fast"),
    ]


def test_a_hidden_leaderboard_reaches_neither_wall_nor_students(teacher, ada, bo):
    teacher.open()
    bo.begin(*WINNING)
    teacher.do("/rounds/end")
    for shown in (True, False):
        teacher.do("/settings", show_leaderboard=int(shown))
        for path in (teacher.screen, ada.class_page):
            assert ("First attempts only" in str(ada.visit(path))) == shown
            assert bool(ada.get(path).json["overall"]) == shown
