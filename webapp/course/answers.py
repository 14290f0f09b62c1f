"""What a learner says of a puzzle, read from cells as people type them."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from webapp.course.puzzles import EMPTY, Puzzle
from webapp.engine.grid import Cell
from webapp.engine.text import read_cell, tidy
from webapp.errors import Refusal
from webapp.sentences import Listed, msg

Claim = Literal["safe", "hazard", "unknown"]
CLAIMS: tuple[Claim, ...] = ("safe", "hazard", "unknown")


class Answer(NamedTuple):
    """An asked cell that is in neither list is said to be one that cannot be told."""

    safe: tuple[Cell, ...]
    hazard: tuple[Cell, ...]

    def claim(self, cell: Cell) -> Claim:
        return "safe" if cell in self.safe else "hazard" if cell in self.hazard else "unknown"

    def false_in(self, layout: Sequence[str]) -> "Answer":
        """The claims that a counterexample refutes."""
        return Answer(
            tuple(cell for cell in self.safe if layout[cell.y][cell.x] != EMPTY),
            tuple(cell for cell in self.hazard if layout[cell.y][cell.x] == EMPTY),
        )


def read_answer(puzzle: Puzzle, safe: Iterable[str], hazard: Iterable[str]) -> Answer:
    answer = Answer(_asked_cells(puzzle, safe), _asked_cells(puzzle, hazard))
    for cell in answer.safe:
        if cell in answer.hazard:
            raise Refusal(msg("{cell} is in both lists. Put it in one, or in neither.", cell=cell))
    if puzzle.question == "safest" and (len(answer.safe) != 1 or answer.hazard):
        raise Refusal(msg("Choose exactly one cell as the safest, and mark no other."))
    return answer


def _asked_cells(puzzle: Puzzle, texts: Iterable[str]) -> tuple[Cell, ...]:
    cells = [read_cell(text) for text in texts if tidy(text)]
    for cell in cells:
        if cell not in puzzle.ask:
            raise Refusal(
                msg(
                    "This puzzle does not ask about {cell}. It asks about {asked}.",
                    cell=cell,
                    asked=Listed(tuple(puzzle.ask)),
                )
            )
    return tuple(cell for cell in puzzle.ask if cell in cells)
