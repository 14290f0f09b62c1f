"""Marks an answer against the exact solver, and says why."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from webapp.course.puzzles.layouts import fitting_layout
from webapp.course.puzzles.position import Position, read_position
from webapp.course.puzzles.puzzle import Puzzle
from webapp.engine import gopher
from webapp.engine.escape.boards import UNSAFE
from webapp.engine.gopher.boards import GOPHER
from webapp.engine.grid import Cell, index_of, split_rows
from webapp.sentences import Listed, Text, msg, paragraph


@dataclass(frozen=True)
class Marked:
    correct: bool
    safe: tuple[Cell, ...]
    """With `hazard`, the right answer."""
    hazard: tuple[Cell, ...]
    reason: Text
    counterexample: tuple[str, ...] | None
    """A layout that fits the puzzle, in which a claim of the answer is false."""


def mark(puzzle: Puzzle, safe: Collection[Cell], hazard: Collection[Cell]) -> Marked:
    """The caller has checked that these are asked cells, and that none is in both."""
    position = read_position(puzzle.game, puzzle.rows, puzzle.total)
    risks = position.chances().risks
    risk = {cell: risks[index_of(cell, position.width)] for cell in puzzle.ask}
    if puzzle.question == "safest":
        right_safe, right_hazard = [min(risk, key=risk.__getitem__)], []
    else:
        right_safe = [cell for cell in risk if risk[cell] == 0]
        right_hazard = [cell for cell in risk if risk[cell] == 1]
    wishes = {index_of(c, position.width): True for c in safe if c not in right_safe}
    wishes |= {index_of(c, position.width): False for c in hazard if c not in right_hazard}
    return Marked(
        set(safe) == set(right_safe) and set(hazard) == set(right_hazard),
        tuple(right_safe),
        tuple(right_hazard),
        paragraph(msg("Look at {cells}.", cells=Listed((*right_safe, *right_hazard)))),
        _picture(puzzle, position, wishes) if wishes else None,
    )


def _picture(puzzle: Puzzle, position: Position, wishes: Mapping[int, bool]) -> tuple[str, ...]:
    hazards = fitting_layout(position, wishes)
    symbol = GOPHER if puzzle.game == gopher.NAME else UNSAFE
    cells = [
        symbol if index in hazards or shown == UNSAFE else "."
        for index, shown in enumerate("".join(puzzle.rows))
    ]
    return split_rows("".join(cells), position.width)
