"""Counts the layouts of each region: a set of clues that shared cells tie together.

Cells that touch the same clues are alike, and form a group. The count walks through a region one
group at a time, and merges the partial layouts that leave every clue with the same needs.
"""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

from webapp.solver.clues import Budget, Contradiction
from webapp.solver.notes import Notes


class Group(NamedTuple):
    cells: list[int]
    places: tuple[int, ...]


class Tally(NamedTuple):
    """A region's layouts. Each list counts them by their hazards, from `fewest` upward."""

    fewest: int
    layouts: list[int]
    groups: list[tuple[list[int], list[int]]]
    """Each group's cells, with the layouts that put a hazard on any given one of them."""


_Layer = list[tuple[int, int, int]]
"""The ways through one group: the needs before, the hazards put in it, and the needs after."""


def tallies(notes: Notes, budget: Budget) -> list[Tally]:
    """One for each region of settled notes."""
    found = []
    for groups in _regions(notes, budget):
        places = {place for group in groups for place in group.places}
        key = frozenset((frozenset(notes.open_cells[p]), notes.needs[p]) for p in places)
        if key not in budget.paid_for:
            budget.paid_for[key] = _tally(groups, *_walk(groups, notes, budget), budget)
        found.append(budget.paid_for[key])
    return found


def check(notes: Notes, budget: Budget) -> None:
    """Raises Contradiction unless settled notes have a layout."""
    for groups in _regions(notes, budget):
        _walk(groups, notes, budget)


def _regions(notes: Notes, budget: Budget) -> Iterator[list[Group]]:
    """Each region's groups, in an order that keeps few clues half done at a time."""
    budget.spend(4 * len(notes.touching))
    alike: dict[tuple[int, ...], list[int]] = {}
    for cell, touching in notes.touching.items():
        alike.setdefault(tuple(touching), []).append(cell)
    waiting: dict[int, list[Group]] = {}
    for places, cells in alike.items():
        group = Group(cells, places)
        for place in places:
            waiting.setdefault(place, []).append(group)
    for start in sorted(waiting):
        region: list[Group] = []
        begun = {start: len(waiting[start])} if waiting[start] else {}
        while begun:
            budget.spend(1 + len(begun) // 8)
            group = waiting[min(begun, key=begun.__getitem__)][0]
            region.append(group)
            for place in group.places:
                waiting[place].remove(group)
                begun[place] = len(waiting[place])
                if not begun[place]:
                    del begun[place]
        if region:
            yield region


def _walk(groups: list[Group], notes: Notes, budget: Budget) -> tuple[list[_Layer], int]:
    """Every way through each group, and the number of layouts.

    One integer holds the needs of the clues that are half done. Each has a slot with two fields:
    the hazards that it still needs, and the safe cells. While a group's cells are taken off, a
    guard bit tops each field, and is lost if the field goes below zero.
    """
    left = {place: len(notes.open_cells[place]) for group in groups for place in group.places}
    width = max(left.values()).bit_length() + 1
    slots: dict[int, int] = {}
    free: list[int] = []
    layers, counts = [], {0: 1}
    for cells, places in groups:
        size, ones, new_needs = len(cells), 0, 0
        for place in places:
            if place not in slots:
                slots[place] = free.pop() if free else 1 << 2 * width * len(slots)
                need = notes.needs[place]
                new_needs += slots[place] * (need + (left[place] - need << width))
            ones += slots[place]
            left[place] -= size
        free += [slots.pop(place) for place in places if not left[place]]
        guards = ones * (1 + (1 << width)) << width - 1

        budget.spend(10 + len(counts) * (size + 1) * (3 + len(slots) // 40))
        layer: _Layer = []
        reached: dict[int, int] = {}
        for hazards in range(size + 1):
            change = guards + new_needs - ones * (hazards + (size - hazards << width))
            ways = comb(size, hazards)
            for before, count in counts.items():
                after = before + change
                if after & guards == guards:
                    after -= guards
                    layer.append((before, hazards, after))
                    reached[after] = reached.get(after, 0) + count * ways
        if not reached:
            raise Contradiction((notes.clues[places[0]],))
        layers.append(layer)
        counts = reached
    return layers, counts[0]


def _tally(groups: list[Group], layers: list[_Layer], layouts: int, budget: Budget) -> Tally:
    """Joins the ways to reach each point of the walk with the ways to finish from it.

    A list of counts by hazards is packed into one integer, `width` bits an entry. Adding a hazard
    is then a shift, and joining two lists is a product.
    """
    width = layouts.bit_length()
    endings = [{0: 1}]
    for group, layer in zip(reversed(groups), reversed(layers), strict=True):
        size, later = len(group.cells), endings[-1]
        budget.spend_on_products(len(layer), max(later.values()).bit_length(), 0)
        earlier: dict[int, int] = {}
        for before, hazards, after in layer:
            if after in later:
                ways = later[after] * comb(size, hazards) << width * hazards
                earlier[before] = earlier.get(before, 0) + ways
        endings.append(earlier)

    whole = endings.pop()[0]
    fewest = ((whole & -whole).bit_length() - 1) // width
    shifts, mask = range(fewest * width, whole.bit_length(), width), (1 << width) - 1
    budget.spend(len(groups) * len(shifts) * (1 + whole.bit_length() // 4000) // 4)
    counted, beginnings = [], {0: 1}
    for group, layer in zip(groups, layers, strict=True):
        size, later = len(group.cells), endings.pop()
        lengths = max(beginnings.values()).bit_length(), max(later.values()).bit_length()
        budget.spend_on_products(len(layer), *lengths)
        reached: dict[int, int] = {}
        hits = 0
        for before, hazards, after in layer:
            if after in later:
                ways = beginnings[before] << width * hazards
                reached[after] = reached.get(after, 0) + ways * comb(size, hazards)
                if hazards:
                    hits += ways * comb(size - 1, hazards - 1) * later[after]
        counted.append((group.cells, [hits >> shift & mask for shift in shifts]))
        beginnings = reached
    return Tally(fewest, [whole >> shift & mask for shift in shifts], counted)
