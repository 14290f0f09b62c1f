"""What a player could know, worked out with none of the coach's or the solver's code."""

from collections import Counter
from functools import cached_property, lru_cache
from itertools import combinations
from math import comb

from webapp.engine.grid import around, beside


def by_size(clues):
    """How many ways there are to satisfy the clues, for each number of hazards on their cells."""
    return _ways(frozenset(clue for clue in clues if any(clue)))


@lru_cache(maxsize=20_000)
def _ways(clues):
    if any(not 0 <= need <= len(cells) for cells, need in clues):
        return Counter()
    if not clues:
        return Counter({0: 1})
    cell, found = min(min((cells for cells, _ in clues), key=len)), Counter()
    for hazard in (0, 1):
        rest = by_size((cells - {cell}, need - hazard * (cell in cells)) for cells, need in clues)
        found.update({size + hazard: count for size, count in rest.items()})
    return found


def are(cells, *, hazards):
    """Clues that say so."""
    return [(frozenset([cell]), int(hazards)) for cell in cells]


def _left(clues, known):
    """What each clue still says."""
    return [
        (cells.difference(known), need - sum(known.get(cell, 0) for cell in cells))
        for cells, need in clues
    ]


def _by_one(left):
    return [(cells, need > 0) for cells, need in left if cells and need in (0, len(cells))]


def _by_two(left):
    for cells, need in left:
        for others, other_need in left:
            if cells & others and cells != others and need - other_need == len(cells - others):
                yield from ((cells - others, True), (others - cells, False))


def _by_supposing(left):
    for cell in frozenset().union(*(cells for cells, _ in left)):
        for hazard in (True, False):
            then = _left(left, {cell: hazard})
            while forced := _by_one(then):
                then = _left(then, dict.fromkeys(*forced[0]))
            if any(not 0 <= need <= len(cells) for cells, need in then):
                yield {cell}, not hazard


def _by_the_total(left, counter, added):
    for chosen in (some for count in range(added + 1) for some in combinations(left, count)):
        cells = [cell for own, _ in chosen for cell in own]
        if len(cells) == len(set(cells)):
            rest = counter[0].difference(cells), counter[1] - sum(need for _, need in chosen)
            yield from _by_one([rest])


class Facts:
    """A game gives its view's `numbers`, `hidden` cells, hazards already `met`, and `total`."""

    flags = frozenset()

    def __init__(self, view):
        self.view, self.shown, self._weights = view, "".join(view.rows), {}

    def index(self, cell):
        return cell.y * self.view.width + cell.x

    @cached_property
    def clues(self):
        return {
            source: (cells, self.hazards_around(source) - len(self.near(source) & self.met))
            for source in self.numbers
            if (cells := self.near(source) & self.hidden)
        }

    @cached_property
    def far(self):
        return self.hidden.difference(*(cells for cells, _ in self.clues.values()))

    def weight(self, *more):
        """Of the layouts that fit the view and these further clues."""
        if more not in self._weights:
            clues = [*self.clues.values(), *more]
            touched = len(frozenset().union(*(cells for cells, _ in clues)))
            sizes = by_size(clues).items()
            self._weights[more] = sum(ways * self.rest(size, touched) for size, ways in sizes)
        return self._weights[more]

    def rest(self, size, touched):
        if self.total is None:
            # Each cell is safe four times in five, as Escape's coach assumes.
            return 4 ** (touched - size) * 5 ** (len(self.hidden) - touched)
        left = self.total - size
        return comb(len(self.hidden) + self.cleared - touched, left) if left >= 0 else 0

    def risk(self, *cells):
        """That any of these is a hazard."""
        if self.met.intersection(cells):
            return 1
        if not (cells := self.hidden.intersection(cells)):
            return 0
        return (self.weight() - self.weight((cells, 0))) / self.weight()

    def settled(self, *, pairs, supposing=False, added=None):
        """The safe cells and the hazards, by one number at a time and by the ideas asked for.

        With `added`, up to that many numbers may be added up and set against the total.
        """
        known = {}
        while True:
            left = {clue for clue in _left(self.clues.values(), known) if clue[0]}
            found = _by_one(left) or [*_by_two(left if pairs else ())]
            if not found and added is not None:
                found = [*_by_the_total(left, *_left([(self.hidden, self.total)], known), added)]
            if not (found := found or [*_by_supposing(left if supposing else ())]):
                hazards = {cell for cell in known if known[cell]}
                return known.keys() - hazards, hazards
            known |= {cell: hazard for cells, hazard in found for cell in cells}


class GopherFacts(Facts):
    met, cleared = frozenset(), 0

    def __init__(self, view):
        super().__init__(view)
        self.numbers = {i: int(shown) for i, shown in enumerate(view.cells) if shown.isdigit()}
        self.hidden = frozenset(range(len(view.cells))).difference(self.numbers)
        self.flags = frozenset(i for i in self.hidden if view.cells[i] == "F")
        # The view of a puzzle that gives no total says 0.
        self.total = view.gophers or None

    def near(self, index):
        return frozenset(around(index, self.view.width, self.view.height))

    def hazards_around(self, source):
        return self.numbers[source]

    def risk(self, *cells):
        return 0 if self.view.first_dig_is_safe else super().risk(*cells)


class EscapeFacts(Facts):
    def __init__(self, view):
        super().__init__(view)
        zones = list(enumerate(view.zones))
        self.numbers = {i: z.safe_neighbours for i, z in zones if z.safe_neighbours is not None}
        self.hidden = frozenset(i for i, zone in zones if not zone.explored)
        self.met = frozenset(i for i, zone in zones if zone.unsafe)
        self.cleared = sum(z.blasted and not z.life and z.symbol != "X" for z in view.zones)
        self.total = None if view.unsafe_dealt is None else view.unsafe_dealt - len(self.met)
        self.here = self.index(view.position)
        self.ways = beside(self.here, view.width, view.height)

    def near(self, index):
        return frozenset(beside(index, self.view.width, self.view.height).values())

    def hazards_around(self, source):
        return 4 - self.numbers[source]

    def doubtful_around(self, zone):
        return {other for other in self.near(zone) if 0 < self.risk(other) < 1}

    def safe_walks(self, start):
        """The steps to each zone that can be reached with no risk."""
        steps, waiting = {start: 0}, [start]
        for zone in waiting:
            for other in self.near(zone):
                if other not in steps and not self.risk(other):
                    steps[other] = steps[zone] + 1
                    waiting.append(other)
        return steps

    def is_worth_a_check(self, zone):
        return zone not in self.hidden | set(self.numbers) and bool(self.doubtful_around(zone))

    @cached_property
    def has_careful_way(self):
        actions = self.view.energy + self.view.lives - 1
        return any(
            steps + 2 <= actions
            if self.is_worth_a_check(zone)
            else steps <= actions and (zone in self.hidden or self.view.zones[zone].symbol == "X")
            for zone, steps in self.safe_walks(self.here).items()
        )
