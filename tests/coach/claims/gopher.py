"""What must be so for each of Gopher Hunt's sentences to be true."""

from itertools import combinations

from tests.coach.claims.facts import are
from tests.coach.claims.said import no_claim

COUNTS = ("The board hides", "You can already place")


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


def supposing(s):
    """The sentences since the latest "Suppose", less any finished try inside it."""
    start = max(i for i, one in enumerate(s.before) if one.id.startswith("Suppose"))
    standing = []
    for one in s.before[start:]:
        if one.id.startswith("That try fails"):
            while not standing.pop().id.startswith("Now try"):
                pass
        standing.append(one)
    return standing


def settles(s):
    """The cells that a sentence inside a supposition takes for gophers, and for empty."""
    cells = set()
    if s.id.startswith(("Suppose", "Now try", "That try fails", "Then")):
        cells = s.values.get("cells") or {s.cell}
    return (set(), cells) if "empty" in s.id else (cells, set())


def supposed(s):
    """The gophers and the empty cells that a reader has in mind, from the words alone."""
    standing = supposing(s)
    gophers, empty = proved_before(standing[0])
    if (reminder := standing[0].before[-1:]) and reminder[0].id.startswith("Keep in mind"):
        gophers |= reminder[0].cells
    for more_gophers, more_empty in map(settles, standing):
        gophers, empty = gophers | more_gophers, empty | more_empty
    return gophers, empty


def plain_gophers(s):
    return {c for cells, need in s.facts.clues.values() if len(cells) == need for c in cells}


def proved_before(s):
    """The gophers and the safe cells that the earlier sentences have given a reason for."""
    gophers, safe = set(), set()
    for one in s.before:
        if one.id.startswith("Numbers that touch only just enough"):
            gophers |= plain_gophers(s)
        elif one.id.endswith("there is a gopher at {cells}."):
            gophers |= one.cells
        elif one.id.endswith("neighbours are safe."):
            safe |= one.touched - one.values.get("cells", set())
        elif one.id.endswith(" is safe."):
            safe |= one.values.get("cells") or {one.cell}
    return gophers, safe


def known_gophers(s):
    """Nothing is taken on trust: each has had its reason, unless the player has flagged it."""
    return listed_gophers(s) and s.cells <= proved_before(s)[0] | flags(s)


def would_be_left(s):
    """By the text's own count of the gophers placed, and those that it supposes."""
    standing = supposing(s)
    count = next(one for one in standing[0].before[::-1] if one.id.startswith(COUNTS))
    left = count.values.get("left", s.view.gophers)
    return left - sum(len(settles(one)[0]) for one in standing)


def would_need(s, numbers):
    gophers, empty = supposed(s)
    near = [s.facts.near(number) & s.facts.hidden for number in numbers]
    need = sum(s.facts.numbers[number] for number in numbers) - sum(len(n & gophers) for n in near)
    apart = all(one & other <= gophers | empty for one, other in combinations(near, 2))
    return apart and need == s.need


def last_ones_do_not_fit(s):
    needs = s.before[-1]
    numbers = needs.values.get("numbers") or [needs.cell]
    elsewhere = s.facts.hidden.difference(*supposed(s), *map(s.facts.near, numbers))
    # The count may have placed a flagged gopher without a word about it.
    least_room = len(elsewhere - certain(s, flags(s), 1))
    return s.count == would_be_left(s) - needs.need > s.room and (
        least_room <= s.room <= len(elsewhere)
    )


def clashes(s):
    gophers, empty = supposed(s)
    other = s.facts.near(s.other_cell)
    in_shared = s.number - len(s.touched - other - empty)
    return in_shared + len(other & gophers - s.touched) > s.other_number


def try_fails(s):
    tried = next(one for one in supposing(s)[::-1] if one.id.startswith("Now try"))
    return s.before[-1].id.startswith("But") and settles(tried) == settles(s)[::-1]


def is_still_open(s):
    return s.cell in s.facts.hidden.difference(*supposed(s))


def supposition_is_wrong(s):
    gophers, empty = settles(supposing(s)[0])
    return not s.facts.weight(*are(gophers, hazards=True), *are(empty, hazards=False))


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
    "Imagine an empty cell beside them, and see what would follow.": no_claim,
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
    "Numbers that touch only just enough unexplored cells give away {count} gopher.": lambda s: (
        s.count == len(plain_gophers(s))
    ),
    "The {number} at {cell} touches only {count} unexplored cell, "
    "so there is a gopher at {cells}.": lambda s: s.touched == s.cells and listed_gophers(s),
    "The {number} at {cell} touches only {count} unexplored cell besides the safe {safe}, "
    "so there is a gopher at {cells}.": lambda s: (
        s.touched == s.cells | s.values["safe"]
        and s.safe(s.values["safe"])
        and s.values["safe"] <= proved_before(s)[1]
        and listed_gophers(s)
    ),
    "The {number} at {cell} touches no gopher, so all its neighbours are safe.": lambda s: s.safe(
        s.touched
    ),
    "The {number} at {cell} already touches a gopher at {cells}, "
    "so its other neighbours are safe.": lambda s: (
        s.cells <= s.touched and known_gophers(s) and s.safe(s.touched - s.cells)
    ),
    # Two numbers.
    "The {number} at {cell} needs {count} gopher.": lambda s: s.count == s.number,
    "The {number} at {cell} touches a gopher at {cells}, and needs {need} more.": lambda s: (
        s.cells <= s.touched and known_gophers(s) and s.count + s.need == s.number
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
        s.found + s.left == s.view.gophers
        and s.found <= len(certain(s, proved_before(s)[0] | flags(s), 1))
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
    "Keep in mind a gopher at {cells}.": known_gophers,
    "Suppose that {cell} were empty.": lambda s: s.unsafe([s.cell]),
    "Suppose that a gopher hid at {cell}.": lambda s: s.safe([s.cell]),
    "Suppose that {cells} were all empty.": lambda s: s.cells == dug(s),
    "Then the {number} at {cell} would need a gopher at {cells}.": lambda s: (
        s.cells <= s.touched - supposed(s)[1] and len(s.touched - supposed(s)[1]) == s.number
    ),
    "Then the {number} at {cell} would be satisfied, leaving {cells} empty.": lambda s: (
        s.cells <= s.touched - supposed(s)[0] and len(s.touched & supposed(s)[0]) == s.number
    ),
    "But then the {number} at {cell} would touch too many gophers.": lambda s: (
        len(s.touched & supposed(s)[0]) > s.number
    ),
    "But then the {number} at {cell} would have no room for its gophers.": lambda s: (
        len(s.touched - supposed(s)[1]) < s.number
    ),
    "But then the {number} at {cell} could not get all its gophers "
    "without giving the {other_number} at {other_cell} too many.": clashes,
    "Now try a gopher at {cell} as well.": is_still_open,
    "Now try leaving {cell} empty as well.": is_still_open,
    "That try fails, so {cell} would be empty.": try_fails,
    "That try fails, so {cell} would hide a gopher.": try_fails,
    "That would leave {count} gopher to find.": lambda s: s.count == would_be_left(s),
    "The {number} at {cell} would still need {need}.": lambda s: would_need(s, [s.cell]),
    "{numbers} could not share any, and together would still need {need}.": lambda s: would_need(
        s, s.numbers
    ),
    "But that is more than would be left.": lambda s: s.before[-1].need > would_be_left(s),
    "But the last gopher would not fit: the other cells have room for {room}.": (
        last_ones_do_not_fit
    ),
    "Every way to place the rest then goes wrong, "
    "but there are too many ways to go through here.": supposition_is_wrong,
    "So at least one of {cells} hides a gopher.": lambda s: (
        s.facts.risk(*s.cells) == 1 and (not s.scene.layout or any(map(s.is_hazard, s.cells)))
    ),
    "So {cell} is safe.": lambda s: s.safe([s.cell]),
}
