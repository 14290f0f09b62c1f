"""The lessons' ideas as rules. Each rule yields the steps that it could take just now."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations

from webapp.coach.proofs.position import NONE, Cells, across_the_edge
from webapp.coach.proofs.reasoning import Reasoning
from webapp.coach.proofs.steps import Idea, Number, Step
from webapp.engine import escape, gopher
from webapp.solver.clues import apart
from webapp.solver.suppose import Broken, Forced, chains

MOST_NUMBERS_ADDED = 3
_FEW_NUMBERS = 16
"""Among more, trying every choice of numbers to add up would take too long."""

Rule = Callable[[Reasoning], Iterable[Step]]


def _one_number(known: Reasoning) -> Iterator[Step]:
    return map(_alone, map(known.number, known.notes.decided()))


def _alone(number: Number) -> Step:
    """Satisfied, it lacks no hazard. Full, it has just enough cells, or does less its safe ones."""
    if not number.lacks:
        return Step(Idea.SATISFIED, (number,), NONE, number.open, number.found)
    cleared = number.cleared
    idea = Idea.CHAINING if cleared else Idea.FULL
    return Step(idea, (number,), number.open | number.found, NONE, cleared)


def _counter(known: Reasoning) -> Iterator[Step]:
    """The gopher counter alone is a number like any other, as it is to the dealers."""
    total, unknown = known.position.total, len(known.position.unknown)
    found, room = len(known.hazards), unknown - len(known.safe)
    if found < room and total in (found, room) and (counter := known.counter()):
        yield _alone(counter)._replace(numbers=(), counter=counter)


def _one_digit(known: Reasoning) -> Iterator[Step]:
    """It takes a look across the edge to count a zone there, or to settle one."""
    _, width, height, *_ = position = known.position
    for step in _one_number(known):
        (number,) = step.numbers
        across = across_the_edge(number.source, width, height)
        unsafe = (number.found | position.met | step.hazards) & across
        # Zones are proved safe by counting the unsafe ones, and unsafe by counting the safe.
        if not (unsafe if step.safe else across - unsafe) and number.open - across:
            yield step._replace(
                idea=Idea.DIGIT, hazards=step.hazards - across, safe=step.safe - across
            )
        else:
            yield step._replace(idea=Idea.WRAP)


def _two_digits(known: Reasoning) -> Iterator[Step]:
    return (_compared(Idea.TWO_DIGITS, *pair) for pair in _pairs(known))


def _two_numbers(known: Reasoning) -> Iterator[Step]:
    """A pair is a pattern only if neither number has anything to subtract."""
    halves, width = [], known.position.width
    for first, second in _pairs(known):
        faces = "".join(known.position.shown[one.source] for one in (first, second))
        idea = Idea.SUBTRACTING
        if faces == "11" and first.lacks == second.lacks:
            idea = Idea.ONE_ONE
        elif faces == "21" and (first.lacks, second.lacks) == (2, 1):
            (y, x), (row, column) = (divmod(one.source, width) for one in (first, second))
            if abs(x - column) + abs(y - row) == 1:
                # Where the 1 has cells of its own, it is taught with the 1-2-1 that it settles.
                idea = Idea.HALF_ONE_TWO_ONE
                halves.append((first, second))
            idea = Idea.ONE_TWO if second.open < first.open else idea
        yield _compared(idea, first, second)
    yield from _in_a_line(halves)


def _pairs(known: Reasoning) -> Iterator[tuple[Number, Number]]:
    """The first lacks k more than the second, and has just k open cells that the second has not."""
    notes = known.notes
    cells, needs, places = notes.open_cells, notes.needs, notes.open_places()
    known.budget.spend(8 * len(places) + len(cells) // 16)
    for first in places:
        own = cells[first]
        for second in sorted({place for cell in own for place in notes.touching[cell]}):
            gap = needs[first] - needs[second]
            if gap >= 0 and gap == len(own - cells[second]) and own != cells[second]:
                yield known.number(first), known.number(second)


def _compared(idea: Idea, first: Number, second: Number) -> Step:
    uses = (first.clue.cells - first.open) | (second.clue.cells - second.open)
    return Step(idea, (first, second), first.open - second.open, second.open - first.open, uses)


def _in_a_line(halves: Sequence[tuple[Number, Number]]) -> Iterator[Step]:
    """1-2-1 or 1-2-2-1 in a row or column, where each 2 has one open cell away from its 1."""
    by_place = {(two.source, one.source): (two, one) for two, one in halves}
    for two, one in halves:
        stride = two.source - one.source
        for place in (two.source, two.source + stride) if stride > 0 else ():
            if other := by_place.get((place, place + stride)):
                other_two, other_one = other
                hazards = (two.open - one.open) | (other_two.open - other_one.open)
                uses = two.cleared | other_two.cleared
                yield Step(Idea.ONE_TWO_ONE, (one, two, *other), hazards, NONE, uses)


def _suppose(known: Reasoning) -> Iterator[Step]:
    """From a cell's opposite, full and satisfied numbers lead to a number that cannot be right."""
    numbers = {number.rest: number for number in known.numbers()}
    for wrong in chains(list(numbers), known.budget):
        uses = NONE
        for link in (*wrong.steps, wrong.end):
            assert isinstance(link, Forced | Broken)
            number = numbers[link.clue]
            if isinstance(link, Broken):
                uses |= number.found if link.crowded else number.cleared
            else:
                # A full number's sentence names every hazard too, as well as resting on safe cells.
                uses |= number.found | (number.cleared if link.hazard else NONE)
        used = tuple(numbers[clue] for clue in wrong.clues)
        hazards, safe = (NONE, wrong.cells) if wrong.hazard else (wrong.cells, NONE)
        yield Step(Idea.SUPPOSE, used, hazards, safe, uses, supposition=wrong)


def _total(known: Reasoning) -> Iterator[Step]:
    """Numbers with no open cell in common leave the other cells all safe, or all hazards."""
    total, touched = known.position.total, len(known.notes.touching)
    if total is None:
        return
    empty = len(known.position.unknown) - len(known.safe) - total
    # For most of a game, the numbers' cells could hold neither all the hazards nor all the rest.
    if min(total - len(known.hazards), empty) > touched or not (counter := known.counter()):
        return
    numbers = {number.rest: number for number in known.numbers()}
    most = MOST_NUMBERS_ADDED if len(numbers) <= _FEW_NUMBERS else 1
    known.budget.spend(len(numbers) ** most)
    few = (some for count in range(most + 1) for some in combinations(numbers, count))
    for clues in chain(few, apart(list(numbers))):
        left = counter.lacks - sum(clue.hazards for clue in clues)
        cells = [cell for clue in clues for cell in clue.cells]
        room = len(counter.open) - len(cells)
        if room and left in (0, room) and len(cells) == len(set(cells)):
            used, rest = tuple(numbers[clue] for clue in clues), counter.open.difference(cells)
            hazards, safe = (rest, NONE) if left else (NONE, rest)
            cleared: Cells = counter.cleared if left else NONE.union(*(n.cleared for n in used))
            yield Step(Idea.TOTAL, used, hazards, safe, counter.found | cleared, counter)
            return


_LAST_RULES: list[tuple[Idea, Rule]] = [(Idea.SUPPOSE, _suppose), (Idea.TOTAL, _total)]
RULES: Mapping[str, list[tuple[Idea, Rule]]] = {
    gopher.NAME: [
        (Idea.FULL, _one_number),
        (Idea.FULL, _counter),
        (Idea.ONE_ONE, _two_numbers),
        *_LAST_RULES,
    ],
    escape.NAME: [(Idea.DIGIT, _one_digit), (Idea.TWO_DIGITS, _two_digits), *_LAST_RULES],
}
"""Each game's rules in order, each with the earliest idea that it yields."""
