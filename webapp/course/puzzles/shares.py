"""The idea of both lessons on risk: where numbers do not overlap, a risk is a plain fraction."""

from fractions import Fraction
from typing import NamedTuple

from webapp.coach.proofs.position import Cells
from webapp.coach.proofs.reasoning import Reasoning
from webapp.coach.proofs.steps import Number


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
    counter: Number
    shares: list[Share]
    """Of all the cells that are not certain hazards."""

    @property
    def sure(self) -> Cells:
        return self.counter.found

    @property
    def numbers(self) -> list[Number]:
        return [share.number for share in self.shares if share.number]


def shares(known: Reasoning) -> Risks | None:
    """None if a cell is safe or was bombed, or two numbers share only some of their open cells.

    Otherwise every share has room to choose, so `known` has missed nothing that is certain.
    """
    counter = known.counter()
    assert counter
    found = [Share(number.open, number.lacks, number) for number in known.numbers()]
    touched = [cell for share in found for cell in share.cells]
    if known.safe or known.position.bombed or len(touched) > len(set(touched)):
        return None
    if rest := counter.open.difference(touched):
        found.append(Share(rest, counter.lacks - sum(share.hazards for share in found), None))
    return Risks(counter, found) if all(0 < one.hazards < len(one.cells) for one in found) else None
