"""The idea of both lessons on risk: where numbers do not overlap, a risk is a plain fraction."""

from fractions import Fraction
from typing import NamedTuple

from webapp.course.puzzles.position import Cells
from webapp.course.puzzles.reasoning import Number, Reasoning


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

    @property
    def numbers(self) -> list[Number]:
        return [share.number for share in self.shares if share.number]


def shares(known: Reasoning) -> Risks | None:
    """None if a cell is certainly safe, or two numbers have only some open cells in common.

    Otherwise every share has room to choose, so `known` has missed nothing that is certain.
    """
    position, sure = known.position, known.hazards
    assert position.total is not None
    found = [Share(number.open, number.lacks, number) for number in known.different_numbers()]
    touched = [cell for share in found for cell in share.cells]
    if known.safe or len(touched) > len(set(touched)):
        return None
    if rest := position.unknown.difference(sure, touched):
        placed = len(sure) + sum(share.hazards for share in found)
        found.append(Share(rest, position.total - placed, None))
    return Risks(sure, found) if all(0 < one.hazards < len(one.cells) for one in found) else None
