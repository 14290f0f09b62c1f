"""Which positions a debrief shows, what it counts, and what it costs."""

import random
from collections import defaultdict

import pytest

from tests.classroom.school import LOSING
from tests.support.coaching import heard
from tests.support.sql import until_marked
from webapp.classroom.rounds.mistakes import DebriefQuestion, Slip, Trap, choose
from webapp.coach.protocol import Hint, Judgement, Technique, Verdict
from webapp.coach.review import review
from webapp.engine import links
from webapp.engine.board import layout_of
from webapp.engine.grid import Cell
from webapp.engine.protocol import Move
from webapp.games import solving
from webapp.games.solving import Memory

GARDEN = "S....\n.....\n.....\n.*.*.\n.....\n*...."
THE_LONG_WAY = ("2 3", "0 3", "2 4", "1 5", "0 4")


def questions_of(teacher):
    teacher.do("/rounds/end")
    return teacher.see("/rounds/1")["questions"]


def test_it_shows_the_position_that_most_faced_whatever_their_flags(teacher):
    teacher.open(layout=GARDEN)
    teacher.admit("Hasty").begin("0 5")
    for name, flags in {"Ada": ["flag 1 3"], "Bo": ["flag 4 5"], "Cy": [], "Di": []}.items():
        student = teacher.admit(name)
        faced = student.begin(*THE_LONG_WAY, *flags)
        student.play(faced, "0 5")
    asked = [one for one in questions_of(teacher) if one["harmed"]]
    counts = [(one["rows"], one["students"], one["harmed"], one["elsewhere"]) for one in asked]
    assert counts == [(faced["rows"], 4, 4, 1)]
    teacher.visit(f"{teacher.host}/rounds/1")
    assert "Position 1 tripped 4 students at 0 5" in heard(teacher.page)
    assert "1 more student risked that cell from another position." in teacher.text


def test_one_position_is_asked_once_about_the_cell_that_most_risked(teacher):
    teacher.do("/rounds", game="gopher", seed="hello")
    for number, cell in enumerate(["2 9", "9 8", "9 8", "7 7", "7 7", "7 7"]):
        teacher.admit(f"Student {number}").begin(cell)
    (only,) = questions_of(teacher)
    assert (only["risked"]["x"], only["risked"]["y"], only["students"]) == (7, 7, 3)


def test_a_cell_whose_commonest_position_is_taken_is_asked_from_another(teacher):
    teacher.open(layout=GARDEN)
    for number, cell in enumerate(["1 3"] * 3 + ["0 5"] * 2):
        teacher.admit(f"Student {number}").begin(cell)
    teacher.admit("Ada").begin(*THE_LONG_WAY, "0 5")
    asked = [
        (one["risked"]["x"], one["students"], one["elsewhere"]) for one in questions_of(teacher)
    ]
    assert asked == [(1, 3, 0), (0, 1, 2)]


def random_move(chance, view, link):
    if view["game"] == "escape":
        return chance.choice(["up", "down", "left", "right", "check", "check", "bomb"])
    cells = [(x, y) for y, row in enumerate(view["rows"]) for x, s in enumerate(row) if s == "+"]
    hidden = layout_of(links.decode(link)).rows
    lucky = [(x, y) for x, y in cells if hidden[y][x] != "*" or chance.random() < 0.3]
    return "{} {}".format(*chance.choice(lucky[:3]))


@pytest.mark.parametrize(("game", "seed"), [("gopher", "a"), ("gopher", "b"), ("escape", "d")])
def test_the_counts_are_of_the_position_shown_and_no_answer_comes_twice(teacher, game, seed):
    teacher.do("/rounds", game=game, preset="small", seed=seed)
    link = teacher.start(game, preset="small", seed=seed)["link"]
    chance, tried, hurt = random.Random(seed), defaultdict(set), defaultdict(set)
    for name in "ABCDEFGH":
        student = teacher.admit(name)
        view = student.begin()
        while view["status"] == "playing" and view["turn"] < 8:
            move = random_move(chance, view, link)
            before, view = view, student.play(view, move)
            cell = (view["x"], view["y"]) if game == "escape" else tuple(map(int, move.split()))
            tried[tuple(before["rows"]), cell].add(name)
            if view["status"] == "lost" or view.get("lives", 0) < before.get("lives", 0):
                hurt[tuple(before["rows"]), cell].add(name)
    questions = questions_of(teacher)
    assert len(questions) > 1
    for one in questions:
        shown = tuple(one["rows"]), (one["risked"]["x"], one["risked"]["y"])
        assert (one["students"], one["harmed"]) == (len(tried[shown]), len(hurt[shown]))
    for field in ("rows", "reason", "risked"):
        assert len({str(one[field]) for one in questions}) == len(questions)


def test_another_technique_comes_before_more_of_the_same():
    def question(x, students, technique):
        cell, answer = Cell(x, 0), Cell(x, 1)
        slip = Slip(1, Move("dig", cell), Judgement(Verdict.GAMBLE, 0.5, cell, 0), bytes([x]))
        hint = Hint(Move("dig", answer), 0, "", "", "", technique, target=answer)
        return DebriefQuestion(Trap("seat", slip, students, 0, 0), None, hint, None)

    easy, hard, *_ = Technique
    offered = [question(x, 9 - x, technique) for x, technique in enumerate([easy] * 3 + [hard])]
    by_trap = {one.trap: one for one in offered}
    assert [one.trap.students for one in choose(list(by_trap), by_trap.get)] == [9, 8, 6]


def test_a_join_a_rename_or_a_removal_solves_nothing_again(app, teacher, monkeypatch):
    teacher.open()
    for name, moves in {"Ada": [LOSING], "Bo": ["2 2", LOSING], "Cy": ["2 2"], "Di": []}.items():
        teacher.admit(name).begin(*moves)
    until_marked(app)
    # As in a class so large that its reviews push each other out.
    for name in ("_reviews", "_hints"):
        monkeypatch.setattr(solving, name, Memory(0))
    solvers, solved = app.extensions["burrow"].solvers, []
    run = solvers.run
    monkeypatch.setattr(solvers, "run", lambda *args: solved.append(args[1]) or run(*args))
    questions = questions_of(teacher)
    assert solved.count(review) == 4
    solved.clear()

    teacher.admit("Ed")
    teacher.do(f"/students/{teacher.student('Ada')['id']}/rename", name="Ida")
    teacher.do(f"/students/{teacher.student('Cy')['id']}/remove")
    debrief = teacher.see("/rounds/1")
    assert {one["name"] for one in debrief["students"]} == {"Ida", "Bo", "Di", "Ed"}
    assert (debrief["questions"], solved) == (questions, [])

    teacher.do(f"/students/{teacher.student('Ida')['id']}/remove")
    assert teacher.see("/rounds/1")["losses"] == [{"x": 2, "y": 0, "students": 1}]
    assert review not in solved
