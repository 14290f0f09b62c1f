"""Questions to the class, as bots ask and answer them. The truth comes from no product code."""

from tests.classroom.school import LESSON, LOSING
from tests.course.puzzle_facts import facts_of
from webapp.course.puzzles import Puzzle

PROVE, SAFEST = "one-two", "safest-guess"
ESCAPE_SLIP = {"game": "escape", "layout": "", "preset": "classic", "seed": "d"}
ESCAPE_MOVES = ("check", "down", "check", "left", "left")
# After a dig at 9 9, its question is about cells that are eight columns apart.
FAR_APART = "\n".join(["S" + "." * 19] + ["." * 20] * 8 + ["*..*..*..*..*..*..*.", "." * 20])


def wide_board(width, height):
    """Its opening stops at a wall of gophers, the last of which is at (width - 2, height - 3)."""
    floor = ["S" + "." * (width - 1), *["." * width] * (height - 4)]
    wall = "".join("*" if x % 3 == 0 else "." for x in range(width - 3)) + ".*."
    return "\n".join([*floor, wall, "." * width, "*" + "." * (width - 1)])


def ask(teacher, lesson=PROVE):
    return teacher.do("/questions", lesson=lesson)["question"]


def lose_a_round(teacher, student, moves=(LOSING,), **board):
    number = teacher.do("/rounds", **{"game": "gopher", "layout": LESSON} | board)["number"]
    student.begin(*moves)
    teacher.do("/rounds/end")
    return number


def send(student, **fields):
    return student.post(f"{student.class_page}/question/answer", **fields)


def seen_by(student):
    return student.get(f"{student.class_page}/question").json["question"]


def on_the_wall(teacher):
    return teacher.get(teacher.screen).json["question"]


def cells_of(question):
    return [f"{x} {y}" for x, y in question["ask"]]


def truth(question):
    """The fields of the right answer."""
    ask = tuple(map(tuple, question["ask"]))
    rows, total = tuple(question["rows"]), question["total"]
    facts = facts_of(Puzzle(question["game"], question["question"], rows, total, ask))
    sure = facts.certain(ask)
    if question["question"] == "safest":
        sure = {min(ask, key=facts.risk): False}
    return {
        "safe": [f"{x} {y}" for x, y in sure if not sure[x, y]],
        "hazard": [f"{x} {y}" for x, y in sure if sure[x, y]],
    }


def a_slip(question):
    """The fields of a wrong answer."""
    right = truth(question)
    return next(
        {claim: [c]} for claim in right for c in cells_of(question) if c not in right[claim]
    )
