"""Tries the lessons' ideas in the course's order, and only then the general solver.

    Prover(position).prove([cell], hazard=True)     # its proof by the earliest ideas that do
    Prover(position).exhaust(Idea.ONE_TWO).safe     # all that the ideas up to 1-2 prove safe

Any method raises TooHard when the budget ends.
"""

from collections.abc import Collection, Iterator, Set
from itertools import islice
from typing import Self

from webapp.coach.proofs.ideas import RULES
from webapp.coach.proofs.position import NONE
from webapp.coach.proofs.reasoning import Reasoning
from webapp.coach.proofs.steps import Idea, Number, Proof, Step
from webapp.solver.clues import Clue
from webapp.solver.conflicts import smallest_conflict
from webapp.solver.regions import tallies

_PROOFS_COMPARED = 32
_CASES_COMPARED = 8
_SUPPOSED = -1


class Prover(Reasoning):
    def exhaust(self, last: Idea = Idea.TOTAL) -> Self:
        """Settles all that the lessons' ideas can, up to `last`."""
        while self._go_on(last):
            pass
        return self

    def prove(
        self,
        wanted: Collection[int],
        *,
        hazard: bool = False,
        flagged: Set[int] = NONE,
        last: Idea = Idea.CASES_WITH_TOTAL,
    ) -> Proof | None:
        """The shortest proof that some `wanted` cell is safe or, with `hazard`, is not.

        None means that the ideas up to `last` give none. A flag is never taken on trust, but a step
        that only proves flagged hazards does not count towards a proof's length.
        """
        goal, proved = set(wanted), self.hazards if hazard else self.safe
        while goal.isdisjoint(proved) and self._go_on(last):
            if self.steps[-1].idea > Idea.WRAP:
                # What single numbers add to a hard step may be a shorter way to the goal.
                self.exhaust(min(last, Idea.WRAP))
        if goal.isdisjoint(proved) and last >= Idea.CASES:
            self.take(self._cases(goal, hazard) or self._cases_with_total(goal, hazard))
        believed = self.hazards & flagged
        return min(
            islice(self._proofs(goal & proved, whole=not hazard), _PROOFS_COMPARED),
            key=lambda proof: (len(proof.beyond(believed).numbers), len(proof.steps)),
            default=None,
        )

    def next_steps(self, last: Idea) -> list[Step]:
        """Those of the earliest idea that has any, up to `last`. It does not take them."""
        for first, rule in RULES[self.position.game]:
            steps = list(rule(self)) if first <= last else []
            if steps and (earliest := min(step.idea for step in steps)) <= last:
                return [step for step in steps if step.idea is earliest]
        return []

    def _go_on(self, last: Idea) -> bool:
        self.take(steps := self.next_steps(last))
        return bool(steps)

    def _proofs(self, cells: set[int], *, whole: bool) -> Iterator[Proof]:
        """One for each step that settles any of these, the shortest first.

        With `whole`, the last step keeps all that it finds, unless that is half the board.
        """
        by_step = {id(self.step_of(cell)): cell for cell in sorted(cells, reverse=True)}
        for cell in sorted(by_step.values(), key=lambda cell: (self.length([cell]), cell)):
            *earlier, last = self.steps_to([cell])
            last = self.step_of(cell) if whole and not last.counter else last
            yield Proof(self.position.game, cell, [*earlier, last])

    def _cases(self, goal: set[int], hazard: bool) -> list[Step]:
        """Supposes the opposite of a certain cell, and keeps the numbers that rule that out."""
        certain = [
            min(goal.intersection(cells))
            for region in tallies(self.notes, self.budget)
            for cells, hits in region.groups
            if (hits == region.layouts if hazard else not any(hits)) and not goal.isdisjoint(cells)
        ]
        numbers, steps = {number.rest: number for number in self.numbers()}, []
        for cell in certain[:_CASES_COMPARED]:
            opposite = Clue(frozenset([cell]), int(not hazard), _SUPPOSED)
            conflict = smallest_conflict(list(numbers), opposite, self.budget)
            used = [numbers[clue] for clue in conflict if clue != opposite]
            steps.append(_by_cases(cell, hazard, used))
        return sorted(steps, key=lambda step: len(step.numbers))[:1]

    def _cases_with_total(self, goal: set[int], hazard: bool) -> list[Step]:
        if (counter := self.counter()) is None:
            return []
        chances = self.position.beyond(self.notes).chances(budget=self.budget)
        certain = sorted(goal & (chances.hazards if hazard else chances.safe))
        return [_by_cases(cell, hazard, self.numbers(), counter) for cell in certain[:1]]


def _by_cases(
    cell: int, hazard: bool, numbers: list[Number], counter: Number | None = None
) -> Step:
    idea, one = Idea.CASES_WITH_TOTAL if counter else Idea.CASES, frozenset([cell])
    step = Step(
        idea, tuple(numbers), one if hazard else NONE, NONE if hazard else one, NONE, counter
    )
    return step._replace(uses=NONE.union(*(one.clue.cells - one.open for one in step.counted)))
