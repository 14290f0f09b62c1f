"""A long deletion goes in batches. Stopped between any two, it leaves the site sound."""

import time
from types import SimpleNamespace

import pytest

from tests.challenges import friends
from tests.classroom.assignments import set_work
from tests.classroom.school import LESSON, LOSING, Teacher
from tests.support.sql import count_rows, run_sql
from webapp.infra import database

pytestmark = pytest.mark.both_databases


@pytest.fixture
def between_batches(monkeypatch):
    """`between_batches(action)`. Each batch is as small as can be."""
    monkeypatch.setattr(database, "BATCH_SECONDS", 0)

    def install(action):
        pausing = SimpleNamespace(monotonic=time.monotonic, sleep=lambda pause: pause and action())
        monkeypatch.setattr(database, "time", pausing)

    return install


def outage():
    raise database.DatabaseUnavailable("stopped")


def copy_games(app, times):
    names = run_sql(app, "SELECT * FROM games LIMIT 1")[0]._fields
    columns = ", ".join("id || :copy" if name == "id" else name for name in names)
    for copy in range(times):
        run_sql(app, f"INSERT INTO games SELECT {columns} FROM games", copy=f"-{copy}")


def test_others_write_while_a_history_is_deleted(app, player, friend, between_batches):
    for _ in range(3):
        player.play(player.start(layout=LESSON), LOSING)
    left = []
    between_batches(lambda: left.append(friend.start() and player.get("/history").json["total"]))
    assert player.post("/history/delete").json == {"deleted": 3}
    assert left == [2, 1]
    assert count_rows(app, "known_boards") == 1


@pytest.mark.parametrize("path", ["/delete", "/students/remove"])
def test_the_sweep_finishes_a_seat_that_was_half_removed(app, between_batches, path):
    teacher = Teacher(app)
    teacher.open()
    student = teacher.admit("Ann")
    game = student.begin()
    copy_games(app, 6)
    between_batches(outage)
    seat = set_work.seat_id(teacher, "Ann")
    assert teacher.post(teacher.host + path, student=seat).status_code == 503
    assert 0 < count_rows(app, "games") < 64
    assert (teacher.see()["students"], student.move(game, LOSING).status_code) == ([], 404)
    between_batches(lambda: None)
    app.extensions["burrow"].sweeper.sweep()
    assert count_rows(app, "games") == 0
    assert run_sql(app, "SELECT id FROM sessions WHERE idle_from IS NULL") == []


def test_an_assignment_goes_a_student_at_a_time(app, between_batches):
    teacher = Teacher(app)
    students = [teacher.admit(name) for name in ("Ann", "Bo")]
    set_work.assign(teacher, boards=2)
    games = [set_work.lose(student, set_work.next_game(student)) for student in students]
    between_batches(outage)
    assert teacher.post(f"{teacher.host}/assignments/1/delete").status_code == 503
    assert count_rows(app, "games") == 1
    assert len(teacher.see("/markbook")["students"]) == 2
    again = [one.post(f"{one.class_page}/assignments/1/next").json["code"] for one in students]
    assert again == ["assignment_closed"] * 2
    between_batches(lambda: None)
    teacher.do("/assignments/1/delete")
    assert count_rows(app, "games") == count_rows(app, "assignments") == 0
    assert "deleted this assignment" in students[0].get(f"/games/{games[0]['id']}").json["error"]


def test_students_can_be_removed_while_their_assignment_is(app, between_batches):
    def remove_both():
        between_batches(lambda: None)
        teacher.do("/students/remove", student=seats)

    teacher = Teacher(app)
    students = [teacher.admit(name) for name in ("Ann", "Bo")]
    seats = [set_work.seat_id(teacher, name) for name in ("Ann", "Bo")]
    set_work.assign(teacher, boards=2)
    for student in students:
        set_work.lose(student, set_work.next_game(student))
    between_batches(remove_both)
    teacher.do("/assignments/1/delete")
    assert count_rows(app, "seats") == count_rows(app, "assignments") == 0


def test_a_challenge_goes_a_few_entries_at_a_time(app, player, between_batches):
    path = friends.make(player)
    for number in range(21):
        friends.entrant(app, path, f"Friend {number}")
    between_batches(outage)
    assert player.post(f"{path}/delete").status_code == 503
    assert (count_rows(app, "challenge_entries"), player.get(path).status_code) == (1, 200)
    assert player.post(f"{path}/play", name="Again").json["code"] == "no_such_challenge"
    between_batches(lambda: None)
    assert player.post(f"{path}/delete").status_code == 200
    assert (count_rows(app, "challenges"), count_rows(app, "games")) == (0, 21)
