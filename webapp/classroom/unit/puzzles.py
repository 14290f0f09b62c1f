"""The ready unit's puzzles for paper, with their answers. Pure, so a solver process can run it."""

from itertools import cycle, islice
from typing import NamedTuple

from webapp.course.puzzles import Marked, Puzzle, make_puzzle, solve, worked_example

PUZZLES_ON_A_SHEET = 6


class Solved(NamedTuple):
    lesson: str
    puzzle: Puzzle
    answer: Marked
    """As a right answer is marked, so its reason is the whole proof."""


def sheet_of(lessons: list[str], seed: str) -> list[Solved]:
    """The lessons in order. Those that get a puzzle more are the first, which are the easiest."""
    sheet = sorted(islice(cycle(lessons), PUZZLES_ON_A_SHEET), key=lessons.index)
    puzzles = [
        make_puzzle(one, f"paper {seed} {place}".encode()) for place, one in enumerate(sheet)
    ]
    return [Solved(one, puzzle, solve(puzzle)) for one, puzzle in zip(sheet, puzzles, strict=True)]


def example_of(lesson: str) -> Solved:
    return Solved(lesson, *worked_example(lesson))
