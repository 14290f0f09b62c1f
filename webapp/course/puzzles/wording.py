"""What both games' reasons have in common. Each sentence is one short step."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from webapp.coach.lists import listed_numbers
from webapp.course.puzzles.position import Cells
from webapp.course.puzzles.reasoning import NONE, Number, Reasoning, Step
from webapp.course.puzzles.shares import Risks, Share
from webapp.engine.grid import Cell, cell_at
from webapp.sentences import Listed, Percent, Text, msg, plural
from webapp.solver.clues import Clue


class Line(NamedTuple):
    """A sentence, and the cells that it settles."""

    text: Text
    hazards: Cells = NONE
    safe: Cells = NONE


class Wording(ABC):
    def __init__(self, known: Reasoning) -> None:
        self.known, self.position, self.shown = known, known.position, known.position.shown

    @abstractmethod
    def step(self, step: Step) -> Iterator[Line]: ...

    @abstractmethod
    def provably_hazards(self, cells: Cells) -> Text: ...

    @abstractmethod
    def either(self, clue: Clue, cell: int, other: int) -> Text:
        """Some layout has a hazard on each of the two cells without the other."""

    @abstractmethod
    def untouched(self, cell: int) -> Text: ...

    @abstractmethod
    def share(self, number: Number, cell: int) -> Text:
        """How many hazards the number needs, from which cells. `cell` is one of those."""

    @abstractmethod
    def left_over(self, risks: Risks, share: Share, total: int, cell: int) -> Iterator[Text]:
        """How many hazards the cells away from every number hold. `cell` is one of those."""

    def proof(self, steps: Sequence[Step]) -> Iterator[Line]:
        for step in steps:
            yield from self.step(step)

    def length_of_proof(self, cells: Iterable[int]) -> int:
        """In sentences."""
        return len(list(self.proof(self.known.proof(cells))))

    def provably_safe(self, cells: Cells) -> Text:
        return plural(
            "You can prove that {cells} is safe.",
            "You can prove that {cells} are safe.",
            len(cells),
            cells=self.cells(cells),
        )

    def have_found(self, found: int, total: int) -> Text:
        return msg("You have found {found}, which leaves {left}.", found=found, left=total - found)

    def risk(self, share: Share, cell: int) -> Text:
        return msg(
            "So the risk at {cell} is {hazards} in {size}, or {risk}.",
            cell=self.cell(cell),
            hazards=share.hazards,
            size=len(share.cells),
            risk=Percent(float(share.risk)),
        )

    def riskier(self, cell: int, risk: float, best: int, least: float) -> Text:
        return msg(
            "The risk at {cell} is {risk}, but at {best} it is only {least}.",
            cell=self.cell(cell),
            risk=Percent(risk),
            best=self.cell(best),
            least=Percent(least),
        )

    def safest(self, cell: int) -> Text:
        return msg(
            "No other choice has so little risk: {cell} is the safest.", cell=self.cell(cell)
        )

    def so_safe(self, cells: Cells) -> Line:
        text = plural(
            "So {cells} is safe.", "So {cells} are safe.", len(cells), cells=self.cells(cells)
        )
        return Line(text, safe=cells)

    def cell(self, index: int) -> Cell:
        return cell_at(index, self.position.width)

    def cells(self, indexes: Iterable[int]) -> Listed:
        return Listed(tuple(map(self.cell, sorted(indexes))))

    def numbers(self, numbers: Iterable[Number]) -> Text:
        sources = sorted({number.source for number in numbers})
        return listed_numbers((int(self.shown[source]), self.cell(source)) for source in sources)

    def named(self, source: int) -> dict[str, object]:
        """The arguments of “the {number} at {cell}”."""
        return {"number": int(self.shown[source]), "cell": self.cell(source)}
