"""Boards of Gopher Hunt that need the ideas of a recipe.

Few random boards do. So gophers are moved about, near where play sticks, and a move is kept unless
it takes the board much further from the recipe. The board must first stick where only the wanted
ideas go on, and then it must open up.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import product
from random import Random
from typing import NamedTuple

from webapp.coach.proofs.steps import Idea
from webapp.course.trail.corners import CORNERS
from webapp.course.trail.lawn_trials import Trials
from webapp.course.trail.stops import Lawn
from webapp.engine.gopher.boards import EMPTY, GOPHER, START
from webapp.engine.grid import Layout
from webapp.solver.fair_v1.grid import Grid, shifted
from webapp.solver.logic_v1.torus import each

_PATIENCE, _PATIENCE_A_PATTERN = 50, 120
"""The moves with no progress before a search is given up. A pattern is too rare to drop so soon."""
_SETBACK = 6
"""The most by which a kept move may raise the cost."""
_ROOM_A_USE = 12
"""The cells that should still be unknown for each use to come, and once more for the end."""
_WIDE_FRONT = 24
"""Among so many numbers a pattern is likelier to turn up, and a guess seldom finds it."""


class _Attempt(NamedTuple):
    gophers: int
    unknown: int
    met: int
    """How many of the recipe's uses it has."""
    cost: int
    """How far it is from the recipe. 0 means done."""


def deal_lawn(lawn: Lawn, needs: Mapping[str, int], chance: Random) -> Layout:
    while not (layout := _Search(lawn, needs, chance).run()):
        pass
    return layout


class _Search:
    def __init__(self, lawn: Lawn, needs: Mapping[str, int], chance: Random) -> None:
        self._lawn, self._needs, self._chance = lawn, needs, chance
        self._grid = grid = Grid(lawn.width, lawn.height)
        self._trials = Trials(grid, *next(iter(needs.items())))
        self._laid = Counter({name: needs.get(name, 0) for name in CORNERS})
        for pattern in ("one-one", "one-two"):
            # The others turn up anywhere, so that the corners are not the only place to look.
            self._laid[pattern] = int(self._laid[pattern] > 1)
        corners, self._fixed_gophers = self._corners()
        self._start = self._any_of(grid.cells & ~grid.around(corners))
        self._free = grid.cells & ~grid.around(self._start) & ~corners

    def run(self) -> Layout | None:
        """None once it has gone too long with no progress."""
        best = self._judged(self._recounted(self._fixed_gophers, self._free))
        idle = most_met = 0
        more = _PATIENCE_A_PATTERN if self._trials.last <= Idea.ONE_TWO_ONE else 0
        while best.cost:
            if (idle := idle + 1) > _PATIENCE + more * most_met:
                return None
            new = self._judged(self._with_a_pattern(best) or self._with_one_moved(best))
            if new.cost <= best.cost + _SETBACK * self._chance.random():
                best = new
            if best.met > most_met:
                idle, most_met = 0, best.met
        cells = "".join(
            START if cell == self._start else GOPHER if cell & best.gophers else EMPTY
            for cell in each(self._grid.cells)
        )
        return Layout(self._lawn.width, self._lawn.height, cells)

    def _corners(self) -> tuple[int, int]:
        """The cells of those that are laid ready-made, and their gophers."""
        grid, chance, cells, gophers = self._grid, self._chance, 0, 0
        places = chance.sample(list(product((0, grid.width - 1), (0, grid.height - 1))), 4)
        for lesson, (left, top) in zip(self._laid.elements(), places, strict=False):
            rows, turned = chance.choice(CORNERS[lesson]).split(), chance.random() < 0.5
            for x, y in product(range(len(rows)), repeat=2):
                cell = grid.cell(abs(top - y) * grid.width + abs(left - x))
                cells |= cell
                gophers |= cell if (rows[x][y] if turned else rows[y][x]) == GOPHER else 0
        return cells, gophers

    def _judged(self, gophers: int) -> _Attempt:
        uses, unknown = self._trials.play(gophers, self._start)
        lacks = {name: max(times - uses.count(name), 0) for name, times in self._needs.items()}
        # The corners' uses come by themselves, once play gets that far.
        missing = sum(max(n - self._laid[name] * bool(unknown), 0) for name, n in lacks.items())
        cost, area = unknown.bit_count(), self._grid.area
        if self._trials.last <= Idea.CHAINING:
            cost += 4 * missing
        elif missing:
            cramped = max(min(_ROOM_A_USE * (missing + 1), area * 2 // 3) - cost, 0)
            narrow = max(_WIDE_FRONT - self._trials.numbers(gophers, unknown).bit_count(), 0)
            cost = area * (1 + missing) + cramped + 2 * narrow
        return _Attempt(gophers, unknown, sum(self._needs.values()) - sum(lacks.values()), cost)

    def _with_one_moved(self, attempt: _Attempt) -> int:
        around, (gophers, unknown, *_) = self._grid.around, attempt
        edge = around(self._trials.numbers(gophers, unknown))
        if self._chance.random() < 0.5:
            edge = around(around(self._grid.cells & ~unknown & ~gophers))
        free = self._free
        one = self._any_of(edge & unknown & free or around(around(unknown)) & free or free)
        others = free & (~gophers if one & gophers else gophers)
        near = others & (unknown if self._chance.random() < 0.15 else around(one))
        partners = near or others & unknown or others
        return gophers ^ one ^ self._any_of(partners) if partners else gophers

    def _with_a_pattern(self, attempt: _Attempt) -> int:
        """Chance seldom makes a 1-2-1 or a 1-2-2-1, so at times one is laid along a wall. Else 0.

        At a wall's end, it makes a 1-2.
        """
        gophers, unknown, *_ = attempt
        if self._trials.last not in (Idea.ONE_TWO, Idea.ONE_TWO_ONE) or self._chance.random() < 0.5:
            return 0
        along, out = self._chance.sample((1, self._grid.stride), 2)
        out *= self._chance.choice((1, -1))
        length, hidden = self._chance.choice(((3, (0, 2)), (4, (1, 2))))
        walls = facing = unknown & self._free & shifted(self._trials.numbers(gophers, unknown), out)
        for place in range(length):
            walls &= facing >> place * along
        if not walls:
            return 0
        first = self._any_of(walls)
        wall = sum(shifted(first, place * along) for place in range(-1, length + 1))
        laid = gophers & ~(wall & self._free) | sum(first << place * along for place in hidden)
        return self._recounted(laid, unknown & ~self._grid.around(wall))

    def _recounted(self, gophers: int, spare: int) -> int:
        """With the right number of gophers, by changing `spare` cells if there are enough."""
        while surplus := gophers.bit_count() - self._lawn.gophers:
            choices = self._free & (gophers if surplus > 0 else ~gophers)
            gophers ^= self._any_of(choices & spare or choices)
        return gophers

    def _any_of(self, cells: int) -> int:
        for _ in range(self._chance.randrange(cells.bit_count())):
            cells &= cells - 1
        return cells & -cells
