"""What is true of a puzzle, from its text alone, with no code from the solver or the course."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import comb

from webapp.course.lessons import LESSONS
from webapp.course.puzzles import make_puzzle, worked_example


@cache
def puzzles_of(lesson, count):
    return [_made(lesson, seed) for seed in range(count)]


@cache
def _made(lesson, seed):
    return make_puzzle(lesson, b"%d" % seed)


def with_example(lesson, count):
    return [worked_example(lesson)[0], *puzzles_of(lesson, count)]


PROVING = [lesson for lesson in LESSONS if lesson not in ("safest-guess", "escape-risk")]
GUESSING = [lesson for lesson in LESSONS if lesson not in PROVING]


@cache
def facts_of(puzzle):
    return Facts(puzzle)


class Facts:
    """Cells are (x, y). `holds` has each number's hazards, among all its neighbours."""

    def __init__(self, puzzle):
        self.escape, self.total = puzzle.game == "escape", puzzle.total
        self.width, self.height = len(puzzle.rows[0]), len(puzzle.rows)
        self.shown = {(x, y): s for y, row in enumerate(puzzle.rows) for x, s in enumerate(row)}
        self.hidden = {cell for cell, symbol in self.shown.items() if symbol in "+? "}
        self.stepped_on = {cell for cell, symbol in self.shown.items() if symbol == "#"}
        self.numbers = {cell: int(s) for cell, s in self.shown.items() if s.isdigit()}
        self.holds = {c: 4 - n if self.escape else n for c, n in self.numbers.items()}
        self.near = {cell: self._near(*cell) for cell in self.shown}
        self.far = self.hidden.difference(*(self.near[cell] for cell in self.numbers))
        self.ways = self._ways()

    def _near(self, x, y):
        if self.escape:
            steps = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            return {(a % self.width, b % self.height) for a, b in steps}
        block = {(x + a, y + b) for a in (-1, 0, 1) for b in (-1, 0, 1)}
        return block & self.shown.keys() - {(x, y)}

    def across(self, cell):
        return {(x, y) for x, y in self.near[cell] if abs(x - cell[0]) + abs(y - cell[1]) > 1}

    def _ways(self):
        """Each way to meet the numbers, with how many ways there are to fill the far cells."""
        ways, decided = [frozenset(self.stepped_on)], set()
        for cell, hazards in self.holds.items():
            new = self.near[cell] & self.hidden - decided
            decided |= new
            ways = [
                way.union(more)
                for way in ways
                if (lacks := hazards - len(way & self.near[cell])) >= 0
                for more in combinations(new, lacks)
            ]
        if self.total is None:
            return dict.fromkeys(ways, 1)
        fitting = [way for way in ways if 0 <= self.total - len(way) <= len(self.far)]
        return {way: comb(len(self.far), self.total - len(way)) for way in fitting}

    @cache  # noqa: B019
    def risk(self, cell):
        if cell not in self.far:
            hits = sum(count for way, count in self.ways.items() if cell in way)
        elif self.total is None:
            return Fraction(1, 2)
        else:
            spare = sum(count * (self.total - len(way)) for way, count in self.ways.items())
            hits = Fraction(spare, len(self.far))
        return Fraction(hits, sum(self.ways.values()))

    def certain(self, cells):
        """True for a hazard, and False for a safe cell. Doubtful cells are left out."""
        return {cell: self.risk(cell) == 1 for cell in cells if self.risk(cell) in (0, 1)}

    def fits(self, hazards):
        return (
            self.stepped_on <= hazards <= self.hidden | self.stepped_on
            and all(len(self.near[cell] & hazards) == n for cell, n in self.holds.items())
            and self.total in (None, len(hazards))
        )

    def settled_by(self, lessons):
        """What these lessons' ideas settle, as `certain` gives it."""
        known = {cell: cell in self.stepped_on for cell in self.shown.keys() - self.hidden}
        rules = [IDEAS[lesson] for lesson in lessons if lesson in IDEAS]
        return {c: v for c, v in _exhaust(self, known, rules).items() if c in self.hidden}

    def lacking(self, known):
        """For each number: its cell, the hazards that it lacks, and its open cells."""
        return [
            (
                cell,
                n - sum(known.get(c, 0) for c in self.near[cell]),
                self.near[cell] - known.keys(),
            )
            for cell, n in self.holds.items()
        ]


def _exhaust(facts, known, rules):
    """A rule yields cells, and whether they are hazards."""
    while step := next((s for rule in rules for s in rule(facts, known) if s[0] - known.keys()), 0):
        known = dict.fromkeys(*step) | known
    return known


def full(facts, known):
    for cell, number in facts.numbers.items():
        if len(facts.near[cell] & facts.hidden) == number:
            yield facts.near[cell] & facts.hidden, True
    if len(facts.hidden) == facts.total:
        yield facts.hidden, True


def satisfied(facts, known):
    return ((cells, False) for _, lacks, cells in facts.lacking(known) if lacks == 0)


def one_number(facts, known):
    return ((cells, n > 0) for _, n, cells in facts.lacking(known) if n in (0, len(cells)))


def inland_digit(facts, known):
    """Nothing that it counts, and nothing that it settles, is across the edge."""
    for cell, lacks, cells in facts.lacking(known):
        counted = {zone for zone in facts.near[cell] if known.get(zone) is (lacks == 0)}
        if lacks in (0, len(cells)) and not counted & facts.across(cell):
            yield cells - facts.across(cell), lacks > 0


def _face_value(facts, known, number):
    return {c: cells for c, n, cells in facts.lacking(known) if n == number == facts.numbers[c]}


def one_one(facts, known):
    for inner, outer in permutations(_face_value(facts, known, 1).values(), 2):
        if inner <= outer:
            yield outer - inner, False


def one_two(facts, known):
    for one in _face_value(facts, known, 1).values():
        for two in _face_value(facts, known, 2).values():
            if one <= two and len(two - one) == 1:
                yield two - one, True


def half_wall(facts, known):
    for (x, y), one in _face_value(facts, known, 1).items():
        for (column, row), two in _face_value(facts, known, 2).items():
            if len(two - one) == 1 and abs(x - column) + abs(y - row) == 1:
                # Safe cells first: once its gopher is found, the 2 is no longer at face value.
                yield one - two, False
                yield two - one, True


def counter(facts, known):
    rest, left = facts.hidden - known.keys(), (facts.total or -1) - sum(known.values())
    if not facts.escape and left in (0, len(rest)):
        yield rest, left > 0


def two_numbers(facts, known):
    live = [one for one in facts.lacking(known) if one[2]]
    for (_, more, first), (_, fewer, second) in permutations(live, 2):
        if more - fewer == len(first - second):
            yield first - second, True
            yield second - first, False


def suppose(facts, known):
    for cell in facts.hidden - facts.far - known.keys():
        for hazard in (True, False):
            after = _exhaust(facts, known | {cell: hazard}, [one_number])
            if any(not 0 <= lacks <= len(cells) for _, lacks, cells in facts.lacking(after)):
                yield {cell}, not hazard


def total(facts, known):
    live = [(lacks, cells) for _, lacks, cells in facts.lacking(known) if cells]
    for chosen in (some for count in range(4) for some in combinations(live, count)):
        if facts.total is None or any(a[1] & b[1] for a, b in combinations(chosen, 2)):
            continue
        rest = facts.hidden.difference(known, *(cells for _, cells in chosen))
        left = facts.total - sum(known.values()) - sum(lacks for lacks, _ in chosen)
        if left in (0, len(rest)):
            yield rest, left > 0


IDEAS = {
    "full-number": full,
    "satisfied-number": lambda *on: [*satisfied(*on), *(s for s in counter(*on) if not s[1])],
    "chaining": lambda *on: [*one_number(*on), *counter(*on)],
    "one-one": one_one,
    "one-two": one_two,
    "one-two-one": half_wall,
    "subtracting": two_numbers,
    "suppose": suppose,
    "total": total,
    "escape-digit": inland_digit,
    "escape-wrap": one_number,
    "escape-two-digits": two_numbers,
}
