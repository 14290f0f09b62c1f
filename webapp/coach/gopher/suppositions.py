"""A supposition in Gopher Hunt, one sentence and one picture to each thing that would follow."""

from collections.abc import Iterator, Sequence

from webapp.coach.proofs.lines import Line
from webapp.coach.proofs.position import Cells
from webapp.coach.proofs.steps import Number, Step
from webapp.coach.proofs.wording import TOO_MANY_CASES, Supposed, Wording
from webapp.sentences import Message, msg, plural
from webapp.solver.clues import Clue
from webapp.solver.suppose import Broken, Clash, Forced, Miscount, Refutation, Total, refutation


class Supposition:
    def __init__(self, words: Wording, numbers: Sequence[Number], counter: Number | None) -> None:
        self._words, self._numbers = words, {number.rest: number for number in numbers}
        self._total = Total(counter.lacks, len(counter.open)) if counter else None

    def refute(self, cells: Cells, hazard: bool) -> Refutation | None:
        return refutation(list(self._numbers), cells, hazard, self._total)

    def of_step(self, step: Step) -> Iterator[Line]:
        (index,), hazard = step.cells, not step.hazards
        cell, supposed = self._words.cell(index), {index: hazard}
        if hazard:
            opening = msg("Suppose that a gopher hid at {cell}.", cell=cell)
        else:
            opening = msg("Suppose that {cell} were safe.", cell=cell)
        yield self._words.line(opening, supposed=supposed)
        yield from self.what_follows(step.supposition or self.refute(step.cells, hazard), supposed)

    def what_follows(self, wrong: Refutation | None, supposed: Supposed) -> Iterator[Line]:
        """All that comes between "Suppose that…" and the conclusion."""
        line = self._words.line
        if wrong is None:
            yield line(TOO_MANY_CASES, *self._numbers.values(), supposed=supposed, broken=True)
            return
        for link in wrong.steps:
            if isinstance(link, Forced):
                # A full number's gophers are all named, even those that were supposed before.
                cells = link.clue.cells - link.rests_on if link.hazard else link.cells
                supposed = {**supposed, **dict.fromkeys(cells, link.hazard)}
                yield line(self._then(link, cells), self._numbers[link.clue], supposed=supposed)
            else:
                yield from self._also(link, supposed)
                supposed = {**supposed, **dict.fromkeys(link.cells, not link.hazard)}
        lead: list[Message] = []
        match end := wrong.end:
            case Broken():
                clues, last = [end.clue], self._but(end, supposed)
            case Clash():
                clues, last = [*end.clues], self._clash(*end.clues)
            case Miscount():
                clues, (*lead, last) = [*end.clues], self._miscount(end)
        lit = [self._numbers[clue] for clue in clues]
        yield from (line(one, *lit, supposed=supposed) for one in lead)
        yield line(last, *lit, supposed=supposed, broken=True)

    def _then(self, link: Forced, cells: Cells) -> Message:
        if link.hazard:
            cells |= self._numbers[link.clue].found
        values = {"cells": self._words.cells(cells), **self._named(link.clue)}
        if link.hazard:
            return plural(
                "Then the {number} at {cell} would be full, with a gopher at {cells}.",
                "Then the {number} at {cell} would be full, with gophers at {cells}.",
                len(cells),
                **values,
            )
        return msg(
            "Then the {number} at {cell} would be satisfied, and {cells} would be safe.", **values
        )

    def _also(self, inner: Refutation, supposed: Supposed) -> Iterator[Line]:
        (index,) = inner.cells
        cell, trying = self._words.cell(index), {**supposed, index: inner.hazard}
        if inner.hazard:
            tried = msg("Now try a gopher at {cell} as well.", cell=cell)
            result = msg("That try fails, so {cell} would be safe.", cell=cell)
        else:
            tried = msg("Now try {cell} as safe as well.", cell=cell)
            result = msg("That try fails, so {cell} would hide a gopher.", cell=cell)
        yield self._words.line(tried, supposed=trying)
        yield from self.what_follows(inner, trying)
        yield self._words.line(result, supposed={**supposed, index: not inner.hazard})

    def _but(self, end: Broken, supposed: Supposed) -> Message:
        number = self._numbers[end.clue]
        cause = {cell for cell in number.open if supposed.get(cell) == end.crowded}
        if end.crowded:
            return msg(
                "But then the {number} at {cell} would touch too many gophers, at {cells}.",
                cells=self._words.cells(number.found | cause),
                **self._named(end.clue),
            )
        return msg(
            "But without {cells}, the {number} at {cell} would have too few cells left.",
            cells=self._words.cells(number.cleared | cause),
            **self._named(end.clue),
        )

    def _clash(self, first: Clue, second: Clue) -> Message:
        other = {f"other_{name}": value for name, value in self._named(second).items()}
        return msg(
            "But then the {number} at {cell} could not get all its gophers "
            "without giving the {other_number} at {other_cell} too many.",
            **self._named(first),
            **other,
        )

    def _miscount(self, end: Miscount) -> Iterator[Message]:
        yield plural(
            "That would leave {count} gopher to find.",
            "That would leave {count} gophers to find.",
            end.left,
        )
        if len(end.clues) == 1:
            yield msg(
                "The {number} at {cell} would still need {need}.",
                need=end.need,
                **self._named(*end.clues),
            )
        elif end.clues:
            yield msg(
                "{numbers} could not share any, and together would still need {need}.",
                numbers=self._words.numbers(self._numbers[clue] for clue in end.clues),
                need=end.need,
            )
        if end.need > end.left:
            yield msg("But that is more than would be left.")
        else:
            yield plural(
                "But the last gopher would not fit: the other cells have room for {room}.",
                "But the last {count} gophers would not fit: the other cells have room for {room}.",
                end.left - end.need,
                room=end.room,
            )

    def _named(self, clue: Clue) -> dict[str, object]:
        return self._words.named(self._numbers[clue])
