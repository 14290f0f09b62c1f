"""Boards of Escape that need the ideas of a recipe.

A board is a tunnel through solid rock, so that careless steps soon cost every life. It is dug as
a player would explore it: the zones beside the newest digits are dealt at random, many times over,
and the few tunnels that promise most go on. The exit is among the last zones to be proved safe.

Sets of zones are big integers, as in the `logic` dealer, whose rules and walks this uses.
"""

from collections.abc import Mapping
from itertools import product
from random import Random
from typing import NamedTuple

from webapp.coach.proofs.steps import Idea
from webapp.course.trail.stops import Cave
from webapp.engine.escape import NAME
from webapp.engine.escape.boards import EXIT, SAFE, START, UNSAFE
from webapp.engine.grid import Layout
from webapp.solver.logic_v1.rules import Rules
from webapp.solver.logic_v1.torus import Torus, each
from webapp.solver.logic_v1.trials import walk

_FOURS, _DIGIT, _WRAP, _TWO_DIGITS = range(4)
"""The rules, from the simplest. The guided board teaches the first, even across the edge."""
_RULE_OF = {
    Idea.DIGIT.lesson(NAME): _DIGIT,
    Idea.WRAP.lesson(NAME): _WRAP,
    Idea.TWO_DIGITS.lesson(NAME): _TWO_DIGITS,
}
_TUNNELS_KEPT, _TRIES_EACH = 8, 6
_ENERGY_A_ZONE = 3.6
"""A step, a check, and the way back. A longer tunnel is not worth walking to find out."""
_ENERGY_PERCENT = 80
"""The rest is for a learner's detours."""


class _Tunnel(NamedTuple):
    safe: int
    proved: int
    unknown: int
    newest: int
    """Proved safe, and not yet checked."""
    uses: tuple[int, ...] = ()
    """The hardest rule that each round took."""


def deal_cave(cave: Cave, needs: Mapping[str, int], chance: Random) -> Layout:
    while not (layout := _Digger(cave, needs, chance).dig()):
        pass
    return layout


class _Digger:
    def __init__(self, cave: Cave, needs: Mapping[str, int], chance: Random) -> None:
        self._cave, self._chance = cave, chance
        self._needs = {_RULE_OF[lesson]: times for lesson, times in needs.items()}
        self._last = max(self._needs)
        self._torus = torus = Torus(cave.width, cave.height)
        self._columns = [torus.column(x) for x in range(cave.width)]
        # Before the lesson on the edge, no hint should have to speak of it.
        self._barred = self._across(torus.zones) if self._last < _WRAP else 0
        self._start = chance.choice(list(each(torus.zones & ~torus.beside(self._barred))))
        self._within = [self._start]
        """The zones within each distance of the start."""
        while (near := self._within[-1]) != torus.zones:
            self._within.append(near | torus.beside(near))

    def dig(self) -> Layout | None:
        """None if every tunnel comes to a dead end, or grows too long."""
        tunnels = [self._mouth(self._within[1])]
        while tunnels:
            tried = {self._longer(self._dealt(one)) for one in tunnels for _ in range(_TRIES_EACH)}
            tunnels = sorted(filter(None, tried), key=self._promise)[-_TUNNELS_KEPT:]
            for tunnel in reversed(tunnels):
                far = tunnel.newest & ~self._within[self._cave.distance - 1]
                if far and not self._missing(tunnel):
                    exit_zone = self._chance.choice(list(each(far)))
                    if self._has_energy(tunnel.safe, exit_zone):
                        return self._layout(self._with_false_leads(tunnel, exit_zone), exit_zone)
        return None

    def _mouth(self, safe: int) -> _Tunnel:
        """Only a 4 proves a first step."""
        first = self._within[1]
        return _Tunnel(safe, first, self._torus.zones ^ first, first ^ self._start)

    def _dealt(self, tunnel: _Tunnel) -> _Tunnel:
        """No digit has counted these zones yet, so all that is proved still follows."""
        torus, (safe, proved, unknown, newest, uses) = self._torus, tunnel
        unseen = torus.beside(newest) & ~torus.beside(proved ^ newest)
        one, two, three = (self._chance.getrandbits(torus.area) for _ in range(3))
        return _Tunnel(safe | unseen & (one | two & three), proved, unknown, newest, uses)

    def _longer(self, tunnel: _Tunnel) -> _Tunnel | None:
        """Checks the newest zones, and uses the simplest rules until more are proved safe."""
        safe, proved, unknown, _, uses = tunnel
        rules, rule, hardest = Rules(self._torus, self._torus.zones ^ safe), _FOURS, _FOURS
        while rule <= self._last:
            if not (settled := self._settled(rule, rules, proved, unknown)):
                rule += 1
                continue
            unknown, hardest, rule = unknown ^ settled, max(hardest, rule), _FOURS
            if newest := settled & safe:
                proved |= newest
                if newest & self._barred or _ENERGY_A_ZONE * proved.bit_count() > self._torus.area:
                    return None
                return _Tunnel(safe, proved, unknown, newest, (*uses, hardest))
        return None

    def _settled(self, rule: int, rules: Rules, checked: int, unknown: int) -> int:
        if rule != _DIGIT:
            by_rule = {_FOURS: rules.fours, _WRAP: rules.one_number, _TWO_DIGITS: rules.two_numbers}
            return by_rule[rule](checked, unknown)
        # One digit, when nothing that it counts or settles is across the edge.
        beside, width = self._torus.beside, self._torus.width
        satisfied = ~beside(unknown & rules.unsafe) & ~self._across(rules.unsafe)
        full = ~beside(unknown & rules.safe) & ~self._across(rules.safe)
        digits = checked & (satisfied | full)
        level = (digits & ~self._columns[0]) >> 1 | (digits & ~self._columns[-1]) << 1
        return (level | digits << width | digits >> width) & unknown

    def _across(self, zones: int) -> int:
        """The zones that are one step from any of these, across an edge."""
        width, rest = self._torus.width, self._torus.area - self._torus.width
        level = (zones & self._columns[0]) << width - 1 | (zones & self._columns[-1]) >> width - 1
        return (level | zones << rest | zones >> rest) & self._torus.zones

    def _missing(self, tunnel: _Tunnel) -> int:
        """The uses that it lacks, of which those of a harder rule weigh more."""
        needs = self._needs.items()
        return sum(rule * max(times - tunnel.uses.count(rule), 0) for rule, times in needs)

    def _promise(self, tunnel: _Tunnel) -> float:
        if self._last == _TWO_DIGITS and _TWO_DIGITS not in tunnel.uses:
            # Two digits tell something new only where the tunnel meets itself, so go right round.
            reach = -2 * sum(not tunnel.proved & column for column in self._columns)
        else:
            reach = sum(bool(tunnel.newest & ~zones) for zones in self._within)
        return reach - 2 * self._missing(tunnel) - tunnel.proved.bit_count()

    def _has_energy(self, safe: int, exit_zone: int) -> bool:
        """For walkers who check every zone that they can prove, and come to the exit last."""
        rules = Rules(self._torus, self._torus.zones ^ safe)
        return all(
            100 * walk(rules, self._start, exit_zone, choose, tidy=tidy).energy
            <= _ENERGY_PERCENT * self._torus.area
            for tidy, choose in product((True, False), (min, max))
        )

    def _with_false_leads(self, tunnel: _Tunnel, exit_zone: int) -> int:
        """Adds safe zones that cannot be proved, so that the way on is not the only doubt left."""
        safe = tunnel.safe
        walls = list(each(self._torus.beside(tunnel.proved ^ tunnel.newest) & ~safe))
        for zone in self._chance.sample(walls, len(walls)):
            again: _Tunnel | None = self._mouth(safe | zone)
            while again and not again.newest & exit_zone:
                again = self._longer(again)
            if (
                again
                and again.proved == tunnel.proved
                and not self._missing(again)
                and self._doubts(again) > self._doubts(tunnel)
                and self._has_energy(again.safe, exit_zone)
            ):
                safe, tunnel = again.safe, again
        return safe

    def _doubts(self, tunnel: _Tunnel) -> int:
        return (self._torus.beside(tunnel.proved) & tunnel.unknown).bit_count()

    def _layout(self, safe: int, exit_zone: int) -> Layout:
        symbols = dict.fromkeys(each(safe), SAFE) | {self._start: START, exit_zone: EXIT}
        cells = "".join(symbols.get(zone, UNSAFE) for zone in each(self._torus.zones))
        return Layout(self._cave.width, self._cave.height, cells, by_logic=True)
