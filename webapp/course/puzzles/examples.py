"""Each lesson's worked example: a clear case of its idea, with few cells in question."""

from collections.abc import Mapping

from webapp.course.lessons import LESSONS
from webapp.course.puzzles.marking import Marked, solve
from webapp.course.puzzles.puzzle import Puzzle
from webapp.course.puzzles.recipes import RECIPES
from webapp.engine.grid import Cell

_EXAMPLES: Mapping[str, tuple[str, int | None, list[tuple[int, int]]]] = {
    "full-number": ("02+++/02+++/01+++/01+++/01+++", None, [(2, 0), (2, 1), (4, 3)]),
    "satisfied-number": ("++100/++200/++322/+++++/+++++", None, [(2, 3), (3, 3), (4, 3)]),
    "chaining": ("+++++/+++++/11122/00000/00000", None, [(0, 1), (1, 1), (3, 1)]),
    "cannot-tell": ("+++++/++222/++100/++100/++100", None, [(1, 0), (2, 0), (1, 1)]),
    "one-one": ("++100/++100/++100/++221/+++++", None, [(1, 0), (1, 1), (1, 2)]),
    "one-two": ("+++++/+2221/+1000/+3100/++100", None, [(2, 0), (3, 0), (4, 0)]),
    "one-two-one": ("++++++/+2121+/+1001+/+1123+/++++++", None, [(2, 0), (3, 0), (4, 0)]),
    "subtracting": ("00000/00000/12210/3++21/+++++", None, [(2, 3), (2, 4)]),
    "suppose": ("+101+/+312+/+++++/+++++/+++++", None, [(3, 2)]),
    "total": ("+++++/+++31/13+20/01110/00000", 4, [(0, 0), (1, 0)]),
    "safest-guess": ("02+++1/25++++/++++++/++++++/++1+++", 11, [(3, 3), (5, 3)]),
    "escape-digit": ("     / E3  / 2   /?T?  / ?   ", None, [(3, 1), (2, 2), (2, 3)]),
    "escape-wrap": ("     /   ?E/  ?T3/   ?E/     ", None, [(0, 2)]),
    "escape-two-digits": ("    ? /  EET?/  2 E /   3E /      ", None, [(1, 2), (3, 4)]),
    "escape-risk": ("     /   ? / 33T?/   ? /     ", 6, [(2, 1), (4, 2)]),
}
"""The rows, the total and the asked cells."""


def worked_example(lesson_id: str) -> tuple[Puzzle, Marked]:
    """With the marking that a right answer gets."""
    (rows, total, ask), (_, asking) = _EXAMPLES[lesson_id], RECIPES[lesson_id]
    cells = tuple(Cell(*cell) for cell in ask)
    puzzle = Puzzle(LESSONS[lesson_id].game, asking.question, tuple(rows.split("/")), total, cells)
    return puzzle, solve(puzzle)
