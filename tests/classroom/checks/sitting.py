"""Short cuts for setting checks and taking them."""

from tests.classroom.assignments.set_work import go_on
from tests.course.puzzle_facts import Facts
from tests.support import learning
from webapp.classroom.checks.paper import PUZZLES
from webapp.course.puzzles import Puzzle


def set_check(teacher, kind, **fields):
    """Its number."""
    return teacher.do("/assignments", check=kind, **fields)["number"]


def reasoned(puzzle):
    """The right answer, by listing the layouts that fit, and not by the site's prover."""
    ask = tuple(map(tuple, puzzle["ask"]))
    facts = Facts(Puzzle(puzzle["game"], puzzle["question"], puzzle["rows"], puzzle["total"], ask))
    sure = (
        facts.certain(ask) if puzzle["question"] == "prove" else {min(ask, key=facts.risk): False}
    )
    return {
        claim: [f"{x} {y}" for (x, y), hazard in sure.items() if hazard == (claim == "hazard")]
        for claim in ("safe", "hazard")
    }


def mistaken(puzzle):
    right = reasoned(puzzle)["safe"]
    return {"safe": [next(cell for cell in map(str, learning.asked(puzzle)) if cell not in right)]}


def sit(student, number, results):
    """Answers a puzzle for each of `results`, 1 for right and 0 for wrong. Gives the puzzles."""
    puzzles = []
    for result in results:
        puzzles.append(puzzle := go_on(student, number).json)
        said = reasoned(puzzle) if result == "1" else mistaken(puzzle)
        fields = {f"at {cell}": claim for claim in said for cell in said[claim]}
        answer = learning.answer(student, puzzle, **fields)
        assert "left" in answer.json, answer.text
    return puzzles


def first_right(count):
    return ("1" * count).ljust(PUZZLES, "0")


def own_work(student, number=1):
    return student.get(f"{student.class_page}/assignments/{number}").json
