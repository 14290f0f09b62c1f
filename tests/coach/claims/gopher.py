"""What must be so for each of Gopher Hunt's sentences to be true."""

from itertools import combinations

from tests.coach.claims.facts import are, by_size
from tests.coach.claims.said import no_claim


def flags(s):
    return {index for index, shown in enumerate(s.view.cells) if shown == "F"}


def lowest_risk(s):
    return min(map(s.facts.risk, s.facts.hidden))


def dug(s):
    move = s.scene.move
    cell = s.facts.index(move.cell)
    return {cell} if move.verb == "dig" else s.facts.near(cell) & s.facts.hidden - flags(s)


def certain(s, cells, risk):
    return {cell for cell in cells if s.facts.risk(cell) == risk}


def pair(s):
    """The two numbers that an overlap is about, each with what it was said to need."""
    needs = [one for one in s.before if " needs {" in one.id and one.id.startswith("The {number}")]
    return {one.cell: one.values.get("need", one.values["count"]) for one in needs[-2:]}


def shared_by_pair(s, cells):
    return all(cells <= s.facts.near(number) for number in pair(s))


def spare(s):
    """The gophers that a count of the total has left over, by its own figures."""
    start = max(i for i, one in enumerate(s.before) if one.id.startswith("The board hides"))
    taken = (one.values.get(name, 0) for one in s.before[start:] for name in ("found", "need"))
    return s.view.gophers - sum(taken)


def need_at_least(s, numbers):
    """The need leaves out only gophers that are certain, and counts no gopher twice."""
    open_cells = [{c for c in s.facts.near(n) if 0 < s.facts.risk(c) < 1} for n in numbers]
    shown = sum(s.facts.numbers[number] for number in numbers)
    found = sum(len(certain(s, s.facts.near(number), 1)) for number in numbers)
    apart = all(one.isdisjoint(other) for one, other in combinations(open_cells, 2))
    return apart and shown - found <= s.need <= shown


def supposed(s):
    """The gophers and the empty cells around a number, as the latest supposition has them."""
    gophers, empty = certain(s, s.touched, 1), certain(s, s.touched, 0)
    start = max(i for i, one in enumerate(s.before) if one.id.startswith("Suppose"))
    for one in [*s.before[start:], s]:
        cells = {one.cell} if one is s.before[start] else one.values.get("cells", set())
        if "empty" in one.id:
            gophers, empty = gophers - cells, empty | cells
        else:
            gophers, empty = gophers | cells, empty - cells
    return gophers & s.touched, empty & s.touched


def cannot_all_be_right(s):
    supposition = s.before[-1]
    near = {cell for number in s.numbers for cell in s.facts.near(number) & s.facts.hidden}
    near.discard(supposition.cell)
    clues = [s.facts.clues[number] for number in s.numbers]
    clues += are(certain(s, near, 1), hazards=True) + are(certain(s, near, 0), hazards=False)
    return not by_size(clues + are([supposition.cell], hazards="empty" not in supposition.id))


def listed_gophers(s):
    return s.unsafe(s.cells) and len(s.cells) == s.count


def listed_safe(s):
    return s.safe(s.cells) and len(s.cells) == s.count


def must_guess(s):
    return lowest_risk(s) > 0


def fills_the_room(s):
    return s.count == spare(s) and s.count >= len(s.following.cells)


CLAIMS = {
    "{gophers} in all, with no flags placed.": lambda s: (
        s.gophers == s.view.gophers and not flags(s)
    ),
    "{gophers} in all, with {count} flag placed.": lambda s: (
        s.gophers == s.view.gophers and s.count == len(flags(s))
    ),
    # Hints.
    "There are no numbers yet.": lambda s: not s.facts.numbers,
    "Think about what the first dig can hit.": no_claim,
    "The first dig is always safe: the gophers hide only after you make it.": lambda s: (
        s.view.first_dig_is_safe
    ),
    "Count the gophers.": no_claim,
    "How many are left to find, and where must they be?": no_claim,
    "Can you tell where its gopher is?": lambda s: s.count == s.before[-1].quoted[0][0],
    "Which cells do they share?": lambda s: (
        frozenset.intersection(*map(s.facts.near, s.latest("numbers"))) & s.facts.hidden
    ),
    "Imagine a gopher beside them, and see what would follow.": no_claim,
    "No cell can be proved safe.": must_guess,
    "No cell could be proved safe.": must_guess,
    "No cell is sure to be safe, so you have to guess.": must_guess,
    "Look for the one least likely to hide a gopher.": no_claim,
    "The chance of a gopher at {cell} is {risk}, and no cell is safer.": lambda s: (
        s.risk == s.facts.risk(s.cell) == lowest_risk(s) and s.cell == s.target
    ),
    "No guess on offer was safer.": lambda s: s.facts.risk(*dug(s)) == lowest_risk(s),
    "Your flag is in the way: the numbers do not prove a gopher there.": lambda s: (
        s.target in flags(s) and s.facts.risk(s.target) < 1
    ),
    "That means your flag at {cell} is wrong.": lambda s: s.cell in flags(s) and s.safe([s.cell]),
    "That means a flag beside {cell} is wrong.": lambda s: s.hold_at_most(
        s.touched & flags(s), len(s.touched & flags(s)) - 1
    ),
    "Dig {cell}.": lambda s: (
        s.cell in s.facts.hidden - flags(s) and s.facts.risk(s.cell) == lowest_risk(s)
    ),
    "Take the flag off {cell}, so that you can dig there.": lambda s: (
        s.cell in flags(s) and s.facts.risk(s.cell) == lowest_risk(s)
    ),
    # One number.
    "First find all that the numbers give away.": no_claim,
    "Work out the rest one by one.": no_claim,
    "The {number} at {cell} touches only {count} unexplored cell, "
    "so there is a gopher at {cells}.": lambda s: s.touched == s.cells and listed_gophers(s),
    "The {number} at {cell} touches only {count} unexplored cell besides the safe {safe}, "
    "so there is a gopher at {cells}.": lambda s: (
        s.touched == s.cells | s.values["safe"] and s.safe(s.values["safe"]) and listed_gophers(s)
    ),
    "The {number} at {cell} touches no gopher, so all its neighbours are safe.": lambda s: s.safe(
        s.touched
    ),
    "The {number} at {cell} already touches a gopher at {cells}, "
    "so its other neighbours are safe.": lambda s: (
        s.cells <= s.touched and listed_gophers(s) and s.safe(s.touched - s.cells)
    ),
    # Two numbers.
    "The {number} at {cell} needs {count} gopher.": lambda s: s.count == s.number,
    "The {number} at {cell} touches a gopher at {cells}, and needs {need} more.": lambda s: (
        s.cells <= s.touched and listed_gophers(s) and s.count + s.need == s.number
    ),
    "So the cells that they share ({cells}) can hold only {room} of the {need} "
    "that the {number} at {cell} needs.": lambda s: (
        shared_by_pair(s, s.cells) and s.hold_at_most(s.cells, s.room) and pair(s)[s.cell] == s.need
    ),
    "That means there is a gopher at {cells}.": listed_gophers,
    "The {number} at {cell} can only get it from cells that both numbers touch ({cells}).": (
        lambda s: shared_by_pair(s, s.cells) and s.always_hold(s.cells, pair(s)[s.cell])
    ),
    "Only {away} of the {need} can be away from the {number} at {cell}, at {cells}, "
    "so {rest} must be in the cells that they share ({shared}).": lambda s: (
        s.cells.isdisjoint(s.touched)
        and len(s.cells) == s.away == s.need - s.rest
        and shared_by_pair(s, s.shared)
        and s.always_hold(s.shared, s.rest)
    ),
    "That is all that the {number} at {cell} needs, so {cells} is safe.": lambda s: (
        s.cells <= s.touched and listed_safe(s)
    ),
    # The total.
    "The board hides {count} gopher.": lambda s: s.count == s.view.gophers,
    "You can already place {found}, which leaves {left}.": lambda s: (
        s.found + s.left == s.view.gophers and s.found <= len(certain(s, s.facts.hidden, 1))
    ),
    "The {number} at {cell} needs {need}.": lambda s: need_at_least(s, [s.cell]),
    "{numbers} cannot share a gopher that is still to be found, and together need {need}.": (
        lambda s: need_at_least(s, s.numbers)
    ),
    "None is left for anywhere else, so {cells} is safe.": lambda s: (
        not spare(s) and listed_safe(s)
    ),
    "The last gopher must fit in just {count} other cell.": fills_the_room,
    "The last gopher must fit in just {count} possible cell.": fills_the_room,
    "So there is a gopher at {cells}.": listed_gophers,
    # Cases.
    "Try each way to fit exactly that many around the numbers: "
    "in every one, there is a gopher at {cells}.": listed_gophers,
    "Try each way to fit exactly that many around the numbers: "
    "in every one, {cells} is safe.": listed_safe,
    "Try each way to fit the gophers around the numbers: "
    "in every one, at least one of {cells} hides a gopher.": lambda s: (
        s.facts.risk(*s.cells) == 1 and any(map(s.is_hazard, s.cells))
    ),
    "Keep in mind a gopher at {cells}.": listed_gophers,
    "Suppose that {cell} were empty.": lambda s: s.unsafe([s.cell]),
    "Suppose that a gopher hid at {cell}.": lambda s: s.safe([s.cell]),
    "Then the {number} at {cell} would need a gopher at {cells}.": lambda s: (
        s.cells <= s.touched and len(s.touched - supposed(s)[1]) <= s.number
    ),
    "Then the {number} at {cell} would be full, leaving {cells} empty.": lambda s: (
        s.cells <= s.touched and len(supposed(s)[0]) >= s.number
    ),
    "But then the {number} at {cell} would touch too many gophers.": lambda s: (
        len(supposed(s)[0]) > s.number
    ),
    "But then the {number} at {cell} would have no room for its gophers.": lambda s: (
        len(s.touched - supposed(s)[1]) < s.number
    ),
    "Wherever you then put the gophers, {numbers} cannot all be right.": cannot_all_be_right,
    "So {cell} is safe.": lambda s: s.safe([s.cell]),
}
