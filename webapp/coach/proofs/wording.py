"""What both games' proofs have in common, in words. Each sentence is one short step."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from webapp.coach.lists import listed_cells, listed_numbers
from webapp.coach.proofs.lines import Line, Picture
from webapp.coach.proofs.position import NONE, Cells, Position, neighbours
from webapp.coach.proofs.steps import Number, Step, Technique
from webapp.engine.grid import Cell, cell_at
from webapp.sentences import Listed, Message, Text, msg, paragraph, plural

Supposed = Mapping[int, bool]
"""Whether each cell that a supposition has settled so far would be a hazard."""

TOO_MANY_CASES = msg(
    "Every way to place the rest then goes wrong, but there are too many ways to go through here."
)


class Reason(NamedTuple):
    """A proof in words, and the cells to mark beside it."""

    text: Text
    clues: tuple[Cell, ...] = ()
    hazards: tuple[Cell, ...] = ()


class Wording(ABC):
    def __init__(self, position: Position) -> None:
        self.position = position
        self.near = neighbours(position.game, position.width, position.height)

    @abstractmethod
    def step(self, step: Step) -> Iterable[Message]: ...

    @abstractmethod
    def idea(self, step: Step) -> Text:
        """Where to look and what for, without giving away the cell."""

    @abstractmethod
    def face(self, number: Number) -> int:
        """What is written on its cell."""

    def proof(self, steps: Sequence[Step], *, briefly: bool = False) -> Iterator[Line]:
        for step in steps:
            for message in self.step(step):
                # A sentence with no picture of its own lights the step's numbers.
                line = message if isinstance(message, Line) else self.line(message, *step.numbers)
                yield replace(line, towards=self._cells(step.cells))

    def reason(self, steps: Sequence[Step]) -> Reason:
        """With the numbers that it uses, the last first, and the hazards that it rests on."""
        lines, numbers = list(self.proof(steps)), [one for step in steps for one in step.counted]
        clues = dict.fromkeys(cell for line in reversed(lines) for cell in line.picture.lit)
        used = NONE.union(*(step.uses for step in steps))
        hazards = NONE.union(
            *(step.hazards for step in steps),
            *(number.found & used for number in numbers),
            *(self.met(number) for step in steps for number in step.numbers),
        )
        return Reason(paragraph(*lines), tuple(clues), self._cells(hazards - self.position.bombed))

    def line(
        self,
        message: Message,
        *lit: Number,
        hazards: Cells = NONE,
        safe: Cells = NONE,
        supposed: Supposed | None = None,
        broken: bool = False,
    ) -> Line:
        supposed = supposed or {}
        picture = Picture(
            tuple(dict.fromkeys(self.cell(number.source) for number in lit)),
            self._cells(hazards),
            self._cells(safe),
            self._cells(cell for cell in supposed if supposed[cell]),
            self._cells(cell for cell in supposed if not supposed[cell]),
            broken,
        )
        return Line(message.id, message.arguments, message.plural_id, picture=picture)

    def met(self, number: Number) -> Cells:
        """Its hazards that the player has stepped on."""
        return self.near[number.source] & self.position.met

    def so_safe(self, step: Step) -> Line:
        text = plural(
            "So {cells} is safe.",
            "So {cells} are safe.",
            len(step.safe),
            cells=self.cells(step.safe),
        )
        return self.line(text, *self.concluding(step), safe=step.safe)

    def concluding(self, step: Step) -> Sequence[Number]:
        """The numbers that stay lit for its conclusion. Those of a supposition are done with."""
        return () if step.idea.technique is Technique.CASES else step.numbers

    def look_at(self, numbers: Iterable[Number]) -> Message:
        return msg("Look at {numbers}.", numbers=self.numbers(numbers))

    def have_found(self, found: int, total: int) -> Message:
        return msg("You have found {found}, which leaves {left}.", found=found, left=total - found)

    def cell(self, index: int) -> Cell:
        return cell_at(index, self.position.width)

    def cells(self, indexes: Iterable[int]) -> Listed:
        return listed_cells(indexes, self.position.width)

    def numbers(self, numbers: Iterable[Number]) -> Listed:
        by_source = sorted({number.source: self.face(number) for number in numbers}.items())
        return listed_numbers((face, self.cell(source)) for source, face in by_source)

    def named(self, number: Number) -> dict[str, object]:
        """The arguments of “the {number} at {cell}”."""
        return {"number": self.face(number), "cell": self.cell(number.source)}

    def _cells(self, indexes: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(map(self.cell, sorted(indexes)))
