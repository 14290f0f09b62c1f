"""Assignments with the same boards for all: their ranking, and the lock against scouting."""

import csv
import io
import random
from itertools import pairwise

import pytest

from tests.classroom.assignments.set_work import EASY, assign, go_on, in_days, next_game, stored
from tests.classroom.school import LESSON, LOSING, WINNING
from webapp.classroom.classes.service import lock_due_classes
from webapp.coach.catalog import COACHES
from webapp.infra import clock

pytestmark = pytest.mark.both_databases


def places(teacher):
    """The same in the table and in the markbook's file."""
    table = {row["name"]: row["place"] for row in teacher.see("/assignments/1")["leaderboard"]}
    text = teacher.client.get(f"{teacher.host}/markbook.csv").text
    rows = list(csv.reader(io.StringIO(text)))[1:]
    assert table == {row[0]: int(row[-1]) for row in rows if row[-1]}
    return table


@pytest.mark.parametrize("seed", range(3))
def test_whoever_stops_earlier_in_the_same_play_never_ranks_higher(teacher, seed):
    chance, moves, leader = random.Random(seed), [], teacher.admit("All")
    assign(teacher, **EASY, seed=f"oak {seed}", boards=3)
    while (step := go_on(leader)).status_code == 201:
        view = step.json
        while view["status"] == "playing":
            cells = [
                (x, y) for y, r in enumerate(view["rows"]) for x, s in enumerate(r) if s == "+"
            ]
            hint = COACHES["gopher"].hint(stored(leader, view).view(reveal=False))
            gamble = "{} {}".format(*chance.choice(cells))
            moves.append(gamble if chance.random() < 0.3 else str(hint.move))
            view = leader.play(view, moves[-1])
    stops = sorted(chance.sample(range(1, len(moves)), min(6, len(moves) - 1)))
    for stop in stops:
        quitter, view = teacher.admit(f"Quit {stop}"), None
        for move in moves[:stop]:
            view = view if view and view["status"] == "playing" else next_game(quitter)
            view = quitter.play(view, move)
    table = places(teacher)
    in_order = [table.get(name, 99) for name in (*(f"Quit {stop}" for stop in stops), "All")]
    assert all(less >= more for less, more in pairwise(in_order))
    assert len(table) > 1 and in_order[-1] < in_order[-2]


def test_losing_at_once_ranks_below_losing_late(teacher, ada, bo):
    assign(teacher, game="gopher", layout=LESSON)
    ada.play(next_game(ada), LOSING), bo.play(next_game(bo), *WINNING[:3], LOSING)
    assert places(teacher) == {"Bo": 1, "Ada": 2}


def may_join(teacher, name="Scout"):
    visitor = teacher.app.test_client()
    fields = {"code": teacher.code, "name": name}
    answer = visitor.post("/join", data=fields, headers={"Accept": "application/json"})
    return answer.status_code == 201


def test_a_class_that_nobody_has_joined_stays_open_and_says_so(teacher):
    assign(teacher, same=1, locked=1)
    assert may_join(teacher, "First") and may_join(teacher, "Second")
    assert "not locked" in teacher.visit(f"{teacher.host}/assignments/1").select_one("#lock").text


def test_the_form_locks_the_class_for_secret_shared_boards_only(teacher, ada):
    assign(teacher, same=1), assign(teacher, locked=1), assign(teacher, seed="oak", locked=1)
    assert not teacher.see()["locked"]
    teacher.visit(f"{teacher.host}/assignments/new")
    teacher.submit("Set the assignment", same="1", locked="0")
    assert not teacher.see()["locked"]
    teacher.visit(f"{teacher.host}/assignments/new")
    teacher.submit("Set the assignment", same="1")
    assert "The class is locked" in teacher.text and not may_join(teacher)
    teacher.do("/settings", locked=0), teacher.do("/assignments/5", title="Race")
    assert may_join(teacher)


@pytest.mark.parametrize("first", ["a join", "the chore", "an unlocking", "opening by hand"])
def test_a_scheduled_assignment_locks_the_class_once_when_it_opens(app, teacher, pass_time, first):
    assign(teacher, same=1, locked=1, opens=in_days(1))
    assert may_join(teacher, "Early")
    if first == "opening by hand":
        teacher.do("/assignments/1/reopen")
    else:
        pass_time(clock.DAY)
    if first == "the chore":
        lock_due_classes(app.extensions["burrow"])
        assert teacher.see()["locked"]
    if first != "an unlocking":
        assert not may_join(teacher)
    teacher.do("/settings", locked=0)
    lock_due_classes(app.extensions["burrow"])
    assert may_join(teacher, "Late")
