"""Small games played part of the way, as text maps. A puzzle is chosen from among these."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from webapp.course.puzzles.position import neighbours
from webapp.course.puzzles.puzzle import EXPLORED, NEAR, PLAYER, UNEXPLORED
from webapp.engine import escape, gopher
from webapp.engine.gopher.rules import COVERED
from webapp.engine.grid import split_rows

SIZES = ((5, 5), (6, 5), (5, 6), (6, 6), (7, 5), (7, 6))


class Scene(NamedTuple):
    rows: tuple[str, ...]
    total: int


class Hunt:
    """A game of Gopher Hunt, just after its opening."""

    def __init__(self, dice: Random, density: float) -> None:
        self.width, height = dice.choice(SIZES)
        self.near = neighbours(gopher.NAME, self.width, height)
        self.covered = set(range(self.width * height))
        opening = dice.randrange(len(self.near))
        room = sorted(self.covered - self.near[opening] - {opening})
        self.gophers = frozenset(dice.sample(room, round(density * len(self.near))))
        self.shown = [COVERED] * len(self.near)
        self.dig({opening})

    def dig(self, cells: set[int]) -> None:
        while cells:
            cell = cells.pop()
            self.covered.discard(cell)
            count = len(self.near[cell] & self.gophers)
            self.shown[cell] = str(count)
            if not count:
                cells |= self.near[cell] & self.covered

    def scene(self) -> Scene:
        return Scene(split_rows("".join(self.shown), self.width), len(self.gophers))


def openings(dice: Random) -> Iterator[Scene]:
    while True:
        yield Hunt(dice, 0.2).scene()


def walks(dice: Random) -> Iterator[Scene]:
    while True:
        width, height = dice.choice(SIZES)
        near = neighbours(escape.NAME, width, height)
        unsafe = set(dice.sample(range(len(near)), len(near) // 4))
        path = [dice.choice([zone for zone in range(len(near)) if zone not in unsafe])]
        while len(path) < 8 and (ways := sorted(near[path[-1]] - unsafe - set(path))):
            path.append(dice.choice(ways))
        shown = [NEAR if zone in near[path[-1]] else UNEXPLORED for zone in range(len(near))]
        for zone in path:
            shown[zone] = str(len(near[zone] - unsafe)) if dice.random() < 0.6 else EXPLORED
        shown[path[-1]] = PLAYER
        yield Scene(split_rows("".join(shown), width), len(unsafe))
