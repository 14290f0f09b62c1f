"""Deductions and contradictions in words that a twelve-year-old can follow."""

from collections.abc import Collection, Iterable, Sequence

from webapp.coach.phrases import capital, listed
from webapp.engine.gopher import GopherView
from webapp.engine.gopher.rules import FLAG
from webapp.engine.grid import cell_at
from webapp.engine.text import counted
from webapp.solver.clues import Clue, Contradiction
from webapp.solver.deduce import Deduction, Technique
from webapp.solver.notes import Notes

MOST_STEPS_TOLD = 12


class Wording:
    def __init__(self, view: GopherView, left_out: int = 0) -> None:
        """`left_out` counts plain gophers that the solver was never told of."""
        self._view = view
        self._left_out = left_out

    def proof(self, steps: Sequence[Deduction]) -> str:
        """The earlier steps find the gophers that the last one relies on."""
        if len(steps) <= MOST_STEPS_TOLD:
            return " ".join(map(self._step, steps))
        return (
            f"First find all that the numbers give away. {self._step(steps[0])} "
            f"Work out the rest one by one. {self._step(steps[-1])}"
        )

    def one_among(self, cells: Iterable[int]) -> str:
        return (
            "Try each way to fit the gophers around the numbers: "
            f"in every one, at least one of {self._cells(cells)} hides a gopher."
        )

    def contradiction(self, error: Contradiction) -> str:
        if len(error.clues) > 1:
            numbers = self._numbers(error.clues, most=12)
            both = "both" if len(error.clues) == 2 else "all"
            return f"This map is impossible: {numbers} cannot {both} be right."
        if error.clues:
            room = len(error.clues[0].cells)
            cells = f"only {counted(room, 'unexplored cell')}" if room else "no unexplored cell"
            return f"This map is impossible: {self._numbers(error.clues)} touches {cells}."
        (fewest, most), total = error.totals, self._view.gophers
        if total < fewest:
            problem = f"its numbers need at least {fewest}"
        elif total > most:
            problem = f"its numbers leave room for at most {most}"
        else:
            problem = f"its numbers allow some totals from {fewest} to {most}, but not that one"
        return f"This map is impossible with a total of {counted(total, 'gopher')}: {problem}."

    def _step(self, step: Deduction) -> str:
        tell = {
            Technique.ONE_NUMBER: self._one_number,
            Technique.TWO_NUMBERS: self._two_numbers,
            Technique.TOTAL_COUNT: self._total_count,
            Technique.CASES: self._cases_with_total if step.uses_total else self._cases,
        }
        return tell[step.technique](step)

    def _one_number(self, step: Deduction) -> str:
        (clue,) = step.clues
        number = capital(self._numbers([clue]))
        if step.hazard:
            cells = counted(clue.hazards, "unexplored cell")
            safe = clue.cells & step.known_safe
            room = f"{cells} besides the safe {self._cells(safe)}" if safe else cells
            return f"{number} touches only {room}, so {self._are(clue.cells - safe, hazard=True)}."
        if not clue.hazards:
            return f"{number} touches no gopher, so all its neighbours are safe."
        gophers = self._gophers(step.known_hazards)
        return f"{number} already touches {gophers}, so its other neighbours are safe."

    def _two_numbers(self, step: Deduction) -> str:
        first, second = step.clues
        name, other = self._numbers([first]), self._numbers([second])
        known = step.known_hazards | step.known_safe
        own, shared = first.cells - second.cells - known, (first.cells & second.cells) - known
        need, other_need = (step.still_needs(clue) for clue in step.clues)
        opening = f"{self._needs(first, step)} {self._needs(second, step)}"
        if step.hazard:
            return (
                f"{opening} So the cells that they share ({self._cells(shared)}) can hold only "
                f"{other_need} of the {need} that {name} needs. "
                f"That means {self._are(own, hazard=True)}."
            )
        if own:
            where = (
                f"Only {len(own)} of the {need} can be away from {other}, at {self._cells(own)}, "
                f"so {other_need} must be in the cells that they share"
            )
        else:
            where = f"{capital(name)} can only get {'it' if need == 1 else 'them'} from cells "
            where += "that both numbers touch"
        return (
            f"{opening} {where} ({self._cells(shared)}). That is all that {other} needs, "
            f"so {self._are(step.cells, hazard=False)}."
        )

    def _total_count(self, step: Deduction) -> str:
        told, need = self._tally(step), sum(map(step.still_needs, step.clues))
        if step.clues:
            verb = "needs" if len(step.clues) == 1 else "touch different cells, and together need"
            told += f" {capital(self._numbers(step.clues))} {verb} {need}."
        result = self._are(step.cells, hazard=step.hazard)
        if not step.hazard:
            return f"{told} None is left for anywhere else, so {result}."
        rest = self._view.gophers - self._found(step) - need
        room = counted(rest, "other cell" if step.clues else "possible cell")
        last = "gopher" if rest == 1 else f"{rest} gophers"
        return f"{told} The last {last} must fit in just {room}, so {result}."

    def _cases_with_total(self, step: Deduction) -> str:
        return (
            f"{self._tally(step)} Try each way to fit exactly that many around the numbers: "
            f"in every one, {self._are(step.cells, hazard=step.hazard)}."
        )

    def _cases(self, step: Deduction) -> str:
        cell = self._cells(step.cells)
        supposed = f"{cell} were empty" if step.hazard else f"a gopher hid at {cell}"
        told = [f"Suppose that {supposed}."]
        if step.known_hazards:
            told.insert(0, f"Keep in mind {self._gophers(step.known_hazards)}.")
        consequences = self._consequences(step)
        if not 0 < len(consequences) <= MOST_STEPS_TOLD:
            numbers = self._numbers(step.clues)
            consequences = [f"Wherever you then put the gophers, {numbers} cannot all be right."]
        return " ".join([*told, *consequences, f"So {self._are(step.cells, hazard=step.hazard)}."])

    def _consequences(self, step: Deduction) -> list[str]:
        """Follows the supposition to a broken number, if single numbers lead there."""
        notes = Notes(step.clues)
        notes.mark(step.known_safe, hazard=False)
        notes.mark(step.known_hazards, hazard=True)
        notes.mark(step.cells, hazard=not step.hazard)
        try:
            notes.settle_with_reasons()
        except Contradiction as error:
            told = [
                f"Then {self._numbers([step.clues[found.clues[0]]])} would "
                + ("need {}." if found.hazard else "be full, leaving {} empty.").format(
                    (self._gophers if found.hazard else self._cells)(found.cells)
                )
                for found in notes.findings
            ]
            crowded = notes.needs[step.clues.index(error.clues[0])] < 0
            fault = "touch too many gophers" if crowded else "have no room for its gophers"
            return [*told, f"But then {self._numbers(error.clues)} would {fault}."]
        return []

    def _needs(self, clue: Clue, step: Deduction) -> str:
        number, found = capital(self._numbers([clue])), clue.cells & step.known_hazards
        if found:
            need = step.still_needs(clue)
            return f"{number} touches {self._gophers(found)}, and needs {need} more."
        return f"{number} needs {counted(clue.hazards, 'gopher')}."

    def _tally(self, step: Deduction) -> str:
        total, found = self._view.gophers, self._found(step)
        told = f"The board hides {counted(total, 'gopher')}"
        if not found:
            return f"{told}."
        return f"{told}. The numbers give away {found}, which leaves {total - found}."

    def _found(self, step: Deduction) -> int:
        return len(step.known_hazards) + self._left_out

    def _are(self, cells: Collection[int], *, hazard: bool) -> str:
        if hazard:
            return f"there {'is' if len(cells) == 1 else 'are'} {self._gophers(cells)}"
        return f"{self._cells(cells)} {'is' if len(cells) == 1 else 'are'} safe"

    def _gophers(self, cells: Collection[int]) -> str:
        return f"{'a gopher' if len(cells) == 1 else 'gophers'} at {self._cells(cells)}"

    def _cells(self, cells: Iterable[int]) -> str:
        return listed([str(cell_at(cell, self._view.width)) for cell in sorted(cells)])

    def _numbers(self, clues: Iterable[Clue], most: int = 8) -> str:
        width = self._view.width
        return listed([f"the {c.hazards} at {cell_at(c.source, width)}" for c in clues], most)


def describe(view: GopherView) -> str:
    flags = view.cells.count(FLAG) + view.cells.count("x")
    placed = counted(flags, "flag") if flags else "no flags"
    return f"{counted(view.gophers, 'gopher')} in all, with {placed} placed."
