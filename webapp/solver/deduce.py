"""The simplest proof there is that a cell is safe, or a hazard, in steps a person can check."""

from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

from webapp.solver.clues import Budget, Clue, apart
from webapp.solver.conflicts import blaming, smallest_conflict
from webapp.solver.notes import Finding, Notes, Technique
from webapp.solver.odds import CLUE_STEPS, exact_odds
from webapp.solver.regions import tallies
from webapp.solver.suppose import Refutation, chains

__all__ = ["Deduction", "Proof", "Technique", "deduce"]

_PROOFS_COMPARED = 32
_CASES_COMPARED = 8
_SUPPOSED = -1


@dataclass(frozen=True, slots=True)
class Deduction:
    """One step: the `clues`, with what earlier steps settled, prove the `cells`.

    Of two numbers, the first needs so many hazards that its own cells are all hazards, and the
    shared cells fill the second, whose own cells are then safe. In a total count the clues share no
    cell, and what they need leaves the other cells all safe, or all hazards.
    """

    technique: Technique
    clues: tuple[Clue, ...]
    cells: frozenset[int]
    hazard: bool
    known_hazards: frozenset[int]
    known_safe: frozenset[int]
    uses_total: bool

    def still_needs(self, clue: Clue) -> int:
        return clue.hazards - len(clue.cells & self.known_hazards)

    @property
    def open_clues(self) -> list[Clue]:
        """What the earlier steps leave of its clues."""
        known = self.known_hazards | self.known_safe
        return [Clue(one.cells - known, self.still_needs(one), one.source) for one in self.clues]


@dataclass(frozen=True, slots=True)
class Proof:
    cell: int
    steps: tuple[Deduction, ...]
    """The last proves the cell. The others prove what it relies on."""

    @property
    def technique(self) -> Technique:
        """The hardest that any step takes."""
        return max((step.technique for step in self.steps), key=lambda one: one.difficulty)

    def steps_beyond(self, familiar: Set[int]) -> list[Deduction]:
        """The steps left to tell someone who already believes in the `familiar` cells."""
        told, doubted = [], {self.cell}
        for step in reversed(self.steps):
            if not doubted.isdisjoint(step.cells):
                told.append(step)
                doubted |= (step.known_hazards | step.known_safe) - familiar
        return told[::-1]

    def clues_beyond(self, familiar: Set[int]) -> list[Clue]:
        return [clue for step in self.steps_beyond(familiar) for clue in step.clues]


def deduce(
    clues: Sequence[Clue],
    unknown: Collection[int],
    total: int | None,
    *,
    wanted: Collection[int] | None = None,
    hazard: bool = False,
    familiar: Set[int] = frozenset(),
    try_cases: bool = True,
    budget: Budget | None = None,
) -> Proof | None:
    """The simplest proof that a `wanted` cell (any, by default) is safe, or with `hazard`, is not.

    None means that there is no such proof, or without `try_cases`, none by a simpler technique.
    `familiar` cells are never taken on trust, but a step that only proves those does not count
    towards a proof's length. Raises Contradiction if it meets one, and TooHard if the budget ends
    before a proof is found.
    """
    budget = budget or Budget()
    goal = set(unknown if wanted is None else wanted)
    budget.spend(2 * CLUE_STEPS * len(clues) + len(unknown) // 4)
    notes = Notes(clues)
    proved = notes.hazards if hazard else notes.safe
    with blaming(clues, budget):
        notes.settle_with_reasons()
        while goal.isdisjoint(proved) and (
            _record(notes, _overlaps(notes, budget))
            or _record(notes, _count_up(notes, unknown, total, budget))
            or (try_cases and _record(notes, _suppositions(notes, goal, hazard, budget)))
        ):
            notes.settle_with_reasons()
        if try_cases and goal.isdisjoint(proved):
            _record(notes, _cases(notes, goal, hazard, budget))
        if try_cases and goal.isdisjoint(proved) and total is not None:
            _record(notes, _cases_with_total(notes, unknown, total, goal, hazard, budget))
    return min(
        islice(_proofs(notes, goal, hazard), _PROOFS_COMPARED),
        key=lambda proof: (len(proof.clues_beyond(familiar)), len(proof.steps)),
        default=None,
    )


def _record(notes: Notes, findings: Iterator[Finding]) -> bool:
    """Notes the findings as they come, and says whether there were any."""
    before = len(notes.findings)
    for finding in findings:
        if finding.cells:
            notes.record(finding)
    return len(notes.findings) > before


def _overlaps(notes: Notes, budget: Budget) -> Iterator[Finding]:
    cells, needs, places = notes.open_cells, notes.needs, notes.open_places()
    budget.spend(8 * len(places) + len(cells) // 16)
    used: set[int] = set()
    for first in places:
        for second in {place for cell in cells[first] for place in notes.touching[cell]}:
            gap = needs[first] - needs[second]
            # Clues that this round has changed wait for the next, as one number may then do.
            if gap < 0 or first == second or first in used or second in used:
                continue
            if gap == len(cells[first] - cells[second]) and cells[first] != cells[second]:
                hazards, safe = cells[first] - cells[second], cells[second] - cells[first]
                used.update(place for cell in hazards | safe for place in notes.touching[cell])
                yield Finding(Technique.TWO_NUMBERS, (first, second), frozenset(safe), False)
                yield Finding(Technique.TWO_NUMBERS, (first, second), frozenset(hazards), True)


def _count_up(
    notes: Notes, unknown: Collection[int], total: int | None, budget: Budget
) -> Iterator[Finding]:
    """Looks for clues with no cell in common that account for every hazard, or every safe cell."""
    if total is None:
        return
    places = _places(notes)
    budget.spend(4 * len(places) + len(unknown) // 4)
    unsettled = frozenset(unknown) - notes.safe - notes.hazards
    for chosen in apart(list(places)):
        rest = unsettled.difference(*(clue.cells for clue in chosen))
        left = total - len(notes.hazards) - sum(clue.hazards for clue in chosen)
        if rest and left in (0, len(rest)):
            used = tuple(places[clue] for clue in chosen)
            yield Finding(Technique.TOTAL_COUNT, used, rest, left > 0, uses_total=True)
            return


def _suppositions(notes: Notes, goal: set[int], hazard: bool, budget: Budget) -> Iterator[Finding]:
    """Cells whose opposite would lead, by single clues, to a broken one. Short chains first."""

    def steps_to_goal(chain: Refutation) -> tuple[int, bool]:
        goes_on = chain.hazard == hazard or goal.isdisjoint(chain.cells)
        return chain.length + goes_on, goes_on

    places = _places(notes)
    changed: set[int] = set()
    for chain in sorted(chains(list(places), budget), key=steps_to_goal):
        used = tuple(places[clue] for clue in chain.clues)
        if changed.isdisjoint(used):
            changed.update(used, *(notes.touching[cell] for cell in chain.cells))
            yield Finding(Technique.CASES, used, chain.cells, not chain.hazard)


def _cases(notes: Notes, goal: set[int], hazard: bool, budget: Budget) -> Iterator[Finding]:
    """Supposes the opposite of a certain cell, and keeps the clues that rule that out."""
    certain = [
        min(goal.intersection(cells))
        for region in tallies(notes, budget)
        for cells, hits in region.groups
        if (hits == region.layouts if hazard else not any(hits)) and not goal.isdisjoint(cells)
    ]
    places = _places(notes)
    findings = []
    for cell in certain[:_CASES_COMPARED]:
        opposite = Clue(frozenset([cell]), int(not hazard), _SUPPOSED)
        conflict = smallest_conflict(list(places), opposite, budget)
        used = tuple(places[clue] for clue in conflict if clue != opposite)
        findings.append(Finding(Technique.CASES, used, opposite.cells, hazard))
    if findings:
        yield min(findings, key=lambda finding: len(finding.clues))


def _cases_with_total(
    notes: Notes, unknown: Collection[int], total: int, goal: set[int], hazard: bool, budget: Budget
) -> Iterator[Finding]:
    unsettled = set(unknown) - notes.safe - notes.hazards
    chances = exact_odds(notes.open_clues(), unsettled, total - len(notes.hazards), budget)
    if certain := goal & (chances.hazards if hazard else chances.safe):
        cells = frozenset([min(certain)])
        yield Finding(Technique.CASES, tuple(notes.open_places()), cells, hazard, uses_total=True)


def _places(notes: Notes) -> dict[Clue, int]:
    """What is left of each open clue, with its place."""
    return {notes.open_clue(place): place for place in notes.open_places()}


def _proofs(notes: Notes, goal: set[int], hazard: bool) -> Iterator[Proof]:
    """Each finding that reaches the goal, after every earlier one that it rests on."""
    found_at = {cell: order for order, found in enumerate(notes.findings) for cell in found.cells}
    deduction = cache(partial(_deduction, notes, found_at))
    for last, finding in enumerate(notes.findings):
        if finding.hazard != hazard or goal.isdisjoint(finding.cells):
            continue
        needed, waiting = set(), [last]
        while waiting:
            order = waiting.pop()
            if order not in needed:
                needed.add(order)
                step = deduction(order)
                waiting += {found_at[cell] for cell in step.known_hazards | step.known_safe}
        yield Proof(min(finding.cells & goal), tuple(map(deduction, sorted(needed))))


def _deduction(notes: Notes, found_at: dict[int, int], order: int) -> Deduction:
    technique, places, cells, hazard, uses_total = notes.findings[order]
    clues = tuple(notes.clues[place] for place in places)
    near = found_at if uses_total else {cell for clue in clues for cell in clue.cells}
    known = frozenset(cell for cell in near if found_at.get(cell, order) < order)
    if technique is Technique.ONE_NUMBER:
        # A number is full through its hazards alone, and out of room through its safe cells alone.
        known &= notes.safe if hazard else notes.hazards
    elif technique is Technique.TWO_NUMBERS and order and notes.findings[order - 1].clues == places:
        # The safe cells of the same pair follow with the hazards, not before them.
        known -= notes.findings[order - 1].cells
    hazards = known & notes.hazards
    return Deduction(technique, clues, cells, hazard, hazards, known - hazards, uses_total)
