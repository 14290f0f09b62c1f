"""A question's right answer and its proof, against every layout that fits what is shown."""

import random
from collections import Counter
from functools import cache

import pytest

from tests.classroom.questions.asking import ask, lose_a_round, on_the_wall, truth, wide_board
from tests.coach.claims.checking import read
from tests.coach.claims.said import facts_of
from tests.engine.driving import after, start
from tests.support.coach_sentences import Scene, class_question
from webapp.classroom.questions.asked_cells import MOST_ASKED, REACH, pose
from webapp.coach.catalog import COACHES
from webapp.coach.review import review
from webapp.course.lessons import LESSONS
from webapp.course.puzzles import Puzzle, solve, view_of
from webapp.engine.grid import Cell

BOARDS = {
    "crowded": ("gopher", {"width": 7, "height": 7, "gophers": 12, "deal": "classic"}, 60),
    "hard": ("gopher", {"preset": "small", "deal": "hard"}, 12),
    "escape": ("escape", {"preset": "small"}, 40),
}
"""Each with its game, its fields and how many to play."""


def assert_covers_all_that_is_asked(scene):
    reader = read(scene)
    asked = set(map(reader.facts.index, scene.puzzle.ask))
    assert scene.puzzle.question == "safest" or asked <= reader.explained | reader.known.keys()


def solution_on_the_wall(teacher):
    teacher.do("/questions/tally")
    teacher.do("/questions/proof")
    solution = on_the_wall(teacher)["solution"]
    named = {claim: [f"{x} {y}" for x, y in solution[claim]] for claim in ("safe", "hazard")}
    return named, solution["reason"]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lessons_question_has_the_true_answer_and_a_proof_of_all_of_it(teacher, lesson):
    question = ask(teacher, lesson)
    answer, reason = solution_on_the_wall(teacher)
    assert answer == truth(question)
    cells = tuple(Cell(*cell) for cell in question["ask"])
    data = question["game"], question["question"], tuple(question["rows"]), question["total"]
    puzzle = Puzzle(*data, cells)
    proof = solve(puzzle).reason
    assert str(proof) == reason
    assert_covers_all_that_is_asked(Scene(proof, view_of(puzzle), puzzle=puzzle))


def test_a_debriefs_question_is_about_the_mistake_without_the_students_flags(teacher, ada):
    lose_a_round(teacher, ada, ("flag 3 3", "2 0"))
    (debriefed,) = teacher.see("/rounds/1")["questions"]
    question = teacher.do("/questions", round=1, position=1)["question"]
    assert "F" in "".join(debriefed["rows"])
    assert question["rows"] == [row.replace("F", "+") for row in debriefed["rows"]]
    answer, _ = solution_on_the_wall(teacher)
    assert answer == truth(question)
    assert "2 0" in answer["hazard"] and debriefed["move"].removeprefix("dig ") in answer["safe"]


def test_the_largest_board(teacher, ada):
    layout = wide_board(100, 100)
    lose_a_round(teacher, ada, ["98 97"], layout=layout)
    question = teacher.do("/questions", round=1, position=1)["question"]
    assert all(x >= 98 - REACH for x, _ in question["ask"])
    answer, _ = solution_on_the_wall(teacher)
    assert "98 97" in answer["hazard"] and answer["safe"]
    for claim, symbol in (("safe", "."), ("hazard", "*")):
        cells = (map(int, cell.split()) for cell in answer[claim])
        assert {layout.split()[y][x] for x, y in cells} == {symbol}


def careless_move(dice, play):
    """Mostly the coach's safe move, so that games get far, and any guess."""
    view, game = play.view(), play.board.game
    hint = COACHES[game].hint(view)
    if not hint.risk and dice.random() < 0.85:
        return str(hint.move)
    if game == "escape":
        return dice.choice(["up", "down", "left", "right"])
    odds = COACHES[game].odds(view)
    cells = [(x, y) for y, row in enumerate(odds) for x, risk in enumerate(row) if risk]
    return "{} {}".format(*dice.choice(cells))


@cache
def slips_in(name):
    """Each position that a debrief could show: the player's view, their mistake and the layout."""
    found, (game, board, games) = [], BOARDS[name]
    for seed in range(games):
        dice, plays = random.Random(seed), [start(game, **board, seed=seed)]
        while plays[-1].status == "playing" and len(plays) < 60:
            plays.append(after(plays[-1], careless_move(dice, plays[-1])))
        for entry in review(plays[-1]).entries:
            if entry.judgement and entry.judgement.better:
                found.append((plays[entry.turn - 1].view(), entry.judgement, plays[-1].layout))
    return found


@pytest.mark.parametrize("boards", BOARDS)
def test_a_games_position_has_the_true_answer_and_every_sentence_holds(boards):
    for view, slip, layout in slips_in(boards):
        position = pose(view, slip)
        puzzle, solution = position.puzzle, solve(position.puzzle, position.view())
        # From the game's own view, so that nothing which the player knew can have been lost.
        facts, shown = facts_of(view), facts_of(position.view())
        risks = {cell: facts.risk(facts.index(cell)) for cell in puzzle.ask}
        assert risks == {cell: shown.risk(shown.index(cell)) for cell in puzzle.ask}
        assert 1 <= len(risks) <= MOST_ASKED and set(map(facts.index, risks)) <= facts.hidden
        assert slip.target in risks or facts.index(slip.target) in facts.met
        if puzzle.question == "safest":
            (best,) = solution.safe
            assert all(risks[best] < risks[cell] for cell in risks.keys() - {best})
        else:
            assert set(solution.safe) == {cell for cell in risks if risks[cell] == 0}
            assert set(solution.hazard) == {cell for cell in risks if risks[cell] == 1}
        assert_covers_all_that_is_asked(class_question(position, layout))


def test_those_positions_are_of_every_kind():
    seen = Counter()
    for boards in BOARDS:
        for view, slip, _ in slips_in(boards):
            position = pose(view, slip)
            seen[position.puzzle.game, position.puzzle.question] += 1
            seen["bombed"] += bool(position.bombed)
            seen["unsafe digit"] += bool(position.unsafe_digits)
    assert len(+seen) == 6, seen
