"""Small games of Gopher Hunt, played part of the way. Each function yields scenes without end."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from webapp.coach.proofs.position import NONE, Cells, neighbours
from webapp.coach.proofs.prover import Prover
from webapp.coach.proofs.steps import Idea
from webapp.course.puzzles.puzzle import SIZES, Puzzle, Scene, position_of
from webapp.course.puzzles.shares import shares
from webapp.engine import gopher
from webapp.engine.gopher.boards import GOPHER
from webapp.engine.gopher.rules import COVERED
from webapp.engine.grid import Cell, index_of, split_rows

FEWEST_DUG = 6
FEWEST_COVERED = 7
ZERO = "0"
WALLS = (
    (".*.*.", ".....", "..0.."),
    ("..**..", "......", "..00.."),
)


def early(dice: Random) -> Iterator[Scene]:
    """Where single numbers may still have more to give."""
    while True:
        hunt = _deal(dice, SIZES[:4], 0.25)
        for _ in range(dice.randrange(3)):
            hunt.dig(hunt.plainly_safe())
        if hunt.worth_showing():
            yield hunt.scene()


def opened(dice: Random) -> Iterator[Scene]:
    """Just the opening, where chains are longest."""
    while True:
        hunt = _deal(dice, SIZES, 0.22)
        if hunt.worth_showing() and hunt.plainly_safe():
            yield hunt.scene()


def stuck(dice: Random) -> Iterator[Scene]:
    """Where single numbers show no safe cell."""
    while True:
        for hunt in _halts(dice, _deal(dice, SIZES, 0.25)):
            yield hunt.scene()


def late(dice: Random) -> Iterator[Scene]:
    """Stuck near the end, where the few cells that touch no number are all safe, or none is."""
    all_gophers = dice.random() < 0.35
    while True:
        for hunt in _halts(dice, _deal(dice, SIZES[:4], 0.23)):
            far = hunt.covered - hunt.touched()
            if 8 <= len(hunt.covered) <= 13 and 1 <= len(far) <= (3 if all_gophers else 5):
                # The map is the same whatever those cells hide.
                total = len(hunt.gophers | far if all_gophers else hunt.gophers - far)
                yield Scene(hunt.scene().rows, total)


def ringed(dice: Random) -> Iterator[Scene]:
    """A lone 0, and perhaps one more dig. Where numbers turn corners, patterns often run out."""
    while True:
        width, height = dice.choice(SIZES)
        # One cell in from an edge, a 0 would always spread.
        x, y = (dice.choice([0, *range(2, side - 2), side - 1]) for side in (width, height))
        opening = index_of(Cell(x, y), width)
        if len(neighbours(gopher.NAME, width, height)[opening]) == 3:
            continue
        hunt = _plant(dice, width, height, {opening: ZERO}, 0.36)
        if hunt.zeros == 1 and not hunt.plain_gophers():
            before = hunt.scene()
            hunt.dig({dice.choice(sorted(hunt.covered - hunt.gophers))})
            yield before if hunt.plain_gophers() else hunt.scene()


def walls(dice: Random) -> Iterator[Scene]:
    """An opening with 1-2-1 or 1-2-2-1 along one side. Chance alone gives too few that matter."""
    drawing = dice.choice(WALLS)
    while True:
        (width, height), rows = dice.choice(SIZES), drawing[:: dice.choice((1, -1))]
        if dice.random() < 0.5:
            rows = tuple(map("".join, zip(*rows, strict=True)))
        if len(rows) <= height and len(rows[0]) <= width:
            top, left = dice.randint(0, height - len(rows)), dice.randint(0, width - len(rows[0]))
            planted = {
                index_of(Cell(x, y), width): symbol
                for y, row in enumerate(rows, top)
                for x, symbol in enumerate(row, left)
            }
            hunt = _plant(dice, width, height, planted, 0.4)
            if hunt.zeros <= 3:
                yield hunt.scene()


def guessed(dice: Random) -> Iterator[Scene]:
    """An opening that proves no cell safe, and then a few lucky digs away from it."""
    while True:
        width, height = dice.choice(SIZES[3:])
        near = neighbours(gopher.NAME, width, height)
        opening = dice.choice([cell for cell, cells in enumerate(near) if len(cells) < 8])
        first = _plant(dice, width, height, {opening: ZERO}, 0.5)
        if first.plainly_safe() or len(first.gophers & first.touched()) > 6:
            continue
        position = position_of(Puzzle(gopher.NAME, "safest", *first.scene(), ()))
        risks = shares(Prover(position).exhaust(Idea.SUBTRACTING))
        if not risks or len(risks.sure) > 5:
            continue
        # Such an opening is rare, so it is tried with many ways to hide the other gophers.
        beyond = sorted(first.covered - first.touched())
        kept = first.gophers.difference(beyond)
        for _ in range(20):
            others = dice.sample(beyond, round(dice.uniform(0.15, 0.33) * len(beyond)))
            hunt = _Hunt(first.width, first.height, kept.union(others), first.opening)
            for _ in range(dice.randint(2, 3)):
                lone = hunt.lone(risks.sure)
                hunt.dig(set(dice.sample(lone, bool(lone))))
            yield hunt.scene()


class _Hunt:
    def __init__(self, width: int, height: int, gophers: Cells, opening: int) -> None:
        self.width, self.height, self.gophers, self.opening = width, height, gophers, opening
        self.near = neighbours(gopher.NAME, width, height)
        self.covered = set(range(width * height))
        self._shown = [COVERED] * (width * height)
        self._numbers: list[tuple[Cells, int]] = []
        self.dig({opening})

    @property
    def zeros(self) -> int:
        return self._shown.count(ZERO)

    def dig(self, cells: set[int]) -> None:
        while cells:
            cell = cells.pop()
            self.covered.remove(cell)
            count = len(self.near[cell] & self.gophers)
            self._shown[cell] = str(count)
            if count:
                self._numbers.append((self.near[cell], count))
            else:
                cells |= self.near[cell] & self.covered

    def plain_gophers(self) -> set[int]:
        """What full numbers give."""
        full = [cells for cells, count in self._numbers if len(cells & self.covered) == count]
        return self.covered.intersection(NONE.union(*full))

    def plainly_safe(self) -> set[int]:
        """What full numbers, and then satisfied ones, give."""
        found = self.plain_gophers()
        satisfied = [cells for cells, count in self._numbers if len(cells & found) == count]
        return (self.covered - found).intersection(NONE.union(*satisfied))

    def touched(self) -> set[int]:
        """The covered cells that touch a number."""
        return self.covered.intersection(NONE.union(*(cells for cells, _ in self._numbers)))

    def lone(self, sure: Cells) -> list[int]:
        """The cells whose number would share only `sure` gophers with others, and prove nothing."""
        doubtful = self.touched() - sure
        return [
            cell
            for cell in sorted(self.covered - self.gophers - doubtful)
            if doubtful.isdisjoint(self.near[cell]) and self.near[cell] & self.gophers - sure
        ]

    def worth_showing(self) -> bool:
        return FEWEST_COVERED <= len(self.covered) <= len(self.near) - FEWEST_DUG

    def scene(self) -> Scene:
        return Scene(split_rows("".join(self._shown), self.width), len(self.gophers))


def _deal(dice: Random, sizes: Sequence[tuple[int, int]], density: float) -> _Hunt:
    width, height = dice.choice(sizes)
    return _plant(dice, width, height, {dice.randrange(width * height): ZERO}, density)


def _plant(
    dice: Random, width: int, height: int, planted: Mapping[int, str], density: float
) -> _Hunt:
    """Scatters gophers wherever the planted cells leave room, and digs a planted 0."""
    near = neighbours(gopher.NAME, width, height)
    zeros = [cell for cell, symbol in planted.items() if symbol == ZERO]
    room = sorted(set(range(len(near))).difference(planted, *(near[zero] for zero in zeros)))
    gophers = [cell for cell, symbol in planted.items() if symbol == GOPHER]
    gophers += dice.sample(room, round(density * len(room)))
    return _Hunt(width, height, frozenset(gophers), zeros[0])


def _halts(dice: Random, hunt: _Hunt) -> Iterator[_Hunt]:
    """Plays on by single numbers. Each time they run out, it pauses, then digs an empty cell."""
    while len(hunt.covered) >= FEWEST_COVERED and (empty := hunt.covered - hunt.gophers):
        if safe := hunt.plainly_safe():
            hunt.dig(safe)
            continue
        if hunt.worth_showing():
            yield hunt
        hunt.dig({dice.choice(sorted(empty & hunt.touched() or empty))})
