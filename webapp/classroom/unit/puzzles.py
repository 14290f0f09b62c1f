"""The ready unit's puzzles for paper, with their answers. Pure, so a solver process can run it."""

from itertools import cycle, islice
from typing import NamedTuple

from webapp.course.puzzles import Marked, Puzzle, make_puzzle, mark, worked_example
from webapp.course.puzzles.position import read_position
from webapp.engine.grid import index_of

PUZZLES_ON_A_SHEET = 6


class Solved(NamedTuple):
    lesson: str
    puzzle: Puzzle
    answer: Marked
    """As a right answer is marked, so its reason is the whole proof."""
    risks: tuple[float, ...] | None
    """Of each asked cell, if the question is which is safest."""


def sheet_of(lessons: list[str], seed: str) -> list[Solved]:
    """The lessons in order. Those that get a puzzle more are the first, which are the easiest."""
    sheet = sorted(islice(cycle(lessons), PUZZLES_ON_A_SHEET), key=lessons.index)
    return [
        _solved(lesson, make_puzzle(lesson, f"paper {seed} {place}".encode()))
        for place, lesson in enumerate(sheet)
    ]


def example_of(lesson: str) -> Solved:
    return _solved(lesson, worked_example(lesson)[0])


def _solved(lesson: str, puzzle: Puzzle) -> Solved:
    right, risks = mark(puzzle, (), ()), None
    if puzzle.question == "safest":
        position = read_position(puzzle.game, puzzle.rows, puzzle.total)
        everywhere = position.chances().risks
        risks = tuple(float(everywhere[index_of(cell, position.width)]) for cell in puzzle.ask)
    return Solved(lesson, puzzle, mark(puzzle, right.safe, right.hazard), risks)
