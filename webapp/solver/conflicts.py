"""Finds a few clues that cannot all be true, to show to a person."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from webapp.solver import regions
from webapp.solver.clues import Budget, Clue, Contradiction, TooHard
from webapp.solver.notes import Notes


def smallest_conflict(clues: Sequence[Clue], start: Clue, budget: Budget) -> list[Clue]:
    """Of clues that conflict around `start`, a set with none to spare, if the budget lasts."""
    conflict = _nearest_first(clues, start)
    with suppress(TooHard):
        count = 1
        while count < len(conflict) and _possible(conflict[:count], budget):
            count *= 2
        del conflict[count:]
        for place in reversed(range(len(conflict))):
            if not _possible(conflict[:place] + conflict[place + 1 :], budget):
                del conflict[place]
    return conflict


@contextmanager
def blaming(clues: Sequence[Clue], budget: Budget) -> Iterator[None]:
    """Widens a Contradiction from the clue where it showed to all the clues at fault."""
    try:
        yield
    except Contradiction as error:
        if not error.clues:
            raise
        raise Contradiction(tuple(smallest_conflict(clues, error.clues[0], budget))) from None


def _possible(clues: list[Clue], budget: Budget) -> bool:
    budget.spend(10 + 8 * len(clues))
    try:
        regions.check(Notes(clues).settle(), budget)
    except Contradiction:
        return False
    return True


def _nearest_first(clues: Sequence[Clue], start: Clue) -> list[Clue]:
    touching = Notes(clues).touching
    found, seen = [start], {start}
    for clue in found:
        for cell in sorted(clue.cells):
            for place in touching.pop(cell, ()):
                if clues[place] not in seen:
                    seen.add(clues[place])
                    found.append(clues[place])
    return found
