"""The solver against a list of every layout, on small seeded puzzles."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

from webapp.solver.clues import Clue, Contradiction
from webapp.solver.odds import density_odds, exact_odds

CELLS = range(10)
SUBSETS = [frozenset(cells) for count in range(11) for cells in combinations(CELLS, count)]


def puzzle(seed, *, honest=True):
    chance = random.Random(seed)
    hidden = set(chance.sample(CELLS, chance.randint(2, 6)))
    clues = []
    for source in range(100, 100 + chance.randint(0, 7)):
        cells = frozenset(chance.sample(CELLS, chance.randint(2, 5)))
        count = len(cells & hidden) if honest else chance.randint(1, len(cells) - 1)
        clues.append(Clue(cells, count, source))
    return clues, len(hidden)


def fitting(clues, total=None):
    layouts = [layout for layout in SUBSETS if total in (None, len(layout))]
    for clue in clues:
        layouts = [layout for layout in layouts if len(layout & clue.cells) == clue.hazards]
    return layouts


def test_odds_with_a_total():
    for seed in range(300):
        clues, total = puzzle(seed)
        layouts, chances = fitting(clues, total), exact_odds(clues, CELLS, total)
        risks = {cell: sum(cell in one for one in layouts) / len(layouts) for cell in CELLS}
        assert chances.risks == risks
        assert chances.weight == len(layouts)
        assert chances.safe == {cell for cell in CELLS if risks[cell] == 0}
        assert chances.hazards == {cell for cell in CELLS if risks[cell] == 1}


def test_odds_with_a_density():
    for seed in range(100):
        clues, _ = puzzle(seed)
        weights = {one: 2 ** len(one) * 5 ** (10 - len(one)) for one in fitting(clues)}
        chances = density_odds(clues, CELLS, Fraction(2, 7))
        assert chances.weight == sum(weights.values())
        for cell in CELLS:
            hits = sum(weight for one, weight in weights.items() if cell in one)
            assert chances.risks[cell] == hits / chances.weight


def test_a_contradiction_blames_no_more_than_it_must():
    blamed = set()
    for seed in range(400):
        clues, total = puzzle(seed, honest=False)
        if fitting(clues, total):
            continue
        with pytest.raises(Contradiction) as caught:
            exact_odds(clues, CELLS, total)
        at_fault = caught.value.clues
        blamed.add(bool(at_fault))
        if at_fault:
            assert not fitting(at_fault)
            assert all(fitting(fewer) for fewer in combinations(at_fault, len(at_fault) - 1))
        else:
            totals = [len(layout) for layout in fitting(clues)]
            assert caught.value.totals == (min(totals), max(totals))
    assert blamed == {True, False}
