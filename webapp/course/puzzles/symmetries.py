"""The same puzzle, turned or mirrored. Neither game's rules know one direction from another."""

from dataclasses import replace
from itertools import product

from webapp.course.puzzles.puzzle import Puzzle
from webapp.engine.grid import Cell


def turned(puzzle: Puzzle, times: int) -> Puzzle:
    """Each time it looks different from the last, unless it is the same every way up."""
    looks = list(dict.fromkeys(_moved(puzzle, *way) for way in product((False, True), repeat=3)))
    return looks[times % len(looks)]


def _moved(puzzle: Puzzle, mirrored: bool, upside_down: bool, on_its_side: bool) -> Puzzle:
    grid = [[Cell(x, y) for x in range(len(row))] for y, row in enumerate(puzzle.rows)]
    if mirrored:
        grid = [row[::-1] for row in grid]
    if upside_down:
        grid = grid[::-1]
    if on_its_side:
        grid = [list(column) for column in zip(*grid[::-1], strict=True)]
    ask = (
        Cell(x, y) for y, row in enumerate(grid) for x, was in enumerate(row) if was in puzzle.ask
    )
    rows = ("".join(puzzle.rows[was.y][was.x] for was in row) for row in grid)
    return replace(puzzle, rows=tuple(rows), ask=tuple(ask))
