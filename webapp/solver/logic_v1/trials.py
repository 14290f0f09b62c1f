"""A layout played through: as reasoning, to grade it, and on foot, to count its energy."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from .rules import Rules
from .torus import each


class Survey(NamedTuple):
    region: int
    """The zones that the two rules prove safe."""
    last: int
    """Those proved last, so that nothing else depends on them."""
    chains: int
    """How often the 4s ran out, and an unsafe zone had to be found to get on."""
    pairs: int
    """How often single digits ran out, and it took two to get on."""


class Walk(NamedTuple):
    zones: list[int]
    """In the order of first visits."""
    energy: int


def survey(rules: Rules, start: int) -> Survey:
    """Checks every proved zone at once, and always uses the simplest rule that tells anything."""
    ladder = (rules.fours, rules.one_number, rules.two_numbers)
    region, last, unknown = start, start, rules.torus.zones ^ start
    uses, rung, highest = [0] * len(ladder), 0, 0
    while rung < len(ladder):
        settled = ladder[rung](region, unknown)
        if not settled:
            rung += 1
            continue
        unknown ^= settled
        rung, highest = 0, max(highest, rung)
        if settled & rules.safe:
            last = settled & rules.safe
            region |= last
            uses[highest] += 1
            highest = 0
    return Survey(region, last, chains=uses[1], pairs=uses[2])


def walk(rules: Rules, start: int, choose: Callable[[Iterable[int]], int]) -> Walk:
    """Explores the region with no thrift: nearest zone first, and a check on every one."""
    beside = rules.torus.beside
    zones, steps = [start], 0
    explored, unknown = start, rules.torus.zones ^ start
    while True:
        settled = rules.one_number(explored, unknown)
        waiting = rules.safe & ~unknown & ~explored
        if not settled and not waiting:
            settled = rules.two_numbers(explored, unknown)
            if not settled:
                return Walk(zones, energy=steps + len(zones))
        if settled:
            unknown ^= settled
            continue
        reach = zones[-1]
        while not reach & waiting:
            reach |= beside(reach & explored)
            steps += 1
        zones.append(choose(each(reach & waiting)))
        explored |= zones[-1]
