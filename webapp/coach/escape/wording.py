"""Escape's proofs, in the words of its lessons. A digit counts safe zones; a clue, unsafe ones."""

from collections.abc import Iterable, Iterator

from webapp.coach.proofs.lines import Line
from webapp.coach.proofs.position import across_the_edge
from webapp.coach.proofs.steps import Idea, Number, Step
from webapp.coach.proofs.wording import TOO_MANY_CASES, Wording
from webapp.sentences import Message, Text, msg, paragraph, plural
from webapp.solver.suppose import Broken, Forced


class EscapeWording(Wording):
    def face(self, number: Number) -> int:
        return len(self.near[number.source] - self.met(number)) - number.clue.hazards

    def idea(self, step: Step) -> Text:
        if step.counter:
            return paragraph(
                msg("Count the unsafe zones."), msg("How many are left, and where must they be?")
            )
        name = {
            Idea.DIGIT: msg("A digit counts its safe neighbours: which must they be?"),
            Idea.WRAP: msg("A digit at an edge has a neighbour across the edge too."),
            Idea.TWO_DIGITS: msg("Use the two digits together: which zones do they share?"),
        }.get(step.idea, msg("Suppose something about a zone beside them, and see what breaks."))
        return paragraph(self.look_at(step.numbers), *self._covered(step.numbers), name)

    def step(self, step: Step) -> Iterator[Message]:
        if step.counter:
            # The count can show that a zone was dealt unsafe, though a bomb has since cleared it.
            told = step._replace(hazards=step.hazards - self.position.bombed)
            yield from self._total(told, step.counter) if told.cells else ()
            return
        yield from self._covered(step.numbers)
        yield from self._wrapping(step.numbers if step.idea > Idea.DIGIT else ())
        if step.idea is Idea.TWO_DIGITS:
            yield from self._two_digits(step)
            return
        yield from self._supposition(step) if step.idea > Idea.WRAP else [self._digit(step)]
        yield self._so_unsafe(step) if step.hazards else self.so_safe(step)

    def board_has(self, total: int) -> Message:
        return plural(
            "The board has {count} unsafe zone.", "The board has {count} unsafe zones.", total
        )

    def leaves(self, number: Number) -> Line:
        text = plural(
            "The {number} at {cell} leaves {count} unsafe zone among {zones}.",
            "The {number} at {cell} leaves {count} unsafe zones among {zones}.",
            number.lacks,
            zones=self.cells(number.open),
            **self.named(number),
        )
        return self.line(text, number)

    def _covered(self, numbers: Iterable[Number]) -> Iterator[Line]:
        for number in numbers:
            if not self.position.shown[number.source].isdigit():
                text = msg(
                    "The ! at {cell} covers the {number} that you found by checking there.",
                    **self.named(number),
                )
                yield self.line(text, number)

    def _wrapping(self, numbers: Iterable[Number]) -> Iterator[Line]:
        for number in numbers:
            if across := across_the_edge(number.source, self.position.width, self.position.height):
                text = msg(
                    "Across the edge, the {number} at {cell} is next to {cells}.",
                    cells=self.cells(across),
                    **self.named(number),
                )
                yield self.line(text, number)

    def _digit(self, step: Step) -> Message:
        (number,) = step.numbers
        named, unsafe = self.named(number), number.found | self.met(number)
        if step.hazards and (safe := self.near[number.source] - unsafe - number.open):
            return plural(
                "The {number} at {cell} already has its {count} safe neighbour, {cells}.",
                "The {number} at {cell} already has its {count} safe neighbours, {cells}.",
                len(safe),
                cells=self.cells(safe),
                **named,
            )
        if step.hazards:
            return msg("The {number} at {cell} says that none of its neighbours is safe.", **named)
        if unsafe:
            return plural(
                "The {number} at {cell} has just {count} unsafe neighbour, and that is {cells}.",
                "The {number} at {cell} has just {count} unsafe neighbours, and those are {cells}.",
                len(unsafe),
                cells=self.cells(unsafe),
                **named,
            )
        return msg("The {number} at {cell} says that all four of its neighbours are safe.", **named)

    def _two_digits(self, step: Step) -> Iterator[Message]:
        first, second = step.numbers
        shared = self.cells(first.open & second.open)
        yield from map(self.leaves, step.numbers)
        if step.hazards:
            yield plural(
                "That allows only {count} unsafe zone in {cells}, "
                "too few for the {number} at {cell}.",
                "That allows only {count} unsafe zones in {cells}, "
                "too few for the {number} at {cell}.",
                second.lacks,
                cells=shared,
                **self.named(first),
            )
            yield self._so_unsafe(step)
        if step.safe:
            yield plural(
                "The shared {cells} must hold {count} unsafe zone, "
                "which is all that the {number} at {cell} allows.",
                "The shared {cells} must hold {count} unsafe zones, "
                "which is all that the {number} at {cell} allows.",
                second.lacks,
                cells=shared,
                **self.named(second),
            )
            yield self.so_safe(step)

    def _supposition(self, step: Step) -> Iterator[Line]:
        (index,), wrong = step.cells, step.supposition
        cell, supposed = self.cell(index), {index: not step.hazards}
        if step.hazards:
            yield self.line(msg("Suppose that {cell} were safe.", cell=cell), supposed=supposed)
        else:
            yield self.line(msg("Suppose that {cell} were unsafe.", cell=cell), supposed=supposed)
        if wrong is None:
            yield self.line(TOO_MANY_CASES, *step.numbers, supposed=supposed, broken=True)
            return
        numbers = {number.rest: number for number in step.numbers}
        for link in wrong.steps:
            assert isinstance(link, Forced)
            supposed |= dict.fromkeys(link.cells, link.hazard)
            number = numbers[link.clue]
            yield self.line(self._then(link, number), number, supposed=supposed)
        assert isinstance(wrong.end, Broken)
        named = self.named(number := numbers[wrong.end.clue])
        if wrong.end.crowded:
            end = msg(
                "But then the {number} at {cell} would have too few safe neighbours.", **named
            )
        else:
            end = msg(
                "But then the {number} at {cell} would have too many safe neighbours.", **named
            )
        yield self.line(end, number, supposed=supposed, broken=True)

    def _then(self, link: Forced, number: Number) -> Message:
        values = {"cells": self.cells(link.cells), **self.named(number)}
        if link.hazard:
            return plural(
                "Then the {number} at {cell} would have all its safe neighbours, "
                "and {cells} would be unsafe.",
                "Then the {number} at {cell} would have all its safe neighbours, "
                "and {cells} would be unsafe.",
                len(link.cells),
                **values,
            )
        return plural(
            "Then the {number} at {cell} would have all its unsafe neighbours, "
            "and {cells} would be safe.",
            "Then the {number} at {cell} would have all its unsafe neighbours, "
            "and {cells} would be safe.",
            len(link.cells),
            **values,
        )

    def _total(self, step: Step, counter: Number) -> Iterator[Line]:
        yield self.line(
            plural(
                "The board was dealt with {count} unsafe zone.",
                "The board was dealt with {count} unsafe zones.",
                counter.clue.hazards + len(self.position.met),
            )
        )
        yield from self._covered(step.numbers)
        if step.hazards:
            result = plural(
                "However you fit that many around the digits and what you have explored, "
                "{zones} is unsafe.",
                "However you fit that many around the digits and what you have explored, "
                "{zones} are unsafe.",
                len(step.cells),
                zones=self.cells(step.cells),
            )
        else:
            result = plural(
                "However you fit that many around the digits and what you have explored, "
                "{zones} is safe.",
                "However you fit that many around the digits and what you have explored, "
                "{zones} are safe.",
                len(step.cells),
                zones=self.cells(step.cells),
            )
        yield self.line(result, *step.numbers, hazards=step.hazards, safe=step.safe)

    def _so_unsafe(self, step: Step) -> Line:
        text = plural(
            "So {zones} is unsafe.",
            "So {zones} are unsafe.",
            len(step.hazards),
            zones=self.cells(step.hazards),
        )
        return self.line(text, *self.concluding(step), hazards=step.hazards)
