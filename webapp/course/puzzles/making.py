"""Makes a lesson's puzzle from a seed: plays small games until a position suits the lesson."""

from random import Random

from webapp.course.lessons import LESSONS
from webapp.course.puzzles.position import read_position
from webapp.course.puzzles.puzzle import Puzzle
from webapp.course.puzzles.recipes import RECIPES
from webapp.engine.grid import cell_at


def make_puzzle(lesson_id: str, seed: bytes) -> Puzzle:
    game, (scenes, asking) = LESSONS[lesson_id].game, RECIPES[lesson_id]
    dice = Random(lesson_id.encode() + seed)
    choose = asking.chooser(dice)
    for rows, hazards in scenes(dice):
        total = hazards if asking.gives_total else None
        position = read_position(game, rows, total)
        if cells := choose(position):
            ask = tuple(cell_at(cell, position.width) for cell in sorted(cells))
            return Puzzle(game, asking.question, rows, total, ask)
    raise AssertionError("Scenes never end.")
