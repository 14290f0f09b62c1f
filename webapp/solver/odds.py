"""Each cell's exact chance of a hazard. All is counted in integers, and divided only at the end."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod
from operator import mul

from webapp.solver.clues import Budget, Clue, Contradiction
from webapp.solver.conflicts import blaming
from webapp.solver.notes import Notes
from webapp.solver.regions import Tally, tallies

CLUE_STEPS = 8
"""The price of taking in a clue and settling what it decides alone."""


@dataclass(slots=True)
class Chances:
    risks: dict[int, float]
    """For every unknown cell."""
    safe: set[int]
    """The cells that are safe in every layout. Unlike a float, this is never rounded."""
    hazards: set[int]
    weight: int = 1
    """How many layouts fit; with a density, their summed weight.

    Divide the weight with a further clue by the weight without, for the chance of that clue.
    """

    def note(self, cells: Collection[int], hits: int, layouts: int) -> None:
        self.risks.update(dict.fromkeys(cells, hits / layouts))
        if hits in (0, layouts):
            (self.hazards if hits else self.safe).update(cells)


def exact_odds(
    clues: Sequence[Clue], unknown: Collection[int], total: int, budget: Budget | None = None
) -> Chances:
    """Over all layouts of `total` hazards on the `unknown` cells, which include the clues' cells.

    Raises Contradiction or TooHard.
    """
    budget = budget or Budget()
    chances, regions, outside = _survey(clues, unknown, budget)
    fewest = len(chances.hazards) + sum(region.fewest for region in regions)
    spread = sum(len(region.layouts) - 1 for region in regions)
    spare = total - fewest
    impossible = Contradiction(totals=(fewest, fewest + spread + len(outside)))
    if not 0 <= spare <= spread + len(outside):
        raise impossible

    # A region with the same hazards in every layout has no bearing on the others.
    varying = [region for region in regions if len(region.layouts) > 1]
    # endings[n]: the ways to fill all that is still to come, when n of the spare are used already.
    endings = _outside_layouts(len(outside), spare, spread, budget)
    beginnings = [[1]]
    for region in varying:
        beginnings.append(_convolve(beginnings[-1], region.layouts, budget))
    budget.spend_on_products(len(endings), _bits(beginnings[-1]), _bits(endings))
    by_use = list(map(mul, beginnings.pop(), endings))
    layouts = sum(by_use)
    if not layouts:
        raise impossible
    if outside:
        hits = sum(count * (spare - used) for used, count in enumerate(by_use))
        chances.note(outside, hits, layouts * len(outside))
    for region in reversed(varying):
        _weigh(chances, region, _slide(beginnings.pop(), endings, budget), budget)
        endings = _slide(region.layouts, endings, budget)
    steady = [_weigh(chances, one, [1], budget) for one in regions if len(one.layouts) == 1]
    chances.weight = layouts * prod(steady)
    return chances


def density_odds(
    clues: Sequence[Clue], unknown: Collection[int], density: Fraction, budget: Budget | None = None
) -> Chances:
    """With no total: before the clues, each cell was a hazard with chance `density`, on its own.

    The density lies strictly between 0 and 1. Raises Contradiction or TooHard.
    """
    budget = budget or Budget()
    chances, regions, outside = _survey(clues, unknown, budget)
    hazard, either = density.as_integer_ratio()
    safe = either - hazard
    weight = hazard ** len(chances.hazards) * safe ** len(chances.safe) * either ** len(outside)
    chances.note(outside, hazard, either)
    for region in regions:
        size = sum(len(cells) for cells, _ in region.groups)
        counts = range(region.fewest, region.fewest + len(region.layouts))
        weight *= _weigh(chances, region, [hazard**n * safe ** (size - n) for n in counts], budget)
    chances.weight = weight
    return chances


def _survey(
    clues: Sequence[Clue], unknown: Collection[int], budget: Budget
) -> tuple[Chances, list[Tally], set[int]]:
    """The plain cells, the regions, and the cells that touch no clue."""
    budget.spend(20 + CLUE_STEPS * len(clues) + len(unknown) // 4)
    with blaming(clues, budget):
        notes = Notes(clues).settle()
        regions = tallies(notes, budget)
    risks = dict.fromkeys(notes.safe, 0.0) | dict.fromkeys(notes.hazards, 1.0)
    outside = set(unknown).difference(risks, notes.touching)
    return Chances(risks, notes.safe, notes.hazards), regions, outside


def _outside_layouts(cells: int, spare: int, spread: int, budget: Budget) -> list[int]:
    """The ways to put `spare - used` hazards on the cells, for `used` from 0 to `spread`."""
    most = min(spare, cells)
    budget.spend_on_products(spread + 1, cells, 0)
    budget.spend_on_products(8, cells, cells)
    counts = [0] * (spare - most) + [comb(cells, most)]
    for hazards in range(most, max(spare - spread, 0), -1):
        counts.append(counts[-1] * hazards // (cells - hazards + 1))
    return counts + [0] * (spread + 1 - len(counts))


def _weigh(chances: Chances, region: Tally, weights: list[int], budget: Budget) -> int:
    """Notes a region's risks, given the weight of a layout by its hazards."""
    products = (len(weights) + 1) * len(region.groups)
    budget.spend_on_products(products, _bits(weights), _bits(region.layouts))
    layouts: int = sum(map(mul, region.layouts, weights))
    for cells, hits in region.groups:
        chances.note(cells, sum(map(mul, hits, weights)), layouts)
    return layouts


def _convolve(counts: list[int], others: list[int], budget: Budget) -> list[int]:
    padding = [0] * (len(others) - 1)
    return _slide(others[::-1], padding + counts + padding, budget)


def _slide(short: list[int], long: list[int], budget: Budget) -> list[int]:
    """The dot product of `short` with each stretch of `long`."""
    size, stretches = len(short), len(long) - len(short) + 1
    budget.spend_on_products(stretches * (size + 3) // 3, 3 * _bits(short), _bits(long))
    return [sum(map(mul, short, long[start : start + size])) for start in range(stretches)]


def _bits(counts: list[int]) -> int:
    return max(counts).bit_length()
