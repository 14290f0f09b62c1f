"""Each lesson's idea as a rule, for any position. An idea's value is its lesson's id.

reasoning = reason(position)
reasoning.proof({cell})                             # the steps, by the earliest ideas that do
cell in reason(position, Idea.ONE_TWO).settled      # whether the ideas up to 1-2 settle it
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, permutations

from webapp.course.puzzles.position import Position, across_the_edge
from webapp.course.puzzles.reasoning import NONE, Idea, Number, Reasoning, Step
from webapp.engine import escape, gopher

MOST_NUMBERS_ADDED = 3

Rule = Callable[[Reasoning], Iterator[Step]]


def reason(position: Position, last: Idea | None = None) -> Reasoning:
    """All that the game's ideas settle, up to `last`. Each waits until the earlier ones run out."""
    rules = list(RULES[position.game].values())
    if last:
        del rules[list(RULES[position.game]).index(last) + 1 :]
    return Reasoning(position).exhaust(rules)


def _full(known: Reasoning) -> Iterator[Step]:
    """A number touches only as many unexplored cells as it shows."""
    for number in known.numbers:
        if len(number.clue.cells) == number.clue.hazards:
            yield Step(Idea.FULL, (number,), number.clue.cells, NONE, NONE)


def _satisfied(known: Reasoning) -> Iterator[Step]:
    """A number touches as many proved hazards as it shows."""
    for number in known.numbers:
        if not number.lacks:
            yield Step(Idea.SATISFIED, (number,), NONE, number.open, number.found)


def _chaining(known: Reasoning) -> Iterator[Step]:
    """A number is full once its proved safe cells are left out."""
    for number in known.numbers:
        if number.lacks == len(number.open):
            hazards = number.open | number.found
            yield Step(Idea.CHAINING, (number,), hazards, NONE, number.cleared)


def _one_one(known: Reasoning) -> Iterator[Step]:
    """A 1's open cells all touch another 1."""
    for inner, outer in permutations(_showing(1, known), 2):
        if inner.open < outer.open:
            yield _compared(Idea.ONE_ONE, inner, outer)


def _one_two(known: Reasoning) -> Iterator[Step]:
    """A 1's open cells all touch a 2, which has just one more.

    The wider form would settle every 1-2-1, so it is taught there.
    """
    for two, one in _twos_beside_ones(known):
        if one.open < two.open:
            yield _compared(Idea.ONE_TWO, two, one)


def _one_two_one(known: Reasoning) -> Iterator[Step]:
    """1-2-1 or 1-2-2-1 in a row or column, where each 2 has one open cell away from its 1."""
    for (two, one), (other_two, other_one) in combinations(_twos_beside_ones(known), 2):
        stride = two.source - one.source
        if (
            abs(stride) in (1, known.position.width)
            and other_one.source - other_two.source == stride
            and other_two.source - two.source in (0, stride)
        ):
            numbers = (one, two, other_two, other_one)
            hazards = (two.open - one.open) | (other_two.open - other_one.open)
            yield Step(Idea.ONE_TWO_ONE, numbers, hazards, NONE, two.cleared | other_two.cleared)


def _subtracting(known: Reasoning) -> Iterator[Step]:
    return _two_numbers(Idea.SUBTRACTING, known)


def _suppose(known: Reasoning) -> Iterator[Step]:
    """From a cell's opposite, full and satisfied numbers lead to a number that cannot be right."""
    # One at a time, since simpler steps may follow from it. The first short one will do.
    longer = []
    for step in _suppositions(known):
        if len(step.chain) <= 2:
            yield step
            return
        longer.append(step)
    yield from sorted(longer, key=lambda step: len(step.chain))[:1]


def _suppositions(known: Reasoning) -> Iterator[Step]:
    # A supposition leads nowhere unless it makes some number full, or satisfies one.
    as_hazard = {cell for number in known.numbers if number.lacks == 1 for cell in number.open}
    as_safe = {cell for n in known.numbers if n.lacks == len(n.open) - 1 for cell in n.open}
    while as_hazard or as_safe:
        cell = frozenset([min(as_hazard or as_safe)])
        safe, hazards = (cell, NONE) if as_hazard else (NONE, cell)
        as_hazard, as_safe = as_hazard - safe, as_safe - hazards
        supposed = known.supposing(hazards=safe, safe=hazards).exhaust([_one_number])
        if broken := supposed.broken:
            cause = broken.found if broken.lacks < 0 else broken.cleared
            chain = tuple(supposed.proof(cause))
            numbers = (*(step.numbers[0] for step in chain), broken)
            uses = known.settled & cause.union(*(step.uses for step in chain))
            yield Step(Idea.SUPPOSE, numbers, hazards, safe, uses, chain)
        else:
            # What follows from a harmless supposition is harmless too.
            as_hazard, as_safe = as_hazard - supposed.hazards, as_safe - supposed.safe


def _total(known: Reasoning) -> Iterator[Step]:
    """Up to three numbers with no open cell in common leave the rest all safe, or all hazards."""
    if known.position.total is None:
        return
    unsettled = known.position.unknown - known.settled
    for count in range(MOST_NUMBERS_ADDED + 1):
        for numbers in combinations(known.different_numbers(), count):
            touched = [cell for number in numbers for cell in number.open]
            rest = unsettled.difference(touched)
            left = known.position.total - len(known.hazards) - sum(n.lacks for n in numbers)
            if rest and left in (0, len(rest)) and len(touched) == len(set(touched)):
                hazards, safe = (rest, NONE) if left else (NONE, rest)
                cleared = known.safe if left else NONE.union(*(n.cleared for n in numbers))
                yield Step(Idea.TOTAL, numbers, hazards, safe, known.hazards | cleared)
                return


def _digit(known: Reasoning) -> Iterator[Step]:
    """One digit decides its open zones, and is not at an edge."""
    width, height = known.position.width, known.position.height
    for step in _wrap(known):
        if not across_the_edge(step.numbers[0].source, width, height):
            yield step._replace(idea=Idea.DIGIT)


def _wrap(known: Reasoning) -> Iterator[Step]:
    """One digit decides its open zones, wherever it is."""
    for step in _one_number(known):
        yield step._replace(idea=Idea.WRAP)


def _two_digits(known: Reasoning) -> Iterator[Step]:
    return _two_numbers(Idea.TWO_DIGITS, known)


def _one_number(known: Reasoning) -> Iterator[Step]:
    yield from _satisfied(known)
    yield from _chaining(known)


def _two_numbers(idea: Idea, known: Reasoning) -> Iterator[Step]:
    """One number lacks k more than another, and has just k open cells that the other has not."""
    for first, second in permutations(known.numbers, 2):
        if (
            first.lacks - second.lacks == len(first.open - second.open)
            and first.open != second.open
        ):
            yield _compared(idea, first, second)


def _compared(idea: Idea, first: Number, second: Number) -> Step:
    uses = first.found | first.cleared | second.found | second.cleared
    return Step(idea, (first, second), first.open - second.open, second.open - first.open, uses)


def _showing(hazards: int, known: Reasoning) -> list[Number]:
    """The numbers that show this, and have nothing to subtract."""
    return [number for number in known.numbers if number.clue.hazards == number.lacks == hazards]


def _twos_beside_ones(known: Reasoning) -> list[tuple[Number, Number]]:
    twos, ones = _showing(2, known), _showing(1, known)
    return [(two, one) for two in twos for one in ones if len(two.open - one.open) == 1]


RULES: Mapping[str, Mapping[Idea, Rule]] = {
    gopher.NAME: {
        Idea.FULL: _full,
        Idea.SATISFIED: _satisfied,
        Idea.CHAINING: _chaining,
        Idea.ONE_ONE: _one_one,
        Idea.ONE_TWO: _one_two,
        Idea.ONE_TWO_ONE: _one_two_one,
        Idea.SUBTRACTING: _subtracting,
        Idea.SUPPOSE: _suppose,
        Idea.TOTAL: _total,
    },
    escape.NAME: {Idea.DIGIT: _digit, Idea.WRAP: _wrap, Idea.TWO_DIGITS: _two_digits},
}
