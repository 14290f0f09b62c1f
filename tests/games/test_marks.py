"""A finished game gets one mark, whatever befalls the worker, and none is made up meanwhile."""

import threading

import pytest

from tests.challenges.friends import RISKY_WIN, enter, entrant, entries, make, rematch
from tests.classroom.assignments.set_work import assign, next_game, row_of
from tests.classroom.school import LESSON, LOSING, WINNING, Poller, Teacher
from tests.support.server import wait_until
from tests.support.sql import count_rows, run_sql, until_marked
from webapp.coach.review import review
from webapp.games import marks
from webapp.infra import clock
from webapp.infra.worker import Worker

pytestmark = pytest.mark.both_databases


@pytest.fixture
def teacher(app):
    return Teacher(app)


@pytest.fixture
def solver(monkeypatch):
    """A slow one: reviews wait until it is `set`, and requests soon tire of waiting."""
    free = threading.Event()
    monkeypatch.setattr(marks, "review", lambda play: free.wait() and review(play))
    monkeypatch.setattr(marks, "PATIENCE_SECONDS", 0.01)
    yield free
    free.set()


def gambles(table):
    return [(row["name"], row["gambles"]) for row in table]


def test_a_solo_game_gets_a_mark_even_if_its_first_move_ends_it(app, player):
    won = player.play(player.start(layout=LESSON), *RISKY_WIN)
    at_once = player.start(layout=LESSON, move=LOSING)
    player.start(layout=LESSON)
    assert at_once["status"] == "lost"
    until_marked(app)
    assert dict(run_sql(app, "SELECT game_id, gambles FROM marks")) == {
        won["id"]: 1,
        at_once["id"]: 1,
    }


def test_a_round_shows_and_stores_no_missing_mark_as_zero(app, teacher, solver, pass_time):
    ada, bo = teacher.admit("Ada"), teacher.admit("Bo")
    teacher.open(rank="reasoning", minutes=1)
    solver.set()
    bo.begin(*RISKY_WIN)
    until_marked(app)
    solver.clear()
    ada.begin(*WINNING)
    pass_time(clock.MINUTE)
    # The review is still under way, and holds up no other job.
    wait_until(lambda: run_sql(app, "SELECT ended FROM rounds") == [(True,)])
    teacher.open()
    assert not count_rows(app, "totals")
    assert gambles(teacher.see("/results")["overall"]) == [("Bo", 1), ("Ada", None)]
    assert gambles(ada.get(ada.class_page).json["overall"]) == [("Bo", 1), ("Ada", None)]
    assert "Being marked" in teacher.visit(f"{teacher.host}/results").text
    assert "being marked" in teacher.get(f"{teacher.host}/results.csv").text
    assert ada.visit(ada.class_page).text.count("Being marked") == 1
    polls = [Poller(ada, path) for path in (ada.class_page, teacher.host, teacher.screen)]
    solver.set()
    until_marked(app)
    assert all(poll.sees_a_change() for poll in polls)
    assert gambles(ada.get(ada.class_page).json["overall"]) == [("Ada", 0), ("Bo", 1)]


def test_an_assignment_shows_no_missing_mark_as_zero(app, teacher, solver):
    ada, bo = teacher.admit("Ada"), teacher.admit("Bo")
    assign(teacher, game="gopher", layout=LESSON)
    solver.set()
    bo.play(next_game(bo), *RISKY_WIN)
    until_marked(app)
    solver.clear()
    ada.play(next_game(ada), *WINNING)
    assert gambles(teacher.see("/assignments/1")["leaderboard"]) == [("Bo", 1), ("Ada", None)]
    assert {skill["made"] for skill in row_of(teacher, "Ada")["skills"]} == {None}
    _, adas, bos = teacher.get(f"{teacher.host}/markbook.csv").text.splitlines()
    assert adas.endswith('"being marked"') and "being marked" not in bos
    assert teacher.visit(f"{teacher.host}/markbook").text.count("Being marked") == 1
    page = teacher.visit(f"{teacher.host}/assignments/1")
    for part in ("#tournament", "#students"):
        assert page.select_one(part).text.count("Being marked") == 1
    poll = Poller(teacher, f"{teacher.host}/assignments/1")
    solver.set()
    until_marked(app)
    assert poll.sees_a_change()
    assert gambles(teacher.see("/assignments/1")["leaderboard"]) == [("Ada", 0), ("Bo", 1)]


def test_an_entry_gets_its_mark_even_if_its_game_is_deleted_first(app, player, solver):
    carried = player.play(player.start(layout=LESSON), *RISKY_WIN)
    path = make(player, "Ada", game_id=carried["id"])
    bo = entrant(app, path, "Bo", *WINNING)
    for owner, game in ((player, carried), (bo, bo.view)):
        assert owner.post(f"/games/{game['id']}/delete").status_code == 200
    poll = Poller(bo, rematch(bo, path))
    assert {entry["gambles"] for entry in entries(bo, path).values()} == {None}
    assert bo.visit(path).text.count("Being marked") == 2
    solver.set()
    until_marked(app)
    app.extensions["burrow"].sweeper.sweep()
    assert poll.sees_a_change()
    assert gambles(entries(bo, path).values()) == [("Bo", 0), ("Ada", 1)]
    assert [row["points"] for row in bo.get(path).json["score"]] == [1, 0]
    player.post(f"{path}/delete")
    app.extensions["burrow"].sweeper.sweep()
    assert not count_rows(app, "marks")


def test_two_sites_that_start_with_work_pending_count_each_game_once(
    make_app, app, teacher, solver, monkeypatch
):
    ada, bo = teacher.admit("Ada"), teacher.admit("Bo")
    for number in (1, 2, 3):
        assign(teacher, game="gopher", layout=LESSON)
        bo.play(next_game(bo, number), *WINNING)
    solver.set()
    until_marked(app)
    solver.clear()
    for number in (1, 2, 3):
        ada.play(next_game(ada, number), *WINNING)
    app.extensions["burrow"].close()
    # Each review waits for the other site's, so both make every mark.
    together = threading.Barrier(2)
    monkeypatch.setattr(marks, "review", lambda play: (together.wait(30), review(play))[1])
    sites = make_app(), make_app()
    until_marked(app)
    for site in sites:
        site.extensions["burrow"].close()
    skills = row_of(teacher, "Ada")["skills"]
    assert skills == row_of(teacher, "Bo")["skills"] and any(one["made"] for one in skills)


def test_a_game_that_fails_blocks_no_other_and_is_tried_again(app, player, monkeypatch, pass_time):
    path = make(player)
    with monkeypatch.context() as patch:
        patch.setattr(marks, "review", lambda play: review(play if play.turn == 7 else None))
        entrant(app, path, "Ada", "flag 2 0", *RISKY_WIN)
        entrant(app, path, "Bo", *RISKY_WIN)
        until_marked(app, but=1)
        assert gambles(entries(player, path).values()) == [("Bo", 1), ("Ada", None)]
    pass_time(clock.SECOND)
    app.extensions["burrow"].worker.wake()
    until_marked(app)
    assert entries(player, path)["Ada"]["gambles"] == 1


def test_a_class_goes_first_and_then_the_newest_game(app, player, teacher, monkeypatch, pass_time):
    order, free = [], threading.Event()

    def slowly(play):
        order.append(play.turn)
        return free.wait() and review(play)

    def lose(who, view, turns):
        pass_time(clock.SECOND)
        who.play(view, *(["flag 3 3", "unflag 3 3"] * turns)[: turns - 1], LOSING)

    monkeypatch.setattr(marks, "review", slowly)
    ada, bo = teacher.admit("Ada"), teacher.admit("Bo")
    assign(teacher, game="gopher", layout=LESSON)
    lose(player, player.start(layout=LESSON), 1)
    wait_until(lambda: order)
    lose(player, player.start(layout=LESSON), 2)
    lose(ada, next_game(ada), 3)
    lose(bo, next_game(bo), 4)
    lose(player, player.start(layout=LESSON), 5)
    assert run_sql(app, "SELECT count(saved) FROM marks") == [(0,)]
    free.set()
    until_marked(app)
    assert order == [1, 3, 4, 5, 2]


def test_a_review_that_fails_is_tried_again_until_the_game_is_found_damaged(
    app, teacher, monkeypatch, pass_time
):
    tries, ada = [], teacher.admit("Ada")
    monkeypatch.setattr(marks, "review", lambda play: tries.append(play) or 1 / 0)
    teacher.open(rank="reasoning")
    ada.begin(*RISKY_WIN)
    for failures in (1, 2, 3):
        wait_until(lambda n=failures: run_sql(app, "SELECT failures FROM marks") == [(n,)])
        assert len(tries) == failures and "Being marked" in teacher.visit(teacher.host).text
        if failures == 3:
            run_sql(app, "UPDATE games SET saved = :junk", junk=b"junk")
        pass_time(2 ** (failures - 1) * clock.SECOND)
        app.extensions["burrow"].worker.wake()
    until_marked(app)
    assert run_sql(app, "SELECT accuracy, ideas FROM marks") == [(None, "[]")]
    assert "Being marked" not in teacher.visit(f"{teacher.host}/results").text


def test_only_a_pages_poll_is_answered_without_waiting(app, player, solver, monkeypatch):
    path = make(player)
    poll = Poller(player, path)
    enter(player, path, "Maker", *RISKY_WIN)
    monkeypatch.setattr(marks, "PATIENCE_SECONDS", 1e9)
    assert poll.sees_a_change()
    threading.Timer(0.1, solver.set).start()
    assert entries(player, path)["Maker"]["gambles"] == 1


def test_a_job_that_fails_stops_no_other(caplog):
    turns = []
    worker = Worker([lambda: 1 / 0, lambda: turns.append(worker.wake())])
    worker.start()
    wait_until(lambda: len(turns) > 1)
    worker.stop()
    assert "ZeroDivisionError" in caplog.text
