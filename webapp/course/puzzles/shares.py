"""The idea of both lessons on risk: where numbers do not overlap, a risk is a plain fraction."""

from fractions import Fraction
from typing import NamedTuple

from webapp.course.puzzles.position import Cells, Position
from webapp.course.puzzles.reasoning import NONE, Number, Reasoning


class Share(NamedTuple):
    """These cells hold just so many hazards, and any way to place them is as likely as another."""

    cells: Cells
    hazards: int
    number: Number | None
    """None for the cells that no number touches."""

    @property
    def risk(self) -> Fraction:
        return Fraction(self.hazards, len(self.cells))


class Risks(NamedTuple):
    sure: Cells
    """The certain hazards."""
    shares: list[Share]
    """All the other unknown cells."""


def shares(position: Position) -> Risks | None:
    """None if a cell is certainly safe, or two numbers have only some open cells in common."""
    assert position.total is not None
    chances = position.chances()
    if chances.safe:
        return None
    sure = frozenset(chances.hazards)
    numbers = Reasoning(position).supposing(sure, NONE).different_numbers()
    found = [Share(number.open, number.lacks, number) for number in numbers]
    touched = [cell for share in found for cell in share.cells]
    if len(touched) > len(set(touched)):
        return None
    if rest := position.unknown.difference(sure, touched):
        placed = len(sure) + sum(share.hazards for share in found)
        found.append(Share(rest, position.total - placed, None))
    return Risks(sure, found)
