"""The reason for a puzzle's answer: all of it, or only the part that a learner got wrong."""

from collections.abc import Iterator, Mapping

from webapp.course.puzzles.escape_wording import EscapeWording
from webapp.course.puzzles.gopher_wording import GopherWording
from webapp.course.puzzles.ideas import reason
from webapp.course.puzzles.position import Cells, Position
from webapp.course.puzzles.puzzle import Puzzle
from webapp.course.puzzles.reasoning import Reasoning
from webapp.course.puzzles.shares import shares
from webapp.course.puzzles.wording import Line, Wording
from webapp.engine import escape, gopher
from webapp.solver.clues import Clue

_WORDINGS: Mapping[str, type[Wording]] = {gopher.NAME: GopherWording, escape.NAME: EscapeWording}


def wording_of(known: Reasoning) -> Wording:
    return _WORDINGS[known.position.game](known)


class Reasons:
    def __init__(self, puzzle: Puzzle, position: Position, risks: Mapping[int, float]) -> None:
        """`risks` has the exact risk of each asked cell."""
        self._total, self._position, self._risks = puzzle.total, position, risks
        self._known = reason(position)
        self._words = wording_of(self._known)
        self._safe = frozenset(cell for cell in risks if risks[cell] == 0)
        self._hazards = frozenset(cell for cell in risks if risks[cell] == 1)
        self._untold = frozenset(risks) - self._safe - self._hazards

    def for_all(self) -> Iterator[Line]:
        yield from self._proof(self._safe | self._hazards)
        yield from self._doubts(self._untold)

    def for_mistakes(self, wrong: Cells) -> Iterator[Line]:
        """The claims that go too far come first, next to their counterexample."""
        yield from self._doubts(wrong & self._untold)
        if hazards := wrong & self._hazards:
            yield Line(self._words.provably_hazards(hazards))
        if safe := wrong & self._safe:
            yield Line(self._words.provably_safe(safe))
        yield from self._proof(hazards | safe)

    def for_safest(self, best: int, picked: Cells) -> Iterator[Line]:
        """Works out two risks only: the best cell's, and a wrong pick's or else one rival's."""
        wrong, others = picked - {best}, self._risks.keys() - {best}
        # A risk away from every number takes longest to work out.
        numbered = others & {cell for number in self._known.numbers for cell in number.open}
        rival = min(sorted(wrong or numbered or others), key=self._risks.__getitem__)
        if wrong:
            yield Line(self._words.riskier(rival, self._risks[rival], best, self._risks[best]))
        yield from self._risks_at(frozenset([best, rival]))
        if not wrong:
            yield Line(self._words.safest(best))

    def _risks_at(self, cells: Cells) -> Iterator[Line]:
        risks = shares(self._known)
        assert risks and self._total
        told = [(share, cell) for share in risks.shares for cell in share.cells & cells]
        counted = (share.number.found if share.number else risks.sure for share, _ in told)
        yield from self._proof((cells & risks.sure).union(*counted))
        for share, cell in told:
            if share.number:
                yield Line(self._words.share(share.number, cell))
            else:
                yield from map(Line, self._words.left_over(risks, share, self._total, cell))
            yield Line(self._words.risk(share, cell))

    def _proof(self, cells: Cells) -> Iterator[Line]:
        return self._words.proof(self._known.proof(cells))

    def _doubts(self, cells: Cells) -> Iterator[Line]:
        while cells:
            cell = min(cells)
            if swaps := self._swaps(cell):
                # Best is a swap that explains two cells at once, and then one at a tight number.
                clue, other = min(swaps, key=lambda one: (one[1] not in cells, len(one[0].cells)))
                yield Line(self._words.either(clue, cell, other))
                cells -= {other}
            else:
                yield Line(self._words.untouched(cell))
            cells -= {cell}

    def _swaps(self, cell: int) -> list[tuple[Clue, int]]:
        """The cells that could hold a number's hazard in place of this one, and the reverse."""
        if_safe, if_hazard = (
            self._position.chances(Clue(frozenset([cell]), hazards, cell)) for hazards in (0, 1)
        )
        return [
            (clue, other)
            for clue in self._position.clues
            if cell in clue.cells
            for other in sorted(clue.cells - if_safe.safe - if_hazard.hazards)
        ]
