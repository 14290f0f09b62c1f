"""What must be so for each sentence of a proof to be true, and to follow from those before it."""

from tests.coach.claims.facts import are, by_size
from tests.coach.claims.reader import Group


def holds(s, number=None):
    return s.facts.hazards_around(s.cell if number is None else number)


def near(s):
    return s.facts.near(s.cell)


def counts_its_cells(s):
    return s.count == len(s.listed)


def concludes(s, cells, hazard):
    return s.sure(cells, hazards=hazard) and s.reader.conclude(cells, hazard)


def so(hazard):
    def check(s):
        follows = all(s.reader.due.get(cell) is hazard for cell in s.listed)
        return follows and counts_its_cells(s) and concludes(s, s.listed, hazard)

    return check


# One number.


def full(s, safe=frozenset()):
    cells = s.touched - safe
    told = safe <= s.touched & s.reader.taken_for(False)
    return told and len(cells) == s.count == s.number and s.reader.entitle(cells, True)


def satisfied(s, cells=frozenset()):
    found = cells <= s.reader.hazards(near(s)) and len(cells) == s.values.get("count", 0)
    return found and len(cells) == holds(s) and s.reader.entitle(s.touched - cells, False)


def has_its_safe_neighbours(s, cells=frozenset()):
    found = cells <= near(s) - s.reader.possible(s.cell) and len(cells) == s.values.get("count", 0)
    return found and len(cells) == s.number and s.reader.entitle(s.touched - cells, True)


def are_full(s, numbers, cells):
    """As they stand on the board, with no safe cell to leave out."""
    own = {number: s.facts.near(number) & s.facts.hidden for number in numbers}
    plainly = all(len(own[number]) == holds(s, number) for number in numbers)
    return plainly and cells == frozenset().union(*own.values()) and concludes(s, cells, True)


def full_numbers_give_away(s):
    """The words leave it to the picture to say which."""
    cells = s.indexes(s.message.picture.hazards)
    plain = {c for own, need in s.facts.clues.values() if len(own) == need for c in own}
    return len(cells) == s.count and cells <= plain and concludes(s, cells, True)


def is_full_by_now(s):
    possible = s.reader.possible(s.cell)
    return s.cells <= possible and counts_its_cells(s) and len(possible) == holds(s)


def is_satisfied_by_now(s):
    others = len(s.reader.hazards(near(s) - s.cells))
    named = s.cells <= s.touched and s.values.get("count", len(s.cells)) == len(s.cells)
    return named and s.reader.lacks(s.cell)[1] >= 0 and others >= holds(s)


# Two numbers.


def lacks_from(s, number, cells):
    """The hazards that these cells must give it. None if it has another that is still open."""
    others = s.facts.near(number) - cells
    found = s.reader.hazards(others)
    all_told = cells <= s.facts.near(number) & s.facts.hidden and s.reader.open(others) <= found
    return holds(s, number) - len(found) if all_told else None


def needs(s, cells):
    s.reader.groups.append(Group(s.cell, cells, s.count))
    has_some = s.count < holds(s)
    return s.count == lacks_from(s, s.cell, cells) and (
        "needs" not in s.id or has_some == (" more " in s.id)
    )


def works_like(s):
    found = s.cells <= s.reader.hazards(near(s)) and counts_its_cells(s)
    return found and s.lacks == s.number - s.count > 0


def satisfies(s, cells, hazards):
    """These cells hold so many, which is all that the number lacks."""
    others = near(s) - cells
    found = s.reader.hazards(others)
    enough = cells <= s.touched and hazards + len(found) == holds(s)
    return enough and s.reader.entitle(s.reader.open(others) - found, False)


def needs_more(s):
    _, cells, hazards = s.reader.groups[-1]
    others = s.reader.possible(s.cell) - cells
    new = s.reader.open(others)
    fits = cells <= s.touched and len(others) == holds(s) - hazards
    return (
        fits
        and len(new - s.reader.trusted) <= s.count <= len(new)
        and (s.count == len(s.following.cells) and s.reader.entitle(new, True))
    )


def squeezes(s, group, number, allowed):
    """The number allows so few in the listed cells that the group's others are all hazards."""
    near = s.facts.near(number)
    allows = holds(s, number) - len(s.reader.hazards(near - group.cells)) == allowed
    rest = group.cells - s.cells
    tight = s.cells == group.cells & near and group.hazards - allowed == len(rest)
    return allows and tight and s.reader.entitle(rest, True)


def too_few(s):
    first, second = s.reader.groups[-2:]
    return s.cell == first.number and squeezes(s, first, second.number, s.count)


def rest_satisfies(s, group):
    least = group.hazards - len(group.cells - s.cells)
    said = s.cells <= group.cells and s.values.get("count", least) == least
    return said and satisfies(s, s.cells, least)


def in_a_line(s, numbers):
    """Their faces in order, if they stand side by side in one row or column."""
    cells, width = sorted(numbers), s.view.width
    stride = 1 if cells[0] // width == cells[-1] // width else width
    return cells == [*range(cells[0], cells[-1] + 1, stride)] and [*map(s.facts.numbers.get, cells)]


def other_is_at(s):
    _, cells, hazards = s.reader.groups[-1]
    fits = (s.number, hazards) == (1, 2) and s.cells <= s.touched & cells
    return fits and cells - s.cells == {s.other} and concludes(s, {s.other}, True)


# The total.


def board_holds(s):
    s.reader.groups, s.reader.left = [], s.count
    dealt = s.scene.layout is None or s.count == sum(map(s.scene.layout.cells.count, "*#"))
    return dealt and s.count == s.facts.total + len(s.facts.met)


def have_found(s):
    told, s.reader.left = s.reader.left, s.left
    proved = s.reader.taken_for(True)
    return s.found + s.left == told and 0 < len(proved | s.reader.trusted) >= s.found >= len(proved)


def add_up_to(s, need):
    cells = [cell for group in s.reader.groups for cell in group.cells]
    return len(cells) == len(set(cells)) and need == sum(one.hazards for one in s.reader.groups)


def elsewhere(s):
    """The open cells outside the groups, and how many hazards they hold."""
    cells = s.reader.open(s.facts.hidden).difference(*(one.cells for one in s.reader.groups))
    placed = len(s.reader.taken_for(True) - s.facts.met) + sum(g.hazards for g in s.reader.groups)
    return cells, s.facts.total - placed


def none_left(s):
    cells, hazards = elsewhere(s)
    flagged = cells & s.reader.trusted
    enough = add_up_to(s, s.reader.left) and hazards == len(flagged)
    return enough and s.reader.entitle(cells - flagged, False)


def fills_the_rest(s):
    cells, hazards = elsewhere(s)
    fits = add_up_to(s, s.reader.left - s.count) and hazards == len(cells)
    return fits and s.reader.entitle(cells, True)


def counter_is_satisfied(s):
    if s.reason:
        return len(s.reason.hazards(s.facts.hidden)) == s.facts.total
    return not s.reader.groups and none_left(s)


def counter_is_full(s):
    cells = s.facts.hidden - s.reader.taken_for(False)
    return len(cells) == s.count == s.reader.left and s.reader.entitle(cells, True)


def however_you_fit(hazard):
    return lambda s: s.reader.left and counts_its_cells(s) and concludes(s, s.zones, hazard)


# Suppositions.


def suppose(hazard, *, inner=False):
    return lambda s: bool(s.reader.suppositions) == inner and s.reader.suppose({s.cell}, hazard)


def would_be_full(s):
    """A flag that can be trusted needs no supposing, though it may be supposed like any cell."""
    flagged = s.reader.trusted - s.indexes(s.message.picture.supposed_hazards)
    return is_full_by_now(s) and s.reader.would_be(s.reader.open(s.cells) - flagged, True)


def would_be_satisfied(s):
    return is_satisfied_by_now(s) and s.reader.would_be(s.cells, False)


def try_fails(hazard):
    return lambda s: s.reader.due == {s.cell: hazard} and s.reader.would_be({s.cell}, hazard)


def too_many(s):
    found = s.reader.hazards(near(s))
    named = s.values.get("cells", found)
    return named <= found and len(named) > holds(s) and s.reader.breaks()


def too_little_room(s):
    safe = near(s) - s.reader.possible(s.cell)
    named = s.values.get("cells", s.touched & safe)
    room = len(s.touched - named) + len(near(s) & s.facts.met)
    return named <= safe and room < holds(s) and s.reader.breaks()


def clashes(s):
    other = s.facts.near(s.other_cell)
    shared = s.number - len(s.reader.possible(s.cell) - other)
    return shared + len(s.reader.hazards(other - near(s))) > s.other_number and s.reader.breaks()


def would_be_left(s):
    return s.reader.left - sum(s.reader.supposed.values())


def would_need(s, numbers):
    cells = [c for n in numbers for c in s.reader.open(s.facts.near(n)) - s.reader.trusted]
    least, most = map(sum, zip(*map(s.reader.lacks, numbers), strict=True))
    return len(cells) == len(set(cells)) and least <= s.need <= most


def last_ones_do_not_fit(s):
    needs = s.before[-1]
    cells = s.reader.open(s.facts.hidden).difference(*(s.facts.near(n) for _, n in needs.quoted))
    has_room = len(cells - s.reader.trusted) <= s.room <= len(cells)
    over = s.count == would_be_left(s) - needs.values.get("need", 0) > s.room
    return has_room and over and s.reader.breaks()


def every_way_fails(s):
    """By the numbers that are lit, unless the total has been brought in."""
    hazards, safe = s.reader.hazards(s.facts.hidden), s.reader.taken_for(False)
    in_mind = [*are(hazards, hazards=True), *are(safe, hazards=False)]
    lit = [s.facts.clues[number] for number in s.indexes(s.message.picture.lit)]
    fits = s.facts.weight(*in_mind) if s.reader.left else by_size(lit + in_mind)
    return not fits and s.reader.breaks()


def at_least_one(s):
    truly = s.facts.risk(*s.cells) == 1 and (not s.scene.layout or any(map(s.is_hazard, s.cells)))
    return truly and s.reader.refuted == dict.fromkeys(s.cells, False)


def across(s, digit):
    return {zone for zone in s.facts.near(digit) if abs(zone - digit) not in (1, s.view.width)}


CLAIMS = {
    "So {cells} is safe.": so(False),
    "So there is a gopher at {cells}.": so(True),
    "So {zones} is unsafe.": so(True),
    # One number.
    "The {number} at {cell} is full: it touches just {count} unexplored cell.": full,
    "Leave out the safe {safe}, and the {number} at {cell} is full: "
    "it has just {count} cell left.": lambda s: full(s, s.values["safe"]),
    "The {number} at {cell} is satisfied: it needs no gopher.": satisfied,
    "The {number} at {cell} is satisfied by the gopher at {cells}.": lambda s: satisfied(
        s, s.cells
    ),
    "Full numbers give away {count} gopher.": full_numbers_give_away,
    "{numbers} are full, so there are gophers at {cells}.": lambda s: (
        len(s.numbers) > 1 < len(s.cells) and are_full(s, s.numbers, s.cells)
    ),
    "The {number} at {cell} is full, so there is a gopher at {cells}.": lambda s: (
        counts_its_cells(s) and are_full(s, [s.cell], s.cells)
    ),
    "Now the {number} at {cell} is full, so there is a gopher at {cells}.": lambda s: (
        s.count == s.number and is_full_by_now(s) and concludes(s, s.cells, True)
    ),
    "The {number} at {cell} is satisfied, so {cells} is safe.": lambda s: (
        is_satisfied_by_now(s) and concludes(s, s.cells, False)
    ),
    # One digit.
    "The ! at {cell} covers the {number} that you found by checking there.": lambda s: (
        s.facts.shown[s.cell] == "!"
    ),
    "Across the edge, the {number} at {cell} is next to {cells}.": lambda s: (
        s.cells == across(s, s.cell)
    ),
    "The {number} at {cell} says that all four of its neighbours are safe.": satisfied,
    "The {number} at {cell} has just {count} unsafe neighbour, and that is {cells}.": lambda s: (
        satisfied(s, s.cells)
    ),
    "The {number} at {cell} says that none of its neighbours is safe.": has_its_safe_neighbours,
    "The {number} at {cell} already has its {count} safe neighbour, {cells}.": lambda s: (
        has_its_safe_neighbours(s, s.cells)
    ),
    # Two numbers.
    "The {number} at {cell} has a gopher at {cells}, so it works like a {lacks}.": works_like,
    "The {number} at {cell} needs {count} gopher from {cells}.": lambda s: needs(s, s.cells),
    "The {number} at {cell} needs {count} more gopher from {cells}.": lambda s: needs(s, s.cells),
    "The {number} at {cell} touches those cells too, so it is satisfied.": lambda s: satisfies(
        s, *s.reader.groups[-1][1:]
    ),
    "The {number} at {cell} touches those cells too, "
    "and needs {count} more gopher from its only other cell.": needs_more,
    "The {number} at {cell} allows only {count} gopher in {cells}.": lambda s: squeezes(
        s, s.reader.groups[-1], s.cell, s.count
    ),
    "The rest must come from {cells}, which satisfies the {number} at {cell}.": lambda s: (
        rest_satisfies(s, s.reader.groups[-1])
    ),
    "{numbers} stand in a line.": lambda s: in_a_line(s, s.numbers) in ([1, 2, 1], [1, 2, 2, 1]),
    "The {number} at {cell} allows only one of them in {cells}, so the other is at {other}.": (
        other_is_at
    ),
    # Two digits.
    "The {number} at {cell} leaves {count} unsafe zone among {zones}.": lambda s: needs(s, s.zones),
    "That allows only {count} unsafe zone in {cells}, too few for the {number} at {cell}.": too_few,
    "The shared {cells} must hold {count} unsafe zone, "
    "which is all that the {number} at {cell} allows.": lambda s: rest_satisfies(
        s, s.reader.groups[-2]
    ),
    # The total.
    "The board hides {count} gopher.": board_holds,
    "The board has {count} unsafe zone.": lambda s: board_holds(s) and not s.facts.cleared,
    "The board was dealt with {count} unsafe zone.": board_holds,
    "You have found {found}, which leaves {left}.": have_found,
    "The gopher counter is satisfied, just as a number can be.": counter_is_satisfied,
    "Leave out the safe cells, and the gopher counter is full: it has just {count} cell left.": (
        counter_is_full
    ),
    "Those cells do not overlap, so they hold {need} in all.": lambda s: add_up_to(s, s.need),
    "That uses them all, with none left for any other cell.": none_left,
    "That leaves {count} gopher, and just {count} other cell for it.": fills_the_rest,
    "However you fit that many around the digits and what you have explored, "
    "{zones} is unsafe.": however_you_fit(True),
    "However you fit that many around the digits and what you have explored, "
    "{zones} is safe.": however_you_fit(False),
    # Suppositions.
    "Suppose that {cell} were safe.": suppose(False),
    "Suppose that {cell} were unsafe.": suppose(True),
    "Suppose that a gopher hid at {cell}.": suppose(True),
    "Suppose that {cells} were all safe.": lambda s: (
        s.cells == s.entered and s.reader.suppose(s.cells, False)
    ),
    "Then the {number} at {cell} would be full, with a gopher at {cells}.": lambda s: (
        s.count == s.number and would_be_full(s)
    ),
    "Then the {number} at {cell} would have all its safe neighbours, "
    "and {cells} would be unsafe.": would_be_full,
    "Then the {number} at {cell} would be satisfied, and {cells} would be safe.": (
        would_be_satisfied
    ),
    "Then the {number} at {cell} would have all its unsafe neighbours, "
    "and {cells} would be safe.": would_be_satisfied,
    "Now try a gopher at {cell} as well.": suppose(True, inner=True),
    "Now try {cell} as safe as well.": suppose(False, inner=True),
    "That try fails, so {cell} would be safe.": try_fails(False),
    "That try fails, so {cell} would hide a gopher.": try_fails(True),
    "But then the {number} at {cell} would touch too many gophers, at {cells}.": too_many,
    "But then the {number} at {cell} would have too few safe neighbours.": too_many,
    "But without {cells}, the {number} at {cell} would have too few cells left.": too_little_room,
    "But then the {number} at {cell} would have too many safe neighbours.": too_little_room,
    "But then the {number} at {cell} could not get all its gophers "
    "without giving the {other_number} at {other_cell} too many.": clashes,
    "That would leave {count} gopher to find.": lambda s: s.count == would_be_left(s) >= 0,
    "The {number} at {cell} would still need {need}.": lambda s: would_need(s, [s.cell]),
    "{numbers} could not share any, and together would still need {need}.": lambda s: would_need(
        s, s.numbers
    ),
    "But that is more than would be left.": lambda s: (
        s.before[-1].need > would_be_left(s) and s.reader.breaks()
    ),
    "But the last gopher would not fit: the other cells have room for {room}.": (
        last_ones_do_not_fit
    ),
    "Every way to place the rest then goes wrong, "
    "but there are too many ways to go through here.": every_way_fails,
    "So at least one of {cells} hides a gopher.": at_least_one,
}
