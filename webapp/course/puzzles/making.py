"""Makes a lesson's puzzle from a seed."""

from random import Random

from webapp.course.lessons import LESSONS
from webapp.course.puzzles import scenes
from webapp.course.puzzles.position import read_position
from webapp.course.puzzles.puzzle import Puzzle
from webapp.engine import gopher
from webapp.engine.grid import cell_at


def make_puzzle(lesson_id: str, seed: bytes) -> Puzzle:
    game, dice = LESSONS[lesson_id].game, Random(lesson_id.encode() + seed)
    safest = lesson_id in ("safest-guess", "escape-risk")
    source = scenes.openings(dice) if game == gopher.NAME else scenes.walks(dice)
    while True:
        scene = next(source)
        total = scene.total if safest or lesson_id == "total" else None
        position = read_position(game, scene.rows, total)
        risks = position.chances().risks
        if len(risks) < 8:
            continue
        ask = sorted(dice.sample(sorted(risks), 8 if safest else 4))
        asked = sorted(risks[cell] for cell in ask)
        if 0 < asked[0] < asked[1] if safest else asked[0] == 0 < asked[1] < asked[3] == 1:
            cells = tuple(cell_at(cell, position.width) for cell in ask)
            return Puzzle(game, "safest" if safest else "prove", scene.rows, total, cells)
