"""Gopher Hunt's proofs, in the words of its lessons."""

from collections.abc import Iterator, Sequence

from webapp.coach.gopher.suppositions import Supposition
from webapp.coach.lists import MOST_LISTED
from webapp.coach.proofs.lines import Line
from webapp.coach.proofs.position import NONE
from webapp.coach.proofs.steps import Idea, Number, Step
from webapp.coach.proofs.wording import Wording
from webapp.sentences import Message, Text, msg, paragraph, plural

MOST_STEPS_SPELLED_OUT = 3
_COUNTER_SATISFIED = msg("The gopher counter is satisfied, just as a number can be.")


class GopherWording(Wording):
    def face(self, number: Number) -> int:
        return int(self.position.shown[number.source])

    def idea(self, step: Step) -> Text:
        if step.counter:
            ask = msg("How many are left to find, and where must they be?")
            satisfied = step.idea is Idea.SATISFIED
            return paragraph(msg("Count the gophers."), _COUNTER_SATISFIED if satisfied else ask)
        return paragraph(self.look_at(step.numbers), self._name(step))

    def proof(self, steps: Sequence[Step], *, briefly: bool = False) -> Iterator[Line]:
        simple = all(len(step.numbers) == 1 and not step.counter for step in steps)
        if simple and not briefly and len(steps) <= MOST_STEPS_SPELLED_OUT:
            yield from super().proof(steps)
            return
        # By now a learner needs no telling what makes a number full, or satisfied.
        if full := [step for step in steps if step.idea is Idea.FULL and not step.counter]:
            yield self._briefly_full(full)
        for step in steps[len(full) :]:
            if step.counter or step.idea > Idea.CHAINING:
                yield from super().proof([step])
            else:
                yield self._briefly_satisfied(step) if step.safe else self._briefly_chained(step)

    def step(self, step: Step) -> Iterator[Message]:
        match step.idea:
            case Idea.SUPPOSE | Idea.CASES | Idea.CASES_WITH_TOTAL:
                yield from self.gophers_left(step.counter) if step.counter else ()
                yield from Supposition(self, step.numbers, step.counter).of_step(step)
            case _ if step.counter:
                yield from self._count(step, step.counter)
            case Idea.FULL | Idea.CHAINING:
                yield self._full(*step.numbers)
            case Idea.SATISFIED:
                yield self._satisfied(*step.numbers)
            case Idea.ONE_TWO_ONE:
                yield from self._wall(step)
                return
            case _:
                yield from self._two_numbers(step)
                return
        yield self._so_gophers(step) if step.hazards else self.so_safe(step)

    def board_hides(self, total: int) -> Message:
        return plural("The board hides {count} gopher.", "The board hides {count} gophers.", total)

    def gophers_left(self, counter: Number) -> Iterator[Line]:
        total = counter.clue.hazards
        yield self.line(self.board_hides(total))
        if counter.found:
            yield self.line(self.have_found(len(counter.found), total))

    def _name(self, step: Step) -> Message:
        face = self.face(step.numbers[0])
        match step.idea:
            case Idea.FULL | Idea.CHAINING:
                return msg("This {face} is full.", face=face)
            case Idea.SATISFIED:
                return msg("This {face} is satisfied.", face=face)
            case Idea.ONE_ONE:
                return msg("They make a 1-1 pattern.")
            case Idea.ONE_TWO:
                return msg("They make a 1-2 pattern.")
            case Idea.ONE_TWO_ONE if step.numbers[1] == step.numbers[2]:
                return msg("They make a 1-2-1 pattern.")
            case Idea.ONE_TWO_ONE:
                return msg("They make a 1-2-2-1 pattern.")
            case Idea.HALF_ONE_TWO_ONE:
                return msg("They make one half of a 1-2-1 pattern.")
            case Idea.SUBTRACTING if any(number.found for number in step.numbers):
                return msg("Subtract the gophers that you know, and then compare them.")
            case Idea.SUBTRACTING:
                return msg("Compare them: which cells do they share?")
        if step.hazards:
            return msg("Suppose that a cell beside them were safe, and see what breaks.")
        return msg("Suppose that a gopher hid beside them, and see what breaks.")

    def _briefly_full(self, steps: Sequence[Step]) -> Line:
        hazards = NONE.union(*(step.hazards for step in steps))
        numbers, cells = [step.numbers[0] for step in steps], self.cells(hazards)
        if len(hazards) > MOST_LISTED:
            text = plural(
                "Full numbers give away {count} gopher.",
                "Full numbers give away {count} gophers.",
                len(hazards),
            )
            return self.line(text, hazards=hazards)
        if len(numbers) > 1:
            text = msg(
                "{numbers} are full, so there are gophers at {cells}.",
                numbers=self.numbers(numbers),
                cells=cells,
            )
        else:
            text = plural(
                "The {number} at {cell} is full, so there is a gopher at {cells}.",
                "The {number} at {cell} is full, so there are gophers at {cells}.",
                len(hazards),
                cells=cells,
                **self.named(numbers[0]),
            )
        return self.line(text, *numbers, hazards=hazards)

    def _briefly_satisfied(self, step: Step) -> Line:
        text = plural(
            "The {number} at {cell} is satisfied, so {cells} is safe.",
            "The {number} at {cell} is satisfied, so {cells} are safe.",
            len(step.safe),
            cells=self.cells(step.safe),
            **self.named(*step.numbers),
        )
        return self.line(text, *step.numbers, safe=step.safe)

    def _briefly_chained(self, step: Step) -> Line:
        text = plural(
            "Now the {number} at {cell} is full, so there is a gopher at {cells}.",
            "Now the {number} at {cell} is full, so there are gophers at {cells}.",
            len(step.hazards),
            cells=self.cells(step.hazards),
            **self.named(*step.numbers),
        )
        return self.line(text, *step.numbers, hazards=step.hazards)

    def _full(self, number: Number) -> Message:
        if number.cleared:
            return plural(
                "Leave out the safe {safe}, and the {number} at {cell} is full: "
                "it has just {count} cell left.",
                "Leave out the safe {safe}, and the {number} at {cell} is full: "
                "it has just {count} cells left.",
                self.face(number),
                safe=self.cells(number.cleared),
                **self.named(number),
            )
        return plural(
            "The {number} at {cell} is full: it touches just {count} unexplored cell.",
            "The {number} at {cell} is full: it touches just {count} unexplored cells.",
            self.face(number),
            **self.named(number),
        )

    def _satisfied(self, number: Number) -> Message:
        if not number.found:
            return msg(
                "The {number} at {cell} is satisfied: it needs no gopher.", **self.named(number)
            )
        return plural(
            "The {number} at {cell} is satisfied by the gopher at {cells}.",
            "The {number} at {cell} is satisfied by the gophers at {cells}.",
            len(number.found),
            cells=self.cells(number.found),
            **self.named(number),
        )

    def _two_numbers(self, step: Step) -> Iterator[Message]:
        first, second = step.numbers
        yield from (self._works_like(number) for number in step.numbers if number.found)
        if first.open < second.open:
            yield self.needs(first)
            yield msg(
                "The {number} at {cell} touches those cells too, so it is satisfied.",
                **self.named(second),
            )
        elif second.open < first.open:
            yield self.needs(second)
            yield plural(
                "The {number} at {cell} touches those cells too, "
                "and needs {count} more gopher from its only other cell.",
                "The {number} at {cell} touches those cells too, "
                "and needs {count} more gophers from its only {count} other cells.",
                len(step.hazards),
                **self.named(first),
            )
        else:
            yield self.needs(first)
            yield plural(
                "The {number} at {cell} allows only {count} gopher in {cells}.",
                "The {number} at {cell} allows only {count} gophers in {cells}.",
                second.lacks,
                cells=self.cells(first.open & second.open),
                **self.named(second),
            )
        if step.hazards:
            yield self._so_gophers(step)
        if step.hazards and step.safe:
            yield msg(
                "The rest must come from {cells}, which satisfies the {number} at {cell}.",
                cells=self.cells(first.open & second.open),
                **self.named(second),
            )
        if step.safe:
            yield self.so_safe(step)

    def _wall(self, step: Step) -> Iterator[Message]:
        one, two, other_two, other_one = step.numbers
        yield msg("{numbers} stand in a line.", numbers=self.numbers(step.numbers))
        yield self.needs(two)
        yield self._other_of(two, one)
        if other_two != two:
            yield self.needs(other_two)
        yield self._other_of(other_two, other_one)

    def _other_of(self, two: Number, one: Number) -> Line:
        (other,) = hazards = two.open - one.open
        text = msg(
            "The {number} at {cell} allows only one of them in {cells}, "
            "so the other is at {other}.",
            cells=self.cells(two.open & one.open),
            other=self.cell(other),
            **self.named(one),
        )
        return self.line(text, two, one, hazards=hazards)

    def _count(self, step: Step, counter: Number) -> Iterator[Message]:
        if step.idea in (Idea.FULL, Idea.CHAINING):
            yield self.board_hides(total := counter.clue.hazards)
            yield plural(
                "Leave out the safe cells, and the gopher counter is full: "
                "it has just {count} cell left.",
                "Leave out the safe cells, and the gopher counter is full: "
                "it has just {count} cells left.",
                total,
            )
            return
        yield from self.gophers_left(counter)
        yield from map(self.needs, step.numbers)
        need = sum(number.lacks for number in step.numbers)
        if len(step.numbers) > 1:
            yield msg("Those cells do not overlap, so they hold {need} in all.", need=need)
        if not step.numbers:
            yield _COUNTER_SATISFIED
        elif step.safe:
            yield msg("That uses them all, with none left for any other cell.")
        else:
            yield plural(
                "That leaves {count} gopher, and just {count} other cell for it.",
                "That leaves {count} gophers, and just {count} other cells for them.",
                counter.lacks - need,
            )

    def _works_like(self, number: Number) -> Line:
        text = plural(
            "The {number} at {cell} has a gopher at {cells}, so it works like a {lacks}.",
            "The {number} at {cell} has gophers at {cells}, so it works like a {lacks}.",
            len(number.found),
            cells=self.cells(number.found),
            lacks=number.lacks,
            **self.named(number),
        )
        return self.line(text, number)

    def needs(self, number: Number) -> Line:
        values = {"cells": self.cells(number.open), **self.named(number)}
        if number.found:
            text = plural(
                "The {number} at {cell} needs {count} more gopher from {cells}.",
                "The {number} at {cell} needs {count} more gophers from {cells}.",
                number.lacks,
                **values,
            )
        else:
            text = plural(
                "The {number} at {cell} needs {count} gopher from {cells}.",
                "The {number} at {cell} needs {count} gophers from {cells}.",
                number.lacks,
                **values,
            )
        return self.line(text, number)

    def _so_gophers(self, step: Step) -> Line:
        text = plural(
            "So there is a gopher at {cells}.",
            "So there are gophers at {cells}.",
            len(step.hazards),
            cells=self.cells(step.hazards),
        )
        return self.line(text, *self.concluding(step), hazards=step.hazards)
