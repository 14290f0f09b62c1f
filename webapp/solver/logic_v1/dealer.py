"""Deal until the two rules reach a region that is worth a game, and hide the exit at its end."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from .rules import Rules
from .torus import Torus, each
from .trials import Survey, survey, walk

Sample = Callable[[Sequence[int], int], list[int]]
"""Gives so many different members, at random."""


class Places(NamedTuple):
    """Zones as `y * width + x`."""

    start: int
    exit: int
    unsafe: list[int]


class _Recipe(NamedTuple):
    sizes: range
    """Of the region that the two rules reach."""
    fence_at: int
    chains: int
    pairs: int
    is_wide: bool
    """Too wide for a phone to show both side edges at once."""


# Two digits tell something new only where the region meets itself. A region that does so is too
# long a walk for the small board's energy.
_RECIPES = {
    (10, 10, 20): _Recipe(range(20, 34), fence_at=20, chains=3, pairs=0, is_wide=False),
    (30, 15, 90): _Recipe(range(60, 151), fence_at=66, chains=4, pairs=1, is_wide=True),
}
_GROWTH_AFTER_A_PAIR = 12
_TRIES = 20_000
_TIDY_ENERGY_PERCENT, _UNTIDY_ENERGY_PERCENT = 70, 88
_EARLIEST_EXIT_PERCENT = 60
_FEWEST_STEPS_TO_EXIT = 4


def deal(width: int, height: int, unsafe: int, sample: Sample) -> Places | None:
    """A board at one of the two presets, or None if the tries run out."""
    torus, recipe = Torus(width, height), _RECIPES[width, height, unsafe]
    start = _any_of(torus.zones, sample)
    # Only a 4 proves a first step.
    elsewhere = list(each(torus.zones & ~start & ~torus.beside(start)))
    for _ in range(_TRIES):
        rules = _fenced(torus, sample(elsewhere, unsafe), start, recipe, sample)
        if rules is None:
            continue
        found = survey(rules, start)
        if exit_zone := _exit(rules, start, found, recipe):
            left = _emptiest_seam(torus, found.region, sample) if recipe.is_wide else 0
            zones = [torus.index(zone, left) for zone in (start, exit_zone, *each(rules.unsafe))]
            return Places(zones[0], zones[1], zones[2:])
    return None


def _fenced(
    torus: Torus, dealt: list[int], start: int, recipe: _Recipe, sample: Sample
) -> Rules | None:
    """Left alone, a region stays tiny or takes the board. So move unsafe zones into its way.

    Only unknown zones change, so what has been proved still follows.
    """
    rules, limit, pairs = Rules(torus, sum(dealt)), recipe.fence_at, 0
    region, unknown = start, torus.zones ^ start
    while True:
        settled = rules.one_number(region, unknown)
        if settled & rules.safe and region.bit_count() >= limit:
            far = rules.unsafe & ~torus.beside(region)
            spare = next((zone for zone in dealt if zone & far), None)
            if spare is None:
                return None
            rules = Rules(torus, rules.unsafe ^ spare ^ _any_of(settled & rules.safe, sample))
            continue
        if not settled:
            settled = rules.two_numbers(region, unknown)
            if not settled:
                promising = region.bit_count() in recipe.sizes and pairs >= recipe.pairs
                return rules if promising else None
            limit, pairs = max(limit, region.bit_count() + _GROWTH_AFTER_A_PAIR), pairs + 1
        unknown ^= settled
        region |= settled & rules.safe


def _exit(rules: Rules, start: int, found: Survey, recipe: _Recipe) -> int | None:
    """A zone that comes late by any route, if the finished layout makes a good game."""
    torus, size = rules.torus, found.region.bit_count()
    if size not in recipe.sizes or found.chains < recipe.chains or found.pairs < recipe.pairs:
        return None
    too_near = start
    for _ in range(_FEWEST_STEPS_TO_EXIT - 1):
        too_near |= torus.beside(too_near)
    exit_zone = next(each(found.last & ~too_near), None)
    if exit_zone is None:
        return None
    for tidy, choose in product((True, False), (min, max)):
        energy, before_exit = walk(rules, start, exit_zone, choose, tidy=tidy)
        # A board has 1 energy for each zone.
        most = _TIDY_ENERGY_PERCENT if tidy else _UNTIDY_ENERGY_PERCENT
        if 100 * energy > most * torus.area or 100 * before_exit < _EARLIEST_EXIT_PERCENT * size:
            return None
    return exit_zone


def _emptiest_seam(torus: Torus, region: int, sample: Sample) -> int:
    """The column to roll to the left edge, so that few digits speak across the sides."""
    columns = sample(range(torus.width), torus.width)
    return min(
        columns, key=lambda x: (region & (torus.column(x - 1) | torus.column(x))).bit_count()
    )


def _any_of(zones: int, sample: Sample) -> int:
    return sample(list(each(zones)), 1)[0]
