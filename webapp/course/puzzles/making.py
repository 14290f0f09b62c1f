"""Makes a lesson's puzzle from a seed: plays small games until a position suits the lesson."""

from dataclasses import replace
from random import Random

from webapp.course.lessons import LESSONS
from webapp.course.puzzles.puzzle import Puzzle, position_of
from webapp.course.puzzles.recipes import RECIPES
from webapp.engine.grid import cell_at


def make_puzzle(lesson_id: str, seed: bytes, harder: int = 0) -> Puzzle:
    """`harder` is a run's stage. With 0 it is the lesson's ordinary puzzle."""
    game, (scenes, asking) = LESSONS[lesson_id].game, RECIPES[lesson_id]
    dice = Random(lesson_id.encode() + seed)
    choose = asking.chooser(dice, harder)
    for rows, hazards in scenes(dice):
        puzzle = Puzzle(game, asking.question, rows, hazards if asking.gives_total else None, ())
        position = position_of(puzzle)
        if cells := choose(position):
            return replace(puzzle, ask=tuple(cell_at(at, position.width) for at in sorted(cells)))
    raise AssertionError("Scenes never end.")
