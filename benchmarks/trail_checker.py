"""A learner who knows only some lessons. It counts, uses sets, and shares no code with the prover.

It learns of a layout only what a dig or a check shows, and in Gopher Hunt the number of gophers.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import combinations, product
from typing import NamedTuple

from webapp.engine.grid import Layout

Cell = tuple[int, int]
Finding = tuple[set[Cell], bool]
"""Cells, and whether they are hazards."""


class Clue(NamedTuple):
    cell: Cell
    face: int
    """The hazards among all its neighbours."""
    lacks: int
    open: set[Cell]


class Learner:
    def __init__(self, layout: Layout, lessons: Sequence[str]) -> None:
        self.lessons = lessons
        self._symbols = {(x, y): s for y, row in enumerate(layout.rows) for x, s in enumerate(row)}
        self.escape = "T" in layout.cells
        self.near = {cell: self._near(cell, layout) for cell in self._symbols}
        self.start = next(cell for cell, symbol in self._symbols.items() if symbol in "ST")
        self.total = layout.cells.count("*")
        self.unknown, self.hazards = set(self._symbols), set[Cell]()
        self.waiting: set[Cell] = set()
        """Proved safe, and not yet opened."""
        self.shown: dict[Cell, int] = {}
        self.clearings: set[Cell] = set()
        self.escaped = False
        self.open(self.start)

    def _near(self, cell: Cell, layout: Layout) -> set[Cell]:
        x, y = cell
        if self.escape:
            steps = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
            return {(a % layout.width, b % layout.height) for a, b in steps}
        return set(product((x - 1, x, x + 1), (y - 1, y, y + 1))) & self._symbols.keys() - {cell}

    @property
    def won(self) -> bool:
        return self.escaped if self.escape else len(self.shown) + self.total == len(self.near)

    def open(self, cell: Cell) -> bool:
        """Digs it, or steps there and checks. False if it is a hazard."""
        self.unknown.discard(cell)
        self.waiting.discard(cell)
        if self._symbols[cell] in "*#":
            self.hazards.add(cell)
            return False
        self.escaped |= self._symbols[cell] == "X"
        self.shown[cell] = sum(self._symbols[other] in "*#" for other in self.near[cell])
        if not self.escape and not self.shown[cell]:
            self.clearings |= {cell, *self.near[cell]}
            for other in self.near[cell]:
                if other not in self.shown:
                    self.open(other)
        return True

    def bomb(self, cell: Cell) -> None:
        for zone in self.near[cell] - self.shown.keys():
            if self._symbols[zone] == "#":
                self._symbols[zone] = "."
                for digit in self.near[zone] & self.shown.keys():
                    self.shown[digit] -= 1
            self.unknown.discard(zone)
            self.hazards.discard(zone)
            self.waiting.add(zone)

    def copy(self) -> "Learner":
        other = copy(self)
        for name in ("unknown", "hazards", "waiting", "shown", "clearings"):
            setattr(other, name, getattr(self, name).copy())
        return other

    def clues(self) -> list[Clue]:
        return [
            Clue(cell, face, face - len(self.near[cell] & self.hazards), cells)
            for cell, face in self.shown.items()
            if (cells := self.near[cell] & self.unknown)
        ]

    def note(self, cells: set[Cell], hazard: bool) -> None:
        self.unknown -= cells
        (self.hazards if hazard else self.waiting).update(cells)

    def think(self, *, thoroughly: bool = False) -> str | None:
        """Until a cell is proved safe. Gives the latest lesson that it took, or None if stuck."""
        rung = hardest = 0
        ladder = [(lesson, rule) for lesson, rule in _LADDER if lesson in self.lessons]
        while rung < len(ladder) and (thoroughly or not self.waiting):
            findings = [found for found in ladder[rung][1](self, self.clues()) if found[0]]
            for finding in findings:
                self.note(*finding)
            rung, hardest = (0, max(hardest, rung)) if findings else (rung + 1, hardest)
        return ladder[hardest][0] if self.waiting else None


def lessons_up_to(lesson: str) -> list[str]:
    """Those of its game. Escape's begin with what its guided board teaches."""
    course = _ESCAPE if lesson in _ESCAPE else _GOPHER
    return course[: course.index(lesson) + 1]


def survey(layout: Layout, lessons: Sequence[str]) -> tuple[Learner, Counter[str]]:
    """Plays as far as it can, opening all that it has proved at once, so that no order does better.

    It counts how often each lesson was the simplest way on.
    """
    learner, uses = Learner(layout, lessons), Counter[str]()
    while not learner.won and (lesson := learner.think()):
        uses[lesson] += 1
        uses["cannot-tell"] += len(learner.waiting) == 1 and len(_doubts(learner)) >= 6
        for cell in sorted(learner.waiting):
            assert learner.open(cell)
    if lessons[-1] == "full-number":
        uses["full-number"] = len(learner.hazards)
    return learner, uses


def wins_within(learner: Learner, lesson: str, steps: int) -> bool:
    """Whether a learner who lacks a lesson could win if shown its best few steps, one at a time."""
    while not learner.won and learner.think():
        for cell in sorted(learner.waiting):
            assert learner.open(cell)
    if learner.won or not steps:
        return learner.won
    rule = next(rule for name, rule in _LADDER if name == lesson)
    for finding in rule(learner, learner.clues()):
        (shown := learner.copy()).note(*finding)
        if wins_within(shown, lesson, steps - 1):
            return True
    return False


def _doubts(learner: Learner) -> set[Cell]:
    """The cells beside a number that no number settles."""
    clues = learner.clues()
    settled = [cells for cells, _ in _one_number(learner, clues)]
    return {cell for clue in clues for cell in clue.open}.difference(*settled)


def _full(learner: Learner, clues: list[Clue]) -> Iterator[Finding]:
    """Full as it stands in a clearing, with no cell left out that another number proved safe."""
    for clue in clues:
        if len(learner.near[clue.cell] - learner.clearings) == clue.face:
            yield clue.open, True


def _all_found(learner: Learner, _: list[Clue]) -> Iterator[Finding]:
    if len(learner.hazards) == learner.total:
        yield set(learner.unknown), False


def _satisfied(_: Learner, clues: list[Clue]) -> Iterator[Finding]:
    return ((clue.open, False) for clue in clues if not clue.lacks)


def _one_number(_: Learner, clues: list[Clue]) -> Iterator[Finding]:
    return ((clue.open, clue.lacks > 0) for clue in clues if clue.lacks in (0, len(clue.open)))


def _overlapping(clues: list[Clue]) -> Iterator[tuple[Clue, Clue]]:
    return ((a, b) for a in clues for b in clues if a is not b and not a.open.isdisjoint(b.open))


def _as_shown(clues: list[Clue], face: int, other_face: int) -> Iterator[tuple[Clue, Clue]]:
    plain = [clue for clue in clues if clue.lacks == clue.face]
    return ((a, b) for a, b in _overlapping(plain) if (a.face, b.face) == (face, other_face))


def _one_one(_: Learner, clues: list[Clue]) -> Iterator[Finding]:
    return ((b.open - a.open, False) for a, b in _as_shown(clues, 1, 1) if a.open < b.open)


def _one_two(_: Learner, clues: list[Clue]) -> Iterator[Finding]:
    for one, two in _as_shown(clues, 1, 2):
        if one.open < two.open and len(two.open - one.open) == 1:
            yield two.open - one.open, True


def _one_two_one(_: Learner, clues: list[Clue]) -> Iterator[Finding]:
    own = {(a.cell, b.cell): b.open - a.open for a, b in _as_shown(clues, 1, 2)}
    for (x, y), (across, down), length in product({a for a, _ in own}, ((0, 1), (1, 0)), (3, 4)):
        line = [(x + across * place, y + down * place) for place in range(length)]
        ends = own.get((line[0], line[1]), set()), own.get((line[-1], line[-2]), set())
        if all(len(cells) == 1 for cells in ends):
            yield ends[0] | ends[1], True


def _half_a_wall(learner: Learner, clues: list[Clue]) -> Iterator[Finding]:
    """A 2 beside a 1, whether or not the gopher that the 2 has to itself is already found."""
    for one, two in _overlapping(clues):
        own = learner.near[two.cell] - learner.near[one.cell] - learner.shown.keys()
        if (one.face, two.face, len(own)) == (1, 2, 1) and _apart(one.cell, two.cell) == 1:
            yield own & two.open, True
            yield one.open - two.open, False


def _two_numbers(_: Learner, clues: list[Clue]) -> Iterator[Finding]:
    for more, fewer in _overlapping(clues):
        if more.lacks - fewer.lacks == len(more.open - fewer.open):
            yield more.open - fewer.open, True
            yield fewer.open - more.open, False


def _suppose(_: Learner, clues: list[Clue]) -> Iterator[Finding]:
    def breaks(supposed: dict[Cell, bool]) -> bool:
        before = len(supposed)
        for clue in clues:
            cells = clue.open - supposed.keys()
            lacks = clue.lacks - sum(supposed[cell] for cell in clue.open - cells)
            if not 0 <= lacks <= len(cells):
                return True
            if lacks in (0, len(cells)):
                supposed |= dict.fromkeys(cells, lacks > 0)
        return len(supposed) > before and breaks(supposed)

    for cell, hazard in product({cell for clue in clues for cell in clue.open}, (True, False)):
        if breaks({cell: hazard}):
            yield {cell}, not hazard


def _total(learner: Learner, clues: list[Clue]) -> Iterator[Finding]:
    for chosen in (some for count in range(4) for some in combinations(clues, count)):
        if all(a.open.isdisjoint(b.open) for a, b in combinations(chosen, 2)):
            rest = learner.unknown.difference(*(clue.open for clue in chosen))
            left = learner.total - len(learner.hazards) - sum(clue.lacks for clue in chosen)
            if left in (0, len(rest)):
                yield rest, left > 0


def _four(_: Learner, clues: list[Clue]) -> Iterator[Finding]:
    return ((clue.open, False) for clue in clues if not clue.face)


def _inland_digit(learner: Learner, clues: list[Clue]) -> Iterator[Finding]:
    """Nothing that it counts, and nothing that it settles, is across the edge."""
    for clue in clues:
        across = {zone for zone in learner.near[clue.cell] if _apart(zone, clue.cell) > 1}
        counted = across - learner.hazards - learner.unknown if clue.lacks else learner.hazards
        if clue.lacks in (0, len(clue.open)) and across.isdisjoint(counted):
            yield clue.open - across, clue.lacks > 0


def _apart(cell: Cell, other: Cell) -> int:
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


_LADDER: list[tuple[str, Callable[[Learner, list[Clue]], Iterator[Finding]]]] = [
    ("full-number", _full),
    ("full-number", _all_found),
    ("satisfied-number", _satisfied),
    ("chaining", _one_number),
    ("cannot-tell", lambda *_: iter(())),
    ("one-one", _one_one),
    ("one-two", _one_two),
    ("one-two-one", _one_two_one),
    ("one-two-one", _half_a_wall),
    ("subtracting", _two_numbers),
    ("suppose", _suppose),
    ("total", _total),
    ("escape-four", _four),
    ("escape-digit", _inland_digit),
    ("escape-wrap", _one_number),
    ("escape-two-digits", _two_numbers),
]
_ALL = list(dict.fromkeys(lesson for lesson, _ in _LADDER))
_ESCAPE = [lesson for lesson in _ALL if lesson.startswith("escape")]
_GOPHER = [lesson for lesson in _ALL if lesson not in _ESCAPE]
