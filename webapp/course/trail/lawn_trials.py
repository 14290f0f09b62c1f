"""A layout of Gopher Hunt, played by the simplest idea that helps, to see what it asks of a player.

Each round takes every step that its idea has on the board, so no order of play needs an idea less
often. No rule here is lost by knowing more, so no order of play needs a later idea.

Sets of cells are big integers, as in the dealers. They do for single numbers, and the prover is
asked only where those run out.
"""

from typing import NamedTuple

from webapp.coach.proofs.ideas import MOST_NUMBERS_ADDED
from webapp.coach.proofs.position import NONE, Position
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Idea, Step
from webapp.engine.gopher import NAME
from webapp.solver.clues import Clue
from webapp.solver.fair_v1.grid import Grid
from webapp.solver.fair_v1.logic import by_one_number, by_two_numbers

_FORK = "cannot-tell"
_DOUBTS_AT_A_FORK = 6
_LONGEST_SUPPOSITION = 3
_COUNTED_SINGLY = (Idea.ONE_ONE, Idea.ONE_TWO, Idea.ONE_TWO_ONE, Idea.SUPPOSE)
"""These come in few rounds, so it is worth counting the steps that stand side by side."""
_LESSON_OF = {idea: idea.lesson(NAME) for idea in Idea}


class Outcome(NamedTuple):
    uses: list[str]
    """A lesson for each time that its idea was the simplest way on."""
    unknown: int
    """The cells that were left when play stuck, or 0 after a win."""


class _Round(NamedTuple):
    idea: Idea = Idea.FULL
    cells: int = 0
    steps: frozenset[int] = frozenset()
    """The cells of each."""


class Trials:
    """By a player who has come as far as `lesson`, whose idea is wanted so many `times`."""

    def __init__(self, grid: Grid, lesson: str, times: int) -> None:
        self._grid, self._lesson, self._times = grid, lesson, times
        self.last = next((idea for idea in Idea if _LESSON_OF[idea] == lesson), Idea.CHAINING)
        self._rounds: dict[tuple[int, ...], _Round] = {}

    def play(self, gophers: int, start: int) -> Outcome:
        grid, around = self._grid, self._grid.around
        empties, zeros = grid.cells ^ gophers, grid.cells & ~around(gophers)
        opening = around(grid.flood(start, zeros)) & grid.cells
        if self.last is Idea.FULL:
            found = around(self._full(opening, empties ^ opening)) & gophers
            # With fewer digs than gophers, a player who clicks blindly would win too often.
            times = min(found.bit_count(), (empties & ~around(zeros)).bit_count())
            return Outcome([self._lesson] * times, around(gophers ^ found) & ~opening & grid.cells)
        uses, unknown = self._in_rounds(gophers, opening)
        if self.last in _COUNTED_SINGLY and 0 < (rounds := uses.count(self._lesson)) < self._times:
            steps = self._fewest_steps(gophers, grid.cells ^ opening, self._times)
            uses += [self._lesson] * (steps - rounds)
        return Outcome(uses, unknown)

    def numbers(self, gophers: int, unknown: int) -> int:
        """Those that the harder ideas could use. A pattern's have nothing to subtract."""
        around = self._grid.around
        numbers = around(unknown) & self._grid.cells & ~(unknown | gophers)
        return numbers & ~around(gophers & ~unknown) if self.last < Idea.SUBTRACTING else numbers

    def _in_rounds(self, gophers: int, clearings: int) -> Outcome:
        """Until chaining, a number is full only if 0s have opened all its empty neighbours."""
        grid, around, last = self._grid, self._grid.around, self.last
        empties, zeros = grid.cells ^ gophers, grid.cells & ~around(gophers)
        unknown, hardest, uses = grid.cells ^ clearings, Idea.SATISFIED, list[str]()
        while unknown & empties:
            numbers = empties & ~unknown
            unknown &= ~(around(self._full(numbers, empties & ~clearings)) & gophers)
            if not unknown & gophers:
                break
            idea, cells = Idea.SATISFIED, around(numbers & ~around(unknown & gophers)) & unknown
            if not cells and last >= Idea.CHAINING:
                idea, cells = Idea.CHAINING, around(numbers & ~around(unknown & empties)) & unknown
            if not cells and last > Idea.CHAINING:
                idea, cells, _ = self._hard_round(gophers, unknown)
            if not cells:
                return Outcome(uses, unknown)
            hardest = max(hardest, idea)
            if cells & empties or cells == unknown & gophers:
                uses.append(_LESSON_OF[hardest])
                hardest = Idea.SATISFIED
                if self._lesson == _FORK and self._is_fork(cells, numbers, unknown, empties):
                    uses.append(_FORK)
            if cells & zeros:
                clearings |= around(grid.flood(cells, zeros)) & grid.cells
            unknown &= ~(cells | clearings)
        return Outcome(uses, 0)

    def _fewest_steps(self, gophers: int, unknown: int, most: int) -> int:
        """By the last idea, one at a time and in the best order, counted up to `most`."""
        grid = self._grid
        while most and (hidden := unknown & gophers) not in (0, unknown):
            cells = by_one_number(grid, grid.cells & ~(unknown | gophers), hidden, unknown ^ hidden)
            if not cells:
                idea, cells, steps = self._hard_round(gophers, unknown)
                if idea is self.last:
                    after = (self._fewest_steps(gophers, unknown ^ one, most - 1) for one in steps)
                    return 1 + min(after)
                if not cells:
                    break
            unknown ^= cells
        return 0

    def _full(self, numbers: int, covered_empties: int) -> int:
        level, stride = covered_empties << 1 | covered_empties >> 1, self._grid.stride
        wide = covered_empties | level
        return numbers & ~(level | wide << stride | wide >> stride)

    def _is_fork(self, cells: int, numbers: int, unknown: int, empties: int) -> bool:
        """Single numbers prove just one cell safe, and cannot tell about many."""
        around = self._grid.around
        found = around(self._full(numbers, unknown & empties & ~cells))
        doubts = around(numbers) & unknown & ~cells & ~found
        return (cells & empties).bit_count() == 1 and doubts.bit_count() >= _DOUBTS_AT_A_FORK

    def _hard_round(self, gophers: int, unknown: int) -> _Round:
        """Moving a gopher leaves most positions as they were, so each is solved once."""
        grid, hidden = self._grid, gophers & unknown
        numbers = grid.around(unknown) & grid.cells & ~(unknown | gophers)
        key = unknown, numbers, gophers & grid.around(numbers), hidden.bit_count()
        if key not in self._rounds:
            hopeful = self.last >= Idea.SUPPOSE or by_two_numbers(
                grid, self.numbers(gophers, unknown), hidden, unknown ^ hidden
            )
            self._rounds[key] = self._proved(gophers, unknown, numbers) if hopeful else _Round()
        return self._rounds[key]

    def _proved(self, gophers: int, unknown: int, numbers: int) -> _Round:
        grid, hidden, covered = self._grid, gophers & unknown, frozenset(_places(unknown))
        block = [y * grid.stride + x for y in (-1, 0, 1) for x in (-1, 0, 1)]
        shown, clues = [" "] * (grid.stride * grid.height), []
        for place in _places(numbers):
            near, cells = grid.around(1 << place), covered & {place + gap for gap in block}
            shown[place] = str((near & gophers).bit_count())
            clues.append(Clue(cells, (near & hidden).bit_count(), place))
        size = grid.stride, grid.height
        position = Position(NAME, *size, "".join(shown), clues, covered, hidden.bit_count())
        if not (steps := _fair_steps(position, self.last)):
            return _Round()
        return _Round(
            steps[0].idea,
            sum(1 << cell for cell in NONE.union(*(step.cells for step in steps))),
            frozenset(sum(1 << cell for cell in step.cells) for step in steps),
        )


def _places(cells: int) -> list[int]:
    return [place for place, bit in enumerate(f"{cells:b}"[::-1]) if bit == "1"]


def _fair_steps(position: Position, last: Idea) -> list[Step]:
    """Those of the simplest idea, or none if they would ask more than its lesson's puzzles do."""
    steps = Prover(position).next_steps(last)
    match steps[0].idea if steps else None:
        case Idea.SUBTRACTING:
            halves = [step for step in steps if _was_a_pattern(position, step)]
            return [step._replace(idea=Idea.HALF_ONE_TWO_ONE) for step in halves] or steps
        case Idea.SUPPOSE:
            shortest = min(len(step.supposition.steps) for step in steps if step.supposition)
            return steps if shortest <= _LONGEST_SUPPOSITION else []
        case Idea.TOTAL:
            without = position._replace(total=None).chances()
            few = len(steps[0].numbers) <= MOST_NUMBERS_ADDED
            return steps if few and not (without.safe or without.hazards) else []
    return steps


def _was_a_pattern(position: Position, step: Step) -> bool:
    """A 2 beside a 1, which took no subtracting until the 2's own gopher was found."""
    two, one = step.numbers
    faces = position.shown[two.source] + position.shown[one.source]
    side_by_side = abs(two.source - one.source) in (1, position.width)
    return faces == "21" and side_by_side and two.open < one.open
