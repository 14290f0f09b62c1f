"""Gopher Hunt's reasons, in the terms of its lessons."""

from collections.abc import Iterator, Sequence

from webapp.course.puzzles.position import Cells
from webapp.course.puzzles.reasoning import NONE, Idea, Number, Step
from webapp.course.puzzles.shares import Risks, Share
from webapp.course.puzzles.wording import Line, Wording
from webapp.sentences import Text, msg, plural
from webapp.solver.clues import Clue


class GopherWording(Wording):
    def proof(self, steps: Sequence[Step]) -> Iterator[Line]:
        if self.position.total is None and all(len(step.numbers) == 1 for step in steps):
            yield from super().proof(steps)
            return
        # By now a learner needs no telling what makes a number full, or satisfied.
        if full := [step for step in steps if step.idea is Idea.FULL]:
            yield self._briefly_full(full)
        for step in steps[len(full) :]:
            if step.idea is Idea.SATISFIED:
                yield self._briefly_satisfied(step)
            elif step.idea is Idea.CHAINING:
                yield self._briefly_chained(step)
            else:
                yield from self.step(step)

    def step(self, step: Step) -> Iterator[Line]:
        match step.idea:
            case Idea.FULL | Idea.CHAINING:
                return self._full(step)
            case Idea.SATISFIED:
                return self._satisfied(step)
            case Idea.ONE_TWO_ONE:
                return self._wall(step)
            case Idea.SUPPOSE:
                return self._supposition(step)
            case Idea.TOTAL:
                return self._total(step)
        return self._two_numbers(step)

    def provably_hazards(self, cells: Cells) -> Text:
        return plural(
            "You can prove that {cells} hides a gopher.",
            "You can prove that {cells} hide gophers.",
            len(cells),
            cells=self.cells(cells),
        )

    def either(self, clue: Clue, cell: int, other: int) -> Text:
        return msg(
            "The {number} at {cell} could have a gopher at {one}, or at {other} instead. "
            "Both ways fit, so you cannot tell.",
            one=self.cell(cell),
            other=self.cell(other),
            **self.named(clue.source),
        )

    def untouched(self, cell: int) -> Text:
        return msg("No number touches {cell}, so you cannot tell.", cell=self.cell(cell))

    def share(self, number: Number, cell: int) -> Text:
        values = {"size": len(number.open), "one": self.cell(cell), **self.named(number.source)}
        if number.found:
            return plural(
                "The {number} at {cell} needs {count} more gopher from {size} cells, "
                "such as {one}.",
                "The {number} at {cell} needs {count} more gophers from {size} cells, "
                "such as {one}.",
                number.lacks,
                **values,
            )
        return plural(
            "The {number} at {cell} needs {count} gopher from {size} cells, such as {one}.",
            "The {number} at {cell} needs {count} gophers from {size} cells, such as {one}.",
            number.lacks,
            **values,
        )

    def left_over(self, risks: Risks, share: Share, total: int, cell: int) -> Iterator[Text]:
        yield self._board_hides(total)
        if risks.sure:
            yield self.have_found(len(risks.sure), total)
        yield msg(
            "Between them, {numbers} still need {need}.",
            numbers=self.numbers(risks.numbers),
            need=sum(number.lacks for number in risks.numbers),
        )
        yield msg(
            "That leaves {left} for the {size} cells that touch no number, such as {one}.",
            left=share.hazards,
            size=len(share.cells),
            one=self.cell(cell),
        )

    def _briefly_full(self, steps: Sequence[Step]) -> Line:
        hazards = NONE.union(*(step.hazards for step in steps))
        numbers, cells = [step.numbers[0] for step in steps], self.cells(hazards)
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
                **self.named(numbers[0].source),
            )
        return Line(text, hazards=hazards)

    def _briefly_satisfied(self, step: Step) -> Line:
        text = plural(
            "The {number} at {cell} is satisfied, so {cells} is safe.",
            "The {number} at {cell} is satisfied, so {cells} are safe.",
            len(step.safe),
            cells=self.cells(step.safe),
            **self.named(step.numbers[0].source),
        )
        return Line(text, safe=step.safe)

    def _briefly_chained(self, step: Step) -> Line:
        text = plural(
            "Now the {number} at {cell} is full, so there is a gopher at {cells}.",
            "Now the {number} at {cell} is full, so there are gophers at {cells}.",
            len(step.hazards),
            cells=self.cells(step.hazards),
            **self.named(step.numbers[0].source),
        )
        return Line(text, hazards=step.hazards)

    def _full(self, step: Step) -> Iterator[Line]:
        (number,) = step.numbers
        if number.cleared:
            full = plural(
                "Leave out the safe {safe}, and the {number} at {cell} is full: "
                "it has just {count} cell left.",
                "Leave out the safe {safe}, and the {number} at {cell} is full: "
                "it has just {count} cells left.",
                len(step.hazards),
                safe=self.cells(number.cleared),
                **self.named(number.source),
            )
        else:
            full = plural(
                "The {number} at {cell} is full: it touches just {count} unexplored cell.",
                "The {number} at {cell} is full: it touches just {count} unexplored cells.",
                len(step.hazards),
                **self.named(number.source),
            )
        yield Line(full)
        yield self._so_gophers(step.hazards)

    def _satisfied(self, step: Step) -> Iterator[Line]:
        (number,) = step.numbers
        yield Line(
            plural(
                "The {number} at {cell} is satisfied by the gopher at {cells}.",
                "The {number} at {cell} is satisfied by the gophers at {cells}.",
                len(number.found),
                cells=self.cells(number.found),
                **self.named(number.source),
            )
        )
        yield self.so_safe(step.safe)

    def _two_numbers(self, step: Step) -> Iterator[Line]:
        first, second = step.numbers
        yield from (Line(self._works_like(number)) for number in step.numbers if number.found)
        if first.open < second.open:
            yield self._needs(first)
            yield Line(
                msg(
                    "The {number} at {cell} touches those cells too, so that satisfies it.",
                    **self.named(second.source),
                )
            )
        elif second.open < first.open:
            yield self._needs(second)
            yield Line(
                plural(
                    "The {number} at {cell} touches those cells too, "
                    "and needs {count} more from its only other cell.",
                    "The {number} at {cell} touches those cells too, "
                    "and needs {count} more from its only {count} other cells.",
                    len(step.hazards),
                    **self.named(first.source),
                )
            )
            yield self._so_gophers(step.hazards)
        else:
            yield self._needs(first)
            yield from self._squeezed(first, second)
            if step.safe:
                yield Line(
                    msg(
                        "The rest must come from {cells}, which satisfies the {number} at {cell}.",
                        cells=self.cells(first.open & second.open),
                        **self.named(second.source),
                    )
                )
        if step.safe:
            yield self.so_safe(step.safe)

    def _wall(self, step: Step) -> Iterator[Line]:
        one, two, other_two, other_one = step.numbers
        yield Line(msg("{numbers} stand in a line.", numbers=self.numbers(step.numbers)))
        yield self._needs(two)
        yield self._other_of(two, one)
        if other_two != two:
            yield self._needs(other_two)
        yield self._other_of(other_two, other_one)

    def _other_of(self, two: Number, one: Number) -> Line:
        (other,) = hazards = two.open - one.open
        text = msg(
            "The {number} at {cell} allows only one of them in {cells}, "
            "so the other is at {other}.",
            cells=self.cells(two.open & one.open),
            other=self.cell(other),
            **self.named(one.source),
        )
        return Line(text, hazards=hazards)

    def _squeezed(self, number: Number, by: Number) -> Iterator[Line]:
        yield Line(
            plural(
                "The {number} at {cell} allows only {count} gopher in {cells}.",
                "The {number} at {cell} allows only {count} gophers in {cells}.",
                by.lacks,
                cells=self.cells(number.open & by.open),
                **self.named(by.source),
            )
        )
        yield self._so_gophers(number.open - by.open)

    def _supposition(self, step: Step) -> Iterator[Line]:
        (index,), broken = step.cells, step.numbers[-1]
        if step.hazards:
            yield Line(msg("Suppose that {cell} were safe.", cell=self.cell(index)))
        else:
            yield Line(msg("Suppose that a gopher hid at {cell}.", cell=self.cell(index)))
        yield from (Line(self._then(link)) for link in step.chain)
        if broken.lacks < 0:
            trouble = msg(
                "But then the {number} at {cell} would touch too many gophers, at {cells}.",
                cells=self.cells(broken.found),
                **self.named(broken.source),
            )
        else:
            trouble = msg(
                "But without {cells}, the {number} at {cell} would have too few cells left.",
                cells=self.cells(broken.cleared),
                **self.named(broken.source),
            )
        yield Line(trouble)
        yield self._so_gophers(step.hazards) if step.hazards else self.so_safe(step.safe)

    def _then(self, link: Step) -> Text:
        named = self.named(link.numbers[0].source)
        if link.hazards:
            return plural(
                "Then the {number} at {cell} would be full, with a gopher at {cells}.",
                "Then the {number} at {cell} would be full, with gophers at {cells}.",
                len(link.hazards),
                cells=self.cells(link.hazards),
                **named,
            )
        return msg(
            "Then the {number} at {cell} would be satisfied, and {cells} would be safe.",
            cells=self.cells(link.safe),
            **named,
        )

    def _total(self, step: Step) -> Iterator[Line]:
        total, found = self.position.total or 0, len(step.uses & self.known.hazards)
        yield Line(self._board_hides(total))
        if found:
            yield Line(self.have_found(found, total))
        yield from map(self._needs, step.numbers)
        if len(step.numbers) > 1:
            need = sum(number.lacks for number in step.numbers)
            yield Line(msg("Those cells do not overlap, so they hold {need} in all.", need=need))
        if step.safe:
            yield Line(msg("That uses them all, with none left for any other cell."))
            yield self.so_safe(step.safe)
        else:
            yield Line(
                plural(
                    "That leaves {count} gopher, and just {count} other cell for it.",
                    "That leaves {count} gophers, and just {count} other cells for them.",
                    len(step.hazards),
                )
            )
            yield self._so_gophers(step.hazards)

    def _board_hides(self, total: int) -> Text:
        return plural("The board hides {count} gopher.", "The board hides {count} gophers.", total)

    def _works_like(self, number: Number) -> Text:
        return plural(
            "The {number} at {cell} has a gopher at {cells}, so it works like a {lacks}.",
            "The {number} at {cell} has gophers at {cells}, so it works like a {lacks}.",
            len(number.found),
            cells=self.cells(number.found),
            lacks=number.lacks,
            **self.named(number.source),
        )

    def _needs(self, number: Number) -> Line:
        values = {"cells": self.cells(number.open), **self.named(number.source)}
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
        return Line(text)

    def _so_gophers(self, cells: Cells) -> Line:
        text = plural(
            "So there is a gopher at {cells}.",
            "So there are gophers at {cells}.",
            len(cells),
            cells=self.cells(cells),
        )
        return Line(text, hazards=cells)
