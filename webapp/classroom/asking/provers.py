"""Each game's coach, asked about any one cell. The course's own proofs suit only its puzzles."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from webapp.coach.escape import proof_wording as escape_wording
from webapp.coach.escape.knowledge import knowledge_of
from webapp.coach.gopher import reasons as gopher_wording
from webapp.coach.gopher.position import chances_of, whole_position
from webapp.engine import escape, gopher
from webapp.sentences import Text
from webapp.solver.clues import Budget, Clue
from webapp.solver.deduce import Deduction, Proof, deduce


class Prover(NamedTuple):
    """Cells are indexes."""

    risks: Mapping[int, float]
    """Of every unexplored cell."""
    clues: Sequence[Clue]
    unknown: frozenset[int]
    total: int | None
    words: Callable[[Sequence[Deduction]], Text]

    def steps(self, cell: int, budget: Budget) -> Sequence[Deduction]:
        """Its proof, or none if it cannot be told. Raises TooHard."""
        if 0 < self.risks[cell] < 1:
            return ()
        hazard = self.risks[cell] == 1
        proof = deduce(
            self.clues, self.unknown, self.total, wanted=[cell], hazard=hazard, budget=budget
        )
        return proof.steps if proof else ()


def _gopher(view: gopher.GopherView) -> Prover:
    position = whole_position(view)
    return Prover(
        chances_of(view, Budget()).risks,
        *position,
        words=lambda steps: gopher_wording.reason_for(view, position, steps).text,
    )


def _escape(view: escape.EscapeView) -> Prover:
    known = knowledge_of(view, Budget())

    def words(steps: Sequence[Deduction]) -> Text:
        return escape_wording.reason_for(known, Proof(min(steps[-1].cells), tuple(steps))).text

    risks = {zone: risk for zone, risk in enumerate(known.risks) if known.is_new(zone)}
    return Prover(risks, known.clues, frozenset(known.unknown), known.total, words)


PROVERS: Mapping[str, Callable[[Any], Prover]] = {gopher.NAME: _gopher, escape.NAME: _escape}
"""Each takes a view, and raises TooHard."""
