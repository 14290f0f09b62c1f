"""Small games of Escape, played part of the way. Each function yields scenes without end."""

from collections.abc import Iterator, Set
from random import Random

from webapp.coach.proofs.position import across_the_edge, neighbours
from webapp.course.puzzles.puzzle import EXPLORED, NEAR, PLAYER, SIZES, UNEXPLORED, Scene
from webapp.engine import escape
from webapp.engine.escape.boards import UNSAFE
from webapp.engine.grid import split_rows


def inland(dice: Random) -> Iterator[Scene]:
    """Away from the edges."""
    while True:
        walk = _Walk(dice)
        edges = {zone for zone in walk.safe if across_the_edge(zone, walk.width, walk.height)}
        if walk.safe - edges:
            walk.wander(dice.randint(4, 8), avoiding=edges)
            yield walk.scene(walk.some_of_path(0.7))


def anywhere(dice: Random) -> Iterator[Scene]:
    while True:
        walk = _Walk(dice)
        walk.wander(dice.randint(5, 10))
        yield walk.scene(walk.some_of_path(0.6))


def round_a_corner(dice: Random) -> Iterator[Scene]:
    """From one digit to another at its corner, the long way round the two zones that they share."""
    while True:
        walk = _Walk(dice)
        first = dice.choice(sorted(walk.safe))
        shared = {zone: walk.near[first] & walk.near[zone] for zone in sorted(walk.safe)}
        # With both of them safe, or neither, one digit alone would tell all.
        corners = [z for z, both in shared.items() if len(both) == 2 and len(both & walk.safe) == 1]
        if corners and walk.travel(first, second := dice.choice(corners), avoiding=shared[second]):
            walk.wander(dice.randint(1, 3), avoiding=shared[second])
            yield walk.scene(walk.some_of_path(0.4) | {first, second})


def risky(dice: Random) -> Iterator[Scene]:
    """Where no digit shows a safe zone, and no two digits share an unexplored one."""
    while True:
        walk = _Walk(dice, density=dice.uniform(0.33, 0.52))
        walk.wander(dice.randint(6, 10))
        checked, taken = set[int](), set[int]()
        for zone in walk.path[:-1]:
            hidden = walk.near[zone].difference(walk.path, walk.stepped_on)
            # A digit that settles its zones lengthens the proof, so only the first may.
            doubtful = hidden & walk.safe or not checked
            if hidden - walk.safe and doubtful and taken.isdisjoint(hidden):
                checked.add(zone)
                taken |= hidden
        if len(taken) >= 5:
            yield walk.scene(checked)


class _Walk:
    def __init__(self, dice: Random, density: float = 0.25) -> None:
        self._dice = dice
        self.width, self.height = dice.choice(SIZES)
        self.near = neighbours(escape.NAME, self.width, self.height)
        zones = range(len(self.near))
        self.safe = set(zones).difference(dice.sample(zones, round(density * len(zones))))
        self.path: list[int] = []
        """The safe zones explored, in order. The player is on the last."""
        self.stepped_on: list[int] = []

    def wander(self, steps: int, avoiding: Set[int] = frozenset()) -> None:
        """Explores safe zones, turning back from dead ends. It may lose a life on the way."""
        allowed = self.safe - avoiding
        self.path = self.path or [self._dice.choice(sorted(allowed))]
        for _ in range(steps):
            exits = (allowed & self.near[zone].difference(self.path) for zone in self.path[::-1])
            if ways := next(filter(None, exits), None):
                self.path.append(self._dice.choice(sorted(ways)))
        unsafe = sorted(self.near[self._dice.choice(self.path)] - self.safe - avoiding)
        if unsafe and self._dice.random() < 0.35:
            self.stepped_on = [self._dice.choice(unsafe)]

    def travel(self, start: int, goal: int, avoiding: Set[int]) -> bool:
        """Explores a shortest safe route, if there is one."""
        routes, unseen = [[start]], self.safe - avoiding - {start}
        for route in routes:
            if route[-1] == goal:
                self.path = route
                return True
            routes += [[*route, zone] for zone in sorted(self.near[route[-1]] & unseen)]
            unseen -= self.near[route[-1]]
        return False

    def some_of_path(self, share: float) -> set[int]:
        return {zone for zone in self.path if self._dice.random() < share}

    def scene(self, checked: set[int]) -> Scene:
        shown, here = [UNEXPLORED] * len(self.near), self.path[-1]
        for zone in self.near[here]:
            shown[zone] = NEAR
        for zone in self.stepped_on:
            shown[zone] = UNSAFE
        for zone in self.path:
            shown[zone] = str(len(self.near[zone] & self.safe)) if zone in checked else EXPLORED
        shown[here] = PLAYER
        return Scene(split_rows("".join(shown), self.width), len(self.near) - len(self.safe))
