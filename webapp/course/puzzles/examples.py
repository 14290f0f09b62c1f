"""Each lesson's worked example."""

from webapp.course.puzzles.making import make_puzzle
from webapp.course.puzzles.marking import mark
from webapp.course.puzzles.puzzle import Puzzle
from webapp.sentences import Text


def worked_example(lesson_id: str) -> tuple[Puzzle, Text]:
    puzzle = make_puzzle(lesson_id, b"example")
    return puzzle, mark(puzzle, (), ()).reason
