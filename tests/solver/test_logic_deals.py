"""Escape's logic deal keeps its promise, by a checker that shares no code with the dealer."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from benchmarks import escape_logic
from benchmarks.escape_checker import Reasoner, tour
from tests.engine.driving import drawn, start
from webapp.engine.errors import NoFairBoard
from webapp.engine.escape import PRESETS
from webapp.engine.grid import Layout, all_beside
from webapp.solver.logic_v1 import dealer
from webapp.solver.logic_v1.rules import Rules
from webapp.solver.logic_v1.torus import Torus, each
from webapp.solver.logic_v1.trials import survey

COUNTS = {"small": 12, "classic": 6}
each_preset = pytest.mark.parametrize("preset", COUNTS)


@cache
def layouts(preset):
    return [play.layout for play in escape_logic.games(preset, COUNTS[preset])]


def zones_of(mask):
    return {zone.bit_length() - 1 for zone in each(mask)}


@each_preset
def test_a_board_has_its_presets_counts(preset):
    width, height, unsafe = PRESETS[preset]
    expected = {"T": 1, "X": 1, "+": 3, "#": unsafe, ".": width * height - unsafe - 5}
    assert all(Counter(layout.cells) == expected for layout in layouts(preset))
    assert len({layout.cells.index("T") for layout in layouts(preset)}) > COUNTS[preset] / 2


@each_preset
def test_all_that_is_proved_can_be_explored_with_energy_to_spare(preset):
    for layout in layouts(preset):
        zones, energy = tour(layout, Random(1))
        assert layout.cells[zones[-1]] == "X"
        assert len(zones) in escape_logic.REGION_SIZES[preset]
        assert energy <= 0.8 * len(layout.cells)


@each_preset
def test_the_exit_comes_late(preset):
    for layout in layouts(preset):
        zones = tour(layout, Random(2), exit_last=False).zones
        assert zones.index(layout.cells.index("X")) >= len(zones) / 2


def test_one_number_alone_never_reaches_a_classic_exit():
    for layout in layouts("classic"):
        assert layout.cells.index("X") not in tour(layout, Random(3), two_numbers=False).zones


def test_fours_alone_never_reach_a_small_exit():
    for layout in layouts("small"):
        around, reached = all_beside(10, 10), [layout.cells.index("T")]
        for zone in reached:
            if all(layout.cells[other] != "#" for other in around[zone]):
                reached += set(around[zone]).difference(reached)
        assert layout.cells.index("X") not in reached


def test_a_classic_region_keeps_off_the_side_edges():
    regions = [tour(layout, Random(4)).zones for layout in layouts("classic")]
    assert sum(zone % 30 in (0, 29) for region in regions for zone in region) <= len(regions)


def test_the_dealers_rules_prove_just_what_counting_does():
    chance, torus, pairs = Random(5), Torus(9, 7), 0
    for _ in range(300):
        unsafe = chance.sample(range(1, torus.area), 13)
        cells = "T" + "".join("#" if zone in unsafe else "." for zone in range(1, torus.area))
        known = Reasoner(Layout(9, 7, cells), two_numbers=True)
        while waiting := known.safe - known.digits.keys():
            known.check(min(waiting))
        found = survey(Rules(torus, sum(1 << zone for zone in unsafe)), 1)
        assert zones_of(found.region) == known.safe
        pairs += found.pairs
    assert pairs >= 3


def test_the_checker_stops_where_a_guess_is_needed():
    layout = drawn("escape", "T#.../...../..X../.....").layout
    assert tour(layout, Random(6)) == ([0], 1)


def test_a_dealer_out_of_tries_refuses(monkeypatch):
    monkeypatch.setattr(dealer, "_TRIES", 1)
    with pytest.raises(NoFairBoard):
        start("escape", deal="logic", seed="one try")
