"""What would follow from a supposition, one step to a sentence."""

from webapp.coach.gopher.position import NUMBERS
from webapp.coach.lists import listed_cells, listed_numbers
from webapp.engine.gopher import GopherView
from webapp.engine.grid import Cell, cell_at
from webapp.sentences import Message, Text, msg, paragraph, plural
from webapp.solver.clues import Clue
from webapp.solver.suppose import Broken, Clash, Forced, Miscount, Refutation


class SuppositionWording:
    def __init__(self, view: GopherView) -> None:
        self._view = view

    def what_follows(self, wrong: Refutation | None) -> Text:
        """All that comes between "Suppose that…" and the conclusion."""
        if wrong is None:
            return msg(
                "Every way to place the rest then goes wrong, "
                "but there are too many ways to go through here."
            )
        steps = (self._then(s) if isinstance(s, Forced) else self._also(s) for s in wrong.steps)
        match wrong.end:
            case Broken() as broken:
                return paragraph(*steps, self._but(broken))
            case Clash() as clash:
                return paragraph(*steps, self._clash(clash))
            case Miscount() as miscount:
                return paragraph(*steps, self._count(miscount))

    def _then(self, step: Forced) -> Message:
        number, cell = self._number_and_cell(step.clue)
        cells = listed_cells(step.cells, self._view.width)
        if step.hazard:
            return plural(
                "Then the {number} at {cell} would need a gopher at {cells}.",
                "Then the {number} at {cell} would need gophers at {cells}.",
                len(step.cells),
                cells=cells,
                number=number,
                cell=cell,
            )
        return plural(
            "Then the {number} at {cell} would be satisfied, leaving {cells} empty.",
            "Then the {number} at {cell} would be satisfied, leaving {cells} empty.",
            len(step.cells),
            cells=cells,
            number=number,
            cell=cell,
        )

    def _also(self, inner: Refutation) -> Text:
        (index,) = inner.cells
        cell = cell_at(index, self._view.width)
        if inner.hazard:
            tried = msg("Now try a gopher at {cell} as well.", cell=cell)
            result = msg("That try fails, so {cell} would be empty.", cell=cell)
        else:
            tried = msg("Now try leaving {cell} empty as well.", cell=cell)
            result = msg("That try fails, so {cell} would hide a gopher.", cell=cell)
        return paragraph(tried, self.what_follows(inner), result)

    def _but(self, end: Broken) -> Message:
        number, cell = self._number_and_cell(end.clue)
        if end.crowded:
            return msg(
                "But then the {number} at {cell} would touch too many gophers.",
                number=number,
                cell=cell,
            )
        return msg(
            "But then the {number} at {cell} would have no room for its gophers.",
            number=number,
            cell=cell,
        )

    def _clash(self, end: Clash) -> Message:
        (number, cell), (other_number, other_cell) = map(self._number_and_cell, end.clues)
        return msg(
            "But then the {number} at {cell} could not get all its gophers "
            "without giving the {other_number} at {other_cell} too many.",
            number=number,
            cell=cell,
            other_number=other_number,
            other_cell=other_cell,
        )

    def _count(self, end: Miscount) -> Text:
        left = plural(
            "That would leave {count} gopher to find.",
            "That would leave {count} gophers to find.",
            end.left,
        )
        if end.need > end.left:
            verdict = msg("But that is more than would be left.")
        else:
            verdict = plural(
                "But the last gopher would not fit: the other cells have room for {room}.",
                "But the last {count} gophers would not fit: the other cells have room for {room}.",
                end.left - end.need,
                room=end.room,
            )
        return paragraph(left, self._would_need(end), verdict)

    def _would_need(self, end: Miscount) -> Message:
        numbers = [self._number_and_cell(clue) for clue in end.clues]
        if len(numbers) == 1:
            ((number, cell),) = numbers
            return msg(
                "The {number} at {cell} would still need {need}.",
                number=number,
                cell=cell,
                need=end.need,
            )
        return msg(
            "{numbers} could not share any, and together would still need {need}.",
            numbers=listed_numbers(numbers, most=len(numbers)),
            need=end.need,
        )

    def _number_and_cell(self, clue: Clue) -> tuple[int, Cell]:
        return NUMBERS[self._view.cells[clue.source]], cell_at(clue.source, self._view.width)
