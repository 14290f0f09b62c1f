"""Which cells of a position to ask about, if it suits a lesson at all.

No asked cell needs a later lesson's idea, and a question of proof always has a cell that cannot be
told, so that no fixed answer masters a lesson.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from random import Random
from typing import ClassVar, Literal

from webapp.coach.catalog import COACHES
from webapp.coach.proofs.position import Cells, Position
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Idea, Step
from webapp.course.puzzles.shares import shares

Chooser = Callable[[Position], list[int] | None]

MOST_ASKED = 8
"""A page has styles for so many."""
RISKS_ASKED = 8
"""A blind pick is right one time in so many."""
MARGIN = Fraction(1, 12)
"""As between 1 in 4 and 1 in 3."""
WIDEST_LEADS = tuple(Fraction(1, parts) for parts in (1, 5, 6, 7, 8))
"""Of the least risk over the next, for each step harder."""
MOST_SET_UP = 5
"""The sentences that prove the sure hazards, before any risk is worked out."""


@dataclass(frozen=True)
class Prove:
    """One cell that only `idea` settles, more that it or earlier ideas do, and some untold."""

    question: ClassVar[Literal["prove"]] = "prove"
    idea: Idea
    most_steps: int
    """In the proof of all the asked cells."""
    most_sentences: int = 7
    """In that proof, as it is told."""
    asked: int = 4
    untold: tuple[int, ...] = (1, 1, 2)
    """One of these is drawn."""
    leniency: float = 0
    """The chance of asking more untold cells, where too few can be proved. It saves time."""
    clearly: Callable[[Position, Step], Cells] = lambda position, step: step.cells
    """The cells for which a step of the idea is a clear case of it."""

    @property
    def gives_total(self) -> bool:
        return self.idea is Idea.TOTAL

    def chooser(self, dice: Random, harder: int) -> Chooser:
        """Each step harder asks about one more cell, and allows a longer proof."""
        untold = dice.choice(self.untold)

        def choose(position: Position) -> list[int] | None:
            cells = self._choose(dice, untold, position)
            return self._with_more(dice, position, cells, harder) if cells and harder else cells

        return choose

    def _with_more(
        self, dice: Random, position: Position, cells: list[int], harder: int
    ) -> list[int] | None:
        known, chances = Prover(position).exhaust(self.idea), position.chances()
        numbered = {cell for clue in position.clues for cell in clue.cells}
        untold = sorted((position.unknown & numbered) - chances.safe - chances.hazards)
        proved = [c for c in sorted(known.settled) if known.length([c]) <= self.most_steps + harder]
        # Mostly those with the longest proofs, but how many cannot be told must stay a surprise.
        weights = dict.fromkeys(untold, 1) | {cell: known.length([cell]) + 1 for cell in proved}
        others = sorted(
            (cell for cell in weights if cell not in cells),
            key=lambda cell: dice.expovariate(weights[cell]),
        )
        wanted = min(harder, MOST_ASKED - len(cells))
        return cells + others[:wanted] if len(others) >= wanted else None

    def _choose(self, dice: Random, untold: int, position: Position) -> list[int] | None:
        known = Prover(position).exhaust(self.idea)
        proved = self._proved(dice, known, self.asked - untold)
        if len(proved) < self.asked - untold and not (proved and dice.random() < self.leniency):
            return None
        untold = self.asked - len(proved)
        chances = position.chances()
        doubtful = position.unknown - chances.safe - chances.hazards
        numbered = doubtful & {cell for clue in position.clues for cell in clue.cells}
        # A cell far from every number is too plainly untold to ask about often.
        far = sorted(doubtful - numbered)
        pool = sorted(numbered) + dice.sample(far, bool(far) and untold == 1)
        if len(pool) < untold:
            return None
        if len(proved) == 1:
            return proved + dice.sample(pool, untold)
        # Like answers lie close together, so a guesser would do well to try them in one run.
        choices = [dice.sample(pool, untold) for _ in range(2)]
        mixed = [one for one in choices if min(one) < max(proved) and min(proved) < max(one)]
        return proved + (mixed or choices)[0] if mixed or dice.random() < 0.5 else None

    def _proved(self, dice: Random, known: Prover, count: int) -> list[int]:
        clear = cache(partial(self.clearly, known.position))

        def own(*cells: int) -> list[Step]:
            return [step for step in known.steps_to(cells) if step.idea is self.idea]

        def fair(*cells: int) -> bool:
            return (
                known.length(cells) <= self.most_steps
                and _sentences(known, cells) <= self.most_sentences
                and all(map(clear, own(*cells)))
            )

        direct = [cell for cell in sorted(known.settled) if known.step_of(cell).idea is self.idea]
        dice.shuffle(direct)
        first = next((c for c in direct if fair(c) and c in clear(known.step_of(c))), None)
        if first is None:
            return []
        chosen, others = [first], sorted(known.settled - {first})
        # Cells that rest on the idea mostly come first.
        for cell in sorted(others, key=lambda c: 1.5 * dice.random() + (not own(c))):
            if len(chosen) < count and fair(*chosen, cell):
                chosen.append(cell)
        return chosen


@dataclass(frozen=True)
class Safest:
    """Where no cell is sure to be safe: one with the board's least risk, among riskier ones."""

    question: ClassVar[Literal["safest"]] = "safest"
    gives_total: ClassVar[bool] = True
    last: Idea
    """The sure hazards need no later idea."""

    def chooser(self, dice: Random, harder: int) -> Chooser:
        """Each step harder brings the runner-up's risk closer to the least."""
        # Drawn before any position is seen, so that no habit of picking beats chance.
        place, away = dice.randrange(RISKS_ASKED), dice.randrange(RISKS_ASKED) == 0
        return partial(self._choose, dice, place, away, WIDEST_LEADS[harder])

    def _choose(
        self, dice: Random, place: int, away: bool, widest: Fraction, position: Position
    ) -> list[int] | None:
        """`place` is the answer's in reading order, and `away` says that no number touches it."""
        known = Prover(position).exhaust(self.last)
        risks = shares(known)
        if not risks or len(risks.shares) < 3:
            return None
        best, *others = sorted(risks.shares, key=lambda share: share.risk)
        if not MARGIN <= others[0].risk - best.risk <= widest or (best.number is None) != away:
            return None
        # Rivals come from each share in turn, so that the answer is not always the odd one out.
        groups = [risks.sure, *(share.cells for share in others)]
        turns = [
            (turn + dice.random(), cell)
            for cells in groups
            for turn, cell in enumerate(dice.sample(sorted(cells), len(cells)))
        ]
        rivals = [cell for _, cell in sorted(turns)]
        for answer in dice.sample(sorted(best.cells), len(best.cells)):
            before = [cell for cell in rivals if cell < answer][:place]
            after = [cell for cell in rivals if cell > answer][: RISKS_ASKED - 1 - place]
            if len(cells := [*before, answer, *after]) == RISKS_ASKED:
                quick = _sentences(known, risks.sure, briefly=True) <= MOST_SET_UP
                return cells if quick else None
        return None


def _sentences(known: Prover, cells: Collection[int], *, briefly: bool = False) -> int:
    words = COACHES[known.position.game].wording(known.position)
    return len(list(words.proof(known.steps_to(cells), briefly=briefly)))
