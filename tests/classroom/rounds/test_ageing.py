"""A class costs no more as its rounds pile up, and what has ended stays ended."""

import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.classroom.school import LOSING, WINNING, Poller
from tests.support.boards import STRIP, TUNNEL
from tests.support.player import Player
from tests.support.released import DATA, load_site
from tests.support.sql import count_rows, run_sql
from webapp.classroom.rounds.policy import RoundPolicy
from webapp.classroom.rounds.service import close_rounds_that_ran_out
from webapp.infra import clock
from webapp.infra.database import Transaction

pytestmark = pytest.mark.both_databases


@pytest.fixture
def reads(monkeypatch):
    """`with reads() as found`: how many rows each statement gave, besides the session's own."""

    @contextmanager
    def counting():
        found, rows = [], Transaction.rows

        def counted(tx, statement, /, **values):
            result = rows(tx, statement, **values)
            if threading.current_thread().name != "worker":
                found.append(len(result))
            return result

        with monkeypatch.context() as patch:
            patch.setattr(Transaction, "rows", counted)
            yield found
        del found[0]

    return counting


def play_rounds(teacher, students, count):
    for _ in range(count):
        teacher.open(rank="reasoning")
        for student in students:
            student.begin(LOSING)
        teacher.do("/rounds/end")


def test_a_page_reads_no_more_rows_after_more_rounds(teacher, ada, bo, reads):
    costs = []
    for _ in range(2):
        play_rounds(teacher, (ada, bo), 6)
        with reads() as found:
            for path in (ada.class_page, teacher.screen, teacher.host):
                ada.visit(path)
        costs.append(found)
    assert costs[0] == costs[1]
    page = ada.visit(ada.class_page)
    assert "Round 12," in page.text and page.select_one("main a[href='/history']")


def test_a_304_is_one_statement_with_one_row(teacher, ada, bo, reads):
    play_rounds(teacher, (ada, bo), 2)
    teacher.open()
    ada.begin("2 2")
    host = teacher.host
    for path in (
        ada.class_page,
        f"{ada.class_page}/round",
        host,
        f"{host}/results",
        teacher.screen,
    ):
        poller = Poller(ada, path)
        with reads() as found:
            assert not poller.sees_a_change()
        assert found == [1], path


def test_a_student_who_comes_and_goes_changes_nobody_elses_page(teacher, ada, pass_time):
    play_rounds(teacher, [ada], 1)
    pollers = [Poller(ada, ada.class_page), Poller(ada, f"{ada.class_page}/round")]
    results = Poller(teacher, f"{teacher.host}/results")
    pass_time(1)
    teacher.admit("Late")
    assert not any(poller.sees_a_change() for poller in (*pollers, results))
    teacher.do(f"/students/{teacher.student('Late')['id']}/remove")
    assert not any(poller.sees_a_change() for poller in pollers)


def test_a_student_sees_the_top_ten_and_their_own_place(teacher):
    teacher.open()
    students = [teacher.admit(f"Pupil {number}") for number in range(1, 14)]
    for student in students:
        student.begin(LOSING)
    teacher.do("/rounds/end")
    last = students[-1]
    names = [cell.text for cell in last.visit(last.class_page).select(".leaderboard tbody th")]
    assert names == [f"Pupil {number}" for number in (*range(1, 11), 13)]
    assert len(last.get(last.class_page).json["overall"]) == 13


def test_stored_totals_are_the_sum_of_the_rounds(app, teacher, pass_time):
    chance, students = random.Random(3), [teacher.admit(name) for name in "ABC"]
    for _ in range(6):
        teacher.open(rank=chance.choice(("time", "reasoning")), retries=1)
        for student in chance.sample(students, 2):
            student.begin("3 0")
            pass_time(chance.randrange(5000))
            rest = [move for move in WINNING if move != "3 0"]
            student.begin(*chance.choice((rest, rest[:2], [LOSING])))
            student.begin(retry=1)
    teacher.do(f"/students/{teacher.student('B')['id']}/remove")
    results = teacher.see("/results")
    assert len(results["overall"]) == 2 and count_rows(app, "totals")
    for total in results["overall"]:
        rows = [
            r for one in results["rounds"] for r in one["leaderboard"] if r["name"] == total["name"]
        ]
        for field in total.keys() - {"place", "name"}:
            assert (total[field] or 0) == pytest.approx(sum(row[field] or 0 for row in rows)), field
    run_sql(app, "DELETE FROM totals")
    assert teacher.see("/results") == results


@pytest.mark.parametrize("ending", ["by the host", "by the next round", "by its time limit"])
def test_a_clock_set_back_reopens_no_round(app, teacher, ada, pass_time, ending):
    teacher.open(minutes=1)
    view = ada.begin("2 2")
    pass_time(10 * clock.SECOND)
    if ending == "by the host":
        teacher.do("/rounds/end")
    elif ending == "by the next round":
        teacher.open()
    else:
        pass_time(clock.MINUTE)
    seconds = ada.get(f"/games/{view['id']}").json["seconds"]
    close_rounds_that_ran_out(app.extensions["burrow"])
    pass_time(-clock.DAY)
    assert ada.move(view, "2 1").json["code"] == "round_ended"
    assert count_rows(app, "totals")
    assert teacher.see("/rounds")["rounds"][0]["phase"] == "ended"
    assert ada.get(f"/games/{view['id']}").json["seconds"] == seconds


@pytest.mark.parametrize(("days", "phase"), [(1, "ended"), (365, "open")])
def test_a_round_that_nobody_saw_end_stays_so_unless_the_clock_leapt(
    app, teacher, pass_time, days, phase
):
    teacher.open(minutes=600)
    app.extensions["burrow"].sweeper.sweep()
    pass_time(days * clock.DAY)
    close_rounds_that_ran_out(app.extensions["burrow"])
    app.extensions["burrow"].sweeper.sweep()
    pass_time(-days * clock.DAY)
    assert teacher.see()["round"]["phase"] == phase


def test_a_clock_that_is_behind_brings_no_deletion_forward(app, teacher, ada, pass_time):
    pass_time(-365 * clock.DAY)
    teacher.open()
    ada.post("/daily", game="gopher")
    pass_time(365 * clock.DAY)
    for _ in range(10):
        pass_time(clock.DAY)
        app.extensions["burrow"].sweeper.sweep()
    assert ada.get(ada.class_page).json["name"] == "Ada"


def test_a_move_from_the_last_moment_reaches_the_students_leaderboard(
    app, teacher, ada, bo, pass_time, monkeypatch
):
    app.extensions["burrow"].worker.stop()
    teacher.open(minutes=1)
    view = ada.begin(*WINNING[:-1])

    def poll_before_the_commit(*_):
        pass_time(clock.MINUTE)
        with ThreadPoolExecutor(1) as other:
            assert other.submit(bo.get, bo.class_page).result().json["overall"][0]["wins"] == 0

    monkeypatch.setattr(RoundPolicy, "on_move", poll_before_the_commit)
    assert ada.play(view, WINNING[-1])["status"] == "won"
    close_rounds_that_ran_out(app.extensions["burrow"])
    assert bo.get(bo.class_page).json["overall"][0]["wins"] == 1


def test_an_upgrade_corrects_the_rounds_that_were_stored(make_app, tmp_path, monkeypatch):
    then = json.loads((DATA / "site_0001.json").read_text("utf-8"))
    load_site("0001", tmp_path / "old")
    monkeypatch.setattr(clock, "now", lambda: then["now"] + 7 * clock.SECOND)
    app = make_app(data=tmp_path / "old", database_url="")
    teacher = Player(app)
    teacher.client.set_cookie("burrow", then["visitors"][1]["cookie"])
    host = teacher.get("/classes").json["classes"][0]["host_url"]
    (student,) = teacher.get(host).json["students"]
    # One step, on a board of 9 zones where the start is explored already.
    assert student["progress"] == pytest.approx(1 / 8)
    assert (student["seconds"], student["clock"]) == (0, pytest.approx(7, abs=0.5))
    monkeypatch.setattr(clock, "now", lambda: then["now"] - clock.DAY)
    assert [one["phase"] for one in teacher.get(f"{host}/rounds").json["rounds"]] == [
        "ended",
        "open",
    ]
    for game, layout in (("gopher", STRIP), ("escape", TUNNEL)):
        assert not teacher.post(f"{host}/rounds", game=game, layout=layout).json["secret"]
