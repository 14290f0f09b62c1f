"""Plays an Escape layout by the two rules as they are stated, with no code of the dealer's.

It learns of the layout only what a check tells it, and where the exit is, to keep off it.
"""

from collections.abc import Iterator
from itertools import permutations
from random import Random
from typing import NamedTuple

from webapp.engine.grid import Layout, all_beside


class Tour(NamedTuple):
    zones: list[int]
    """Every zone proved safe, in the order of the first visits."""
    energy: int
    """Spent on steps and checks."""


class Reasoner:
    def __init__(self, layout: Layout, *, two_numbers: bool) -> None:
        self._cells, self._two_numbers = layout.cells, two_numbers
        self._around = all_beside(layout.width, layout.height)
        self.safe, self.unsafe = {layout.cells.index("T")}, set[int]()
        self.digits: dict[int, int] = {}

    def check(self, zone: int) -> None:
        self.digits[zone] = sum(self._cells[other] != "#" for other in self._around[zone])
        while step := next(self._steps(), None):
            self.safe |= step[0]
            self.unsafe |= step[1]

    def unknown_around(self, zone: int) -> set[int]:
        return set(self._around[zone]) - self.safe - self.unsafe

    def _steps(self) -> Iterator[tuple[set[int], set[int]]]:
        """New safe zones, and new unsafe ones."""
        clues = [
            (unknown, 4 - digit - len(self.unsafe.intersection(self._around[zone])))
            for zone, digit in self.digits.items()
            if (unknown := self.unknown_around(zone))
        ]
        for unknown, lacks in clues:
            if lacks == 0:
                yield unknown, set()
            if lacks == len(unknown):
                yield set(), unknown
        if self._two_numbers:
            for (a, a_lacks), (b, b_lacks) in permutations(clues, 2):
                if a & b and a != b and a_lacks - b_lacks == len(a - b):
                    yield b - a, a - b


def tour(
    layout: Layout, chance: Random, *, two_numbers: bool = True, exit_last: bool = True
) -> Tour:
    """Goes to any nearest proved zone and checks it, needed or not, until none is left.

    The exit ends a game, so it is never checked. With `exit_last` it is not crossed either.
    """
    known, exit_zone = Reasoner(layout, two_numbers=two_numbers), layout.cells.index("X")
    zones, energy = [layout.cells.index("T")], 0
    while True:
        if zones[-1] != exit_zone:
            known.check(zones[-1])
            energy += 1
        waiting = known.safe.difference(zones)
        if not waiting:
            return Tour(zones, energy)
        if exit_last:
            waiting = waiting - {exit_zone} or waiting
        steps, nearest = _nearest(layout, zones, waiting)
        zones.append(chance.choice(nearest))
        energy += steps


def _nearest(layout: Layout, explored: list[int], goals: set[int]) -> tuple[int, list[int]]:
    """From the last explored zone, over the others."""
    around, ground = all_beside(layout.width, layout.height), set(explored)
    ring = {explored[-1]}
    for steps in range(1, len(explored) + 1):
        ring = {other for zone in ring & ground for other in around[zone]}
        if ring & goals:
            return steps, sorted(ring & goals)
    raise AssertionError("a proved zone is out of reach")
