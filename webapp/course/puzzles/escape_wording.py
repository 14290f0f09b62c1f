"""Escape's reasons, in the terms of its lessons. A digit counts safe zones; a clue, unsafe ones."""

from collections.abc import Iterator

from webapp.course.puzzles.position import Cells, across_the_edge, neighbours
from webapp.course.puzzles.reasoning import Idea, Number, Step
from webapp.course.puzzles.shares import Risks, Share
from webapp.course.puzzles.wording import Line, Wording
from webapp.engine.escape.boards import UNSAFE
from webapp.sentences import Text, msg, plural
from webapp.solver.clues import Clue


class EscapeWording(Wording):
    def step(self, step: Step) -> Iterator[Line]:
        for number in step.numbers:
            yield from map(Line, self._wrapping(number))
        yield from self._two_digits(step) if step.idea is Idea.TWO_DIGITS else self._digit(step)

    def provably_hazards(self, cells: Cells) -> Text:
        return plural(
            "You can prove that {cells} is unsafe.",
            "You can prove that {cells} are unsafe.",
            len(cells),
            cells=self.cells(cells),
        )

    def either(self, clue: Clue, cell: int, other: int) -> Text:
        return msg(
            "For the {number} at {cell}, {one} could be unsafe, or {other} instead. "
            "Both ways fit, so you cannot tell.",
            one=self.cell(cell),
            other=self.cell(other),
            **self.named(clue.source),
        )

    def untouched(self, cell: int) -> Text:
        return msg("No digit is next to {cell}, so you cannot tell.", cell=self.cell(cell))

    def share(self, number: Number, cell: int) -> Text:
        return self._leaves(number)

    def left_over(self, risks: Risks, share: Share, total: int, cell: int) -> Iterator[Text]:
        yield plural(
            "The board has {count} unsafe zone.", "The board has {count} unsafe zones.", total
        )
        if found := len(risks.sure) + self.shown.count(UNSAFE):
            yield self.have_found(found, total)
        yield plural(
            "Between them, {numbers} have {count} unsafe neighbour still hidden.",
            "Between them, {numbers} have {count} unsafe neighbours still hidden.",
            sum(number.lacks for number in risks.numbers),
            numbers=self.numbers(risks.numbers),
        )
        yield msg(
            "That leaves {left} for the {size} hidden zones that no digit counts, such as {one}.",
            left=share.hazards,
            size=len(share.cells),
            one=self.cell(cell),
        )

    def _wrapping(self, number: Number) -> Iterator[Text]:
        if across := across_the_edge(number.source, self.position.width, self.position.height):
            yield msg(
                "Across the edge, the {number} at {cell} is next to {cells}.",
                cells=self.cells(across),
                **self.named(number.source),
            )

    def _digit(self, step: Step) -> Iterator[Line]:
        (number,), (game, width, height, *_) = step.numbers, self.position
        near, named = neighbours(game, width, height)[number.source], self.named(number.source)
        unsafe = number.found | {zone for zone in near if self.shown[zone] == UNSAFE}
        if step.hazards:
            safe = near - unsafe - step.hazards
            counted = plural(
                "The {number} at {cell} already has its {count} safe neighbour, {cells}.",
                "The {number} at {cell} already has its {count} safe neighbours, {cells}.",
                len(safe),
                cells=self.cells(safe),
                **named,
            )
        elif unsafe:
            counted = plural(
                "The {number} at {cell} has just {count} unsafe neighbour, and that is {cells}.",
                "The {number} at {cell} has just {count} unsafe neighbours, and those are {cells}.",
                len(unsafe),
                cells=self.cells(unsafe),
                **named,
            )
        else:
            counted = msg(
                "The {number} at {cell} says that all four of its neighbours are safe.", **named
            )
        yield Line(counted)
        yield self._so_unsafe(step.hazards) if step.hazards else self.so_safe(step.safe)

    def _two_digits(self, step: Step) -> Iterator[Line]:
        first, second = step.numbers
        shared = self.cells(first.open & second.open)
        yield Line(self._leaves(first))
        yield Line(self._leaves(second))
        if step.hazards:
            yield Line(
                plural(
                    "That allows only {count} unsafe zone in {cells}, "
                    "too few for the {number} at {cell}.",
                    "That allows only {count} unsafe zones in {cells}, "
                    "too few for the {number} at {cell}.",
                    second.lacks,
                    cells=shared,
                    **self.named(first.source),
                )
            )
            yield self._so_unsafe(step.hazards)
        if step.safe:
            yield Line(
                plural(
                    "The shared {cells} must hold {count} unsafe zone, "
                    "which is all that the {number} at {cell} allows.",
                    "The shared {cells} must hold {count} unsafe zones, "
                    "which is all that the {number} at {cell} allows.",
                    second.lacks,
                    cells=shared,
                    **self.named(second.source),
                )
            )
            yield self.so_safe(step.safe)

    def _leaves(self, number: Number) -> Text:
        return plural(
            "The {number} at {cell} leaves {count} unsafe zone among {zones}.",
            "The {number} at {cell} leaves {count} unsafe zones among {zones}.",
            number.lacks,
            zones=self.cells(number.open),
            **self.named(number.source),
        )

    def _so_unsafe(self, cells: Cells) -> Line:
        text = plural(
            "So {zones} is unsafe.", "So {zones} are unsafe.", len(cells), zones=self.cells(cells)
        )
        return Line(text, hazards=cells)
