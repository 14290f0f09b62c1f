"""The reason for a puzzle's answer: all of it, or only the part that a learner got wrong."""

from collections.abc import Iterator, Mapping

from webapp.course.puzzles.escape_wording import EscapeWording
from webapp.course.puzzles.gopher_wording import GopherWording
from webapp.course.puzzles.ideas import reason
from webapp.course.puzzles.position import Cells, Position
from webapp.course.puzzles.puzzle import Puzzle
from webapp.course.puzzles.shares import shares
from webapp.course.puzzles.wording import Line, Wording
from webapp.engine import escape, gopher
from webapp.solver.clues import Clue

_WORDINGS: Mapping[str, type[Wording]] = {gopher.NAME: GopherWording, escape.NAME: EscapeWording}


class Reasons:
    def __init__(self, puzzle: Puzzle, position: Position, risks: Mapping[int, float]) -> None:
        """`risks` has the exact risk of each asked cell."""
        self._total, self._position, self._risks = puzzle.total, position, risks
        self._known = reason(position)
        self._words = _WORDINGS[puzzle.game](self._known, "".join(puzzle.rows))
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
        for cell in sorted(picked - {best}):
            yield Line(self._words.riskier(cell, self._risks[cell], best, self._risks[best]))
        risks = shares(self._position)
        assert risks and self._total
        yield from self._proof(risks.sure)
        for share in risks.shares:
            yield from map(Line, self._words.share(share, self._total))
            if asked := share.cells.intersection(self._risks):
                yield Line(self._words.risk(share, asked))
        yield Line(self._words.safest(best))

    def _proof(self, cells: Cells) -> Iterator[Line]:
        return self._words.proof(self._known.proof(cells))

    def _doubts(self, cells: Cells) -> Iterator[Line]:
        if cells:
            yield Line(self._words.cannot_tell(cells))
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
