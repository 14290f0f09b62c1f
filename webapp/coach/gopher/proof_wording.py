"""Deductions in words that a twelve-year-old can follow."""

from collections.abc import Iterable, Sequence

from webapp.coach.gopher.position import plain_gophers
from webapp.coach.gopher.supposition_wording import SuppositionWording
from webapp.coach.lists import MOST_LISTED, listed_cells, listed_numbers
from webapp.engine.gopher import GopherView
from webapp.engine.gopher.rules import unexplored
from webapp.engine.grid import cell_at
from webapp.sentences import Listed, Message, Text, msg, paragraph, plural
from webapp.solver.clues import Clue
from webapp.solver.deduce import Deduction, Technique
from webapp.solver.suppose import Total, refutation

MOST_PLAIN_STEPS_TOLD = 3


class ProofWording:
    def __init__(self, view: GopherView, left_out: int) -> None:
        """`left_out` counts plain gophers that the solver was never told of."""
        self._view = view
        self._left_out = left_out

    def proof(self, steps: Sequence[Deduction]) -> Text:
        """The earlier steps find the gophers that the last one relies on."""
        others = [step for step in steps if not _is_plain(step)]
        many_plain = self._left_out or len(steps) - len(others) > MOST_PLAIN_STEPS_TOLD
        if many_plain and any(step.uses_total for step in steps):
            # A count rests on every gopher found, and most have the very same reason.
            plain = plural(
                "Numbers that touch only just enough unexplored cells give away {count} gopher.",
                "Numbers that touch only just enough unexplored cells give away {count} gophers.",
                plain_gophers(self._view),
            )
            return paragraph(plain, *map(self._step, others))
        return paragraph(*map(self._step, steps))

    def _step(self, step: Deduction) -> Text:
        match step.technique:
            case Technique.ONE_NUMBER:
                return self._number_out_of_room(step) if step.hazard else self._number_full(step)
            case Technique.TWO_NUMBERS:
                needs = [self._needs(clue, step) for clue in step.clues]
                result = self._overlap_too_small if step.hazard else self._overlap_fills_second
                return paragraph(*needs, result(step))
            case Technique.TOTAL_COUNT:
                return self._total_count(step)
            case Technique.CASES:
                return self._cases(step)

    def _number_out_of_room(self, step: Deduction) -> Text:
        (clue,) = step.clues
        safe = clue.cells & step.known_safe
        gophers = self._cells(clue.cells - safe)
        if not safe:
            return plural(
                "The {number} at {cell} touches only {count} unexplored cell, "
                "so there is a gopher at {cells}.",
                "The {number} at {cell} touches only {count} unexplored cells, "
                "so there are gophers at {cells}.",
                clue.hazards,
                cells=gophers,
                **self._number_and_cell(clue),
            )
        return plural(
            "The {number} at {cell} touches only {count} unexplored cell besides the safe {safe}, "
            "so there is a gopher at {cells}.",
            "The {number} at {cell} touches only {count} unexplored cells besides the safe {safe}, "
            "so there are gophers at {cells}.",
            clue.hazards,
            safe=self._cells(safe),
            cells=gophers,
            **self._number_and_cell(clue),
        )

    def _number_full(self, step: Deduction) -> Message:
        (clue,) = step.clues
        if not clue.hazards:
            return msg(
                "The {number} at {cell} touches no gopher, so all its neighbours are safe.",
                **self._number_and_cell(clue),
            )
        return plural(
            "The {number} at {cell} already touches a gopher at {cells}, "
            "so its other neighbours are safe.",
            "The {number} at {cell} already touches gophers at {cells}, "
            "so its other neighbours are safe.",
            len(step.known_hazards),
            cells=self._cells(step.known_hazards),
            **self._number_and_cell(clue),
        )

    def _needs(self, clue: Clue, step: Deduction) -> Message:
        if found := clue.cells & step.known_hazards:
            return plural(
                "The {number} at {cell} touches a gopher at {cells}, and needs {need} more.",
                "The {number} at {cell} touches gophers at {cells}, and needs {need} more.",
                len(found),
                cells=self._cells(found),
                need=step.still_needs(clue),
                **self._number_and_cell(clue),
            )
        return plural(
            "The {number} at {cell} needs {count} gopher.",
            "The {number} at {cell} needs {count} gophers.",
            clue.hazards,
            **self._number_and_cell(clue),
        )

    def _overlap_too_small(self, step: Deduction) -> Text:
        first, second = step.clues
        own, shared = _own_and_shared(step)
        return paragraph(
            msg(
                "So the cells that they share ({cells}) can hold only {room} of the {need} "
                "that the {number} at {cell} needs.",
                cells=self._cells(shared),
                room=step.still_needs(second),
                need=step.still_needs(first),
                **self._number_and_cell(first),
            ),
            plural(
                "That means there is a gopher at {cells}.",
                "That means there are gophers at {cells}.",
                len(own),
                cells=self._cells(own),
            ),
        )

    def _overlap_fills_second(self, step: Deduction) -> Text:
        return paragraph(
            self._gophers_in_overlap(step),
            plural(
                "That is all that the {number} at {cell} needs, so {cells} is safe.",
                "That is all that the {number} at {cell} needs, so {cells} are safe.",
                len(step.cells),
                cells=self._cells(step.cells),
                **self._number_and_cell(step.clues[1]),
            ),
        )

    def _gophers_in_overlap(self, step: Deduction) -> Text:
        first, second = step.clues
        own, shared = _own_and_shared(step)
        if not own:
            return plural(
                "The {number} at {cell} can only get it "
                "from cells that both numbers touch ({cells}).",
                "The {number} at {cell} can only get them "
                "from cells that both numbers touch ({cells}).",
                step.still_needs(first),
                cells=self._cells(shared),
                **self._number_and_cell(first),
            )
        return msg(
            "Only {away} of the {need} can be away from the {number} at {cell}, at {cells}, "
            "so {rest} must be in the cells that they share ({shared}).",
            away=len(own),
            need=step.still_needs(first),
            cells=self._cells(own),
            rest=step.still_needs(second),
            shared=self._cells(shared),
            **self._number_and_cell(second),
        )

    def _total_count(self, step: Deduction) -> Text:
        need = sum(map(step.still_needs, step.clues))
        sums = paragraph(self._gophers_left(step), self._needed_together(step.clues, need))
        if not step.hazard:
            none_left = plural(
                "None is left for anywhere else, so {cells} is safe.",
                "None is left for anywhere else, so {cells} are safe.",
                len(step.cells),
                cells=self._cells(step.cells),
            )
            return paragraph(sums, none_left)
        rest = self._view.gophers - self._gophers_found(step) - need
        if step.clues:
            no_room = plural(
                "The last gopher must fit in just {count} other cell.",
                "The last {count} gophers must fit in just {count} other cells.",
                rest,
            )
        else:
            no_room = plural(
                "The last gopher must fit in just {count} possible cell.",
                "The last {count} gophers must fit in just {count} possible cells.",
                rest,
            )
        return paragraph(sums, no_room, self._so_gophers(step))

    def _gophers_left(self, step: Deduction) -> Text:
        total, found = self._view.gophers, self._gophers_found(step)
        hidden = gophers_hidden(self._view)
        if not found:
            return hidden
        left = msg(
            "You can already place {found}, which leaves {left}.", found=found, left=total - found
        )
        return paragraph(hidden, left)

    def _needed_together(self, clues: Sequence[Clue], need: int) -> Message | None:
        if not clues:
            return None
        if len(clues) == 1:
            return msg(
                "The {number} at {cell} needs {need}.", need=need, **self._number_and_cell(clues[0])
            )
        return msg(
            "{numbers} cannot share a gopher that is still to be found, and together need {need}.",
            numbers=numbers_of(clues, self._view.width, most=len(clues)),
            need=need,
        )

    def _cases(self, step: Deduction) -> Text:
        (index,) = step.cells
        cell = cell_at(index, self._view.width)
        near = {one for clue in step.clues for one in clue.cells & step.known_hazards}
        reminder = plural(
            "Keep in mind a gopher at {cells}.",
            "Keep in mind gophers at {cells}.",
            len(near),
            cells=self._cells(near),
        )
        if step.hazard:
            supposed = msg("Suppose that {cell} were empty.", cell=cell)
            result = self._so_gophers(step)
        else:
            supposed = msg("Suppose that a gopher hid at {cell}.", cell=cell)
            result = msg("So {cell} is safe.", cell=cell)
        total = self._total(step) if step.uses_total else None
        wrong = refutation(step.open_clues, step.cells, not step.hazard, total)
        return paragraph(
            self._gophers_left(step) if step.uses_total else None,
            reminder if near else None,
            supposed,
            SuppositionWording(self._view).what_follows(wrong),
            result,
        )

    def _total(self, step: Deduction) -> Total:
        found = self._gophers_found(step)
        unsettled = unexplored(self._view.cells) - found - len(step.known_safe)
        return Total(self._view.gophers - found, unsettled)

    def _so_gophers(self, step: Deduction) -> Message:
        return plural(
            "So there is a gopher at {cells}.",
            "So there are gophers at {cells}.",
            len(step.cells),
            cells=self._cells(step.cells),
        )

    def _gophers_found(self, step: Deduction) -> int:
        return len(step.known_hazards) + self._left_out

    def _number_and_cell(self, clue: Clue) -> dict[str, object]:
        return {"number": clue.hazards, "cell": cell_at(clue.source, self._view.width)}

    def _cells(self, cells: Iterable[int]) -> Listed:
        return listed_cells(cells, self._view.width)


def gophers_hidden(view: GopherView) -> Message:
    return plural(
        "The board hides {count} gopher.", "The board hides {count} gophers.", view.gophers
    )


def numbers_of(clues: Iterable[Clue], width: int, most: int = MOST_LISTED) -> Listed:
    return listed_numbers(((clue.hazards, cell_at(clue.source, width)) for clue in clues), most)


def _is_plain(step: Deduction) -> bool:
    return step.technique is Technique.ONE_NUMBER and step.hazard and not step.known_safe


def _own_and_shared(step: Deduction) -> tuple[frozenset[int], frozenset[int]]:
    """The first number's open cells: those away from the second number, and those beside it."""
    first, second = step.clues
    open_cells = first.cells - step.known_hazards - step.known_safe
    return open_cells - second.cells, open_cells & second.cells
