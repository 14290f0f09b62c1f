"""What a player could know, worked out with none of the coach's or the solver's code."""

from collections import Counter
from functools import cached_property, lru_cache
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


class Facts:
    """A game gives its view's `numbers`, `hidden` cells, hazards already `met`, and `total`."""

    def __init__(self, view):
        self.view, self._weights = view, {}

    def index(self, cell):
        return cell.y * self.view.width + cell.x

    @cached_property
    def clues(self):
        return {
            source: (cells, self.hazards_around(source) - len(self.near(source) & self.met))
            for source in self.numbers
            if (cells := self.near(source) & self.hidden)
        }

    def weight(self, *more):
        """Of the layouts that fit the view and these further clues."""
        if more not in self._weights:
            clues = [*self.clues.values(), *more]
            touched = len(frozenset().union(*(cells for cells, _ in clues)))
            sizes = by_size(clues).items()
            self._weights[more] = sum(ways * self.rest(size, touched) for size, ways in sizes)
        return self._weights[more]

    def rest(self, size, touched):
        left = self.total - size
        return comb(len(self.hidden) + self.cleared - touched, left) if left >= 0 else 0

    def risk(self, *cells):
        """That any of these is a hazard."""
        if self.met.intersection(cells):
            return 1
        if not (cells := self.hidden.intersection(cells)):
            return 0
        return (self.weight() - self.weight((cells, 0))) / self.weight()

    def settled(self, *, pairs):
        """The safe cells and the hazards, by one number at a time, or by two as well."""
        safe, hazards = set(), set()
        while True:
            before = len(safe) + len(hazards)
            left = [(c - safe - hazards, n - len(c & hazards)) for c, n in self.clues.values()]
            for cells, need in left:
                for others, other_need in [(frozenset(), 0), *left * pairs]:
                    if need - other_need == len(cells - others):
                        hazards |= cells - others
                        safe |= others - cells
                if not need:
                    safe |= cells
            if len(safe) + len(hazards) == before:
                return safe, hazards


class GopherFacts(Facts):
    met, cleared = frozenset(), 0

    def __init__(self, view):
        super().__init__(view)
        self.numbers = {i: int(shown) for i, shown in enumerate(view.cells) if shown.isdigit()}
        self.hidden = frozenset(range(len(view.cells))).difference(self.numbers)
        self.total = view.gophers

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

    def rest(self, size, touched):
        if self.total is None:
            # Each zone is safe four times in five.
            return 4 ** (touched - size) * 5 ** (len(self.hidden) - touched)
        return super().rest(size, touched)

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
