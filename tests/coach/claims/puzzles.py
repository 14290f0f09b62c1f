"""What must be so for the sentences that only puzzles and class questions have to be true."""

from math import isclose

from tests.coach.claims.facts import are
from tests.coach.claims.proofs import add_up_to, counts_its_cells, elsewhere, lacks_from, needs
from tests.coach.claims.reader import Group


def provably(hazard):
    return lambda s: counts_its_cells(s) and s.reader.promise(s.cells, hazard)


def either(s):
    s.reader.explained |= {s.one, s.other}
    return {s.one, s.other} <= s.touched and all(
        s.facts.weight(*are([hazard], hazards=True), *are([safe], hazards=False))
        for hazard, safe in ((s.one, s.other), (s.other, s.one))
    )


def untouched(s):
    s.reader.explained.add(s.cell)
    return s.cell in s.facts.far and 0 < s.facts.risk(s.cell) < 1


def chooses(s):
    cells = s.reader.open(s.touched)
    return len(cells) == s.size and s.one in cells and needs(s, cells)


def between_them(s, need):
    for number in s.numbers:
        cells = s.reader.open(s.facts.near(number))
        s.reader.groups.append(Group(number, cells, lacks_from(s, number, cells)))
    return len(s.numbers) > 1 and add_up_to(s, need)


def leaves_far(s):
    fits = elsewhere(s) == (s.facts.far, s.left) and add_up_to(s, s.reader.left - s.left)
    s.reader.groups.append(Group(None, s.facts.far, s.left))
    return fits and len(s.facts.far) == s.size and s.one in s.facts.far


def has_risk(s, cell, risk):
    return isclose(risk, s.facts.risk(cell)) and s.facts.total is not None


def risk_is(s):
    s.reader.explained.add(s.cell)
    return has_risk(s, s.cell, s.risk)


def risk_is_a_share(s):
    _, cells, hazards = s.reader.groups[-1]
    stated = s.cell in cells and (len(cells), hazards) == (s.size, s.hazards)
    return stated and isclose(s.hazards / s.size, s.risk) and risk_is(s)


def is_safest(s, cell):
    others = s.indexes(s.scene.puzzle.ask) - {cell}
    return all(s.facts.risk(cell) < s.facts.risk(other) for other in others)


CLAIMS = {
    "You can prove that {cells} is safe.": provably(False),
    "You can prove that {cells} hides a gopher.": provably(True),
    "You can prove that {cells} is unsafe.": provably(True),
    # Doubts.
    "The {number} at {cell} could have a gopher at {one}, or at {other} instead. "
    "Both ways fit, so you cannot tell.": either,
    "For the {number} at {cell}, {one} could be unsafe, or {other} instead. "
    "Both ways fit, so you cannot tell.": either,
    "No number touches {cell}, so you cannot tell.": untouched,
    "No digit is next to {cell}, so you cannot tell.": untouched,
    # Risks.
    "The {number} at {cell} needs {count} gopher from {size} cells, such as {one}.": chooses,
    "The {number} at {cell} needs {count} more gopher from {size} cells, such as {one}.": chooses,
    "Between them, {numbers} still need {need}.": lambda s: between_them(s, s.need),
    "Between them, {numbers} have {count} unsafe neighbour still hidden.": lambda s: between_them(
        s, s.count
    ),
    "That leaves {left} for the {size} cells that touch no number, such as {one}.": leaves_far,
    "That leaves {left} for the {size} hidden zones that no digit counts, such as {one}.": (
        leaves_far
    ),
    "So the risk at {cell} is {hazards} in {size}, or {risk}.": risk_is_a_share,
    "Count every layout that fits the board, and see how many go wrong at each letter.": (
        lambda s: s.facts.total is not None
    ),
    "The risk at {cell} is {risk}.": risk_is,
    "The risk at {cell} is {risk}, but at {best} it is only {least}.": lambda s: (
        has_risk(s, s.cell, s.risk) and has_risk(s, s.best, s.least) and is_safest(s, s.best)
    ),
    "No other choice has so little risk: {cell} is the safest.": lambda s: is_safest(s, s.cell),
}
