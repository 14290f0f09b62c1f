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
    energy: int
    before_exit: int
    """How many zones were explored before the exit was proved safe."""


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


def walk(
    rules: Rules, start: int, exit_zone: int, choose: Callable[[Iterable[int]], int], *, tidy: bool
) -> Walk:
    """Explores the whole region, nearest zone first, and only then steps on the exit.

    A `tidy` walker checks each zone on arriving. The other steps on while it can, and comes back.
    """
    beside = rules.torus.beside
    here, explored, checked, unknown = start, start, 0, rules.torus.zones ^ start
    energy = before_exit = 0
    while here != exit_zone:
        while settled := rules.one_number(checked, unknown):
            unknown ^= settled
        if exit_zone & unknown:
            before_exit = explored.bit_count()
        new, unchecked = rules.safe & ~(unknown | explored | exit_zone), explored ^ checked
        goals = (unchecked or new) if tidy else (new or unchecked & beside(unknown))
        if not goals and (settled := rules.two_numbers(checked, unknown)):
            unknown ^= settled
            continue
        goals, reach = goals or exit_zone, here
        while not reach & goals:
            reach |= beside(reach & explored)
            energy += 1
        here = choose(each(reach & goals))
        if here & explored:
            checked |= here
            energy += 1
        explored |= here
    return Walk(energy, before_exit)
