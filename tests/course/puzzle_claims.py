"""What must be so for each sentence of a reason to be true, and to follow from those before it."""

from fractions import Fraction

from webapp.engine.grid import Cell
from webapp.sentences import Listed, Message, Percent


class Reader:
    """Follows a reason. It knows only the map, and what earlier sentences have established."""

    def __init__(self, facts, ask):
        self.facts, self.ask = facts, set(ask)
        self.known = {cell: cell in facts.stepped_on for cell in facts.shown.keys() - facts.hidden}
        self.real = None
        """What was known before the supposition that is being followed."""
        self.due = {}
        """What the argument so far entitles a sentence to conclude."""
        self.groups = []
        """Cells with how many hazards they hold, as said in this step."""
        self.share = self.left = None
        self.explained = set()

    def read(self, message):
        values = {name: self._plain(value) for name, value in message.arguments}
        if "number" in values:
            assert self.facts.numbers[values["cell"]] == values.pop("number")
        assert CLAIMS[message.id](self, **values), str(message)

    def _plain(self, value):
        match value:
            case Listed(items):
                return set(map(self._plain, items))
            case Percent(share):
                return Fraction(share).limit_denominator(1000)
            case Message(arguments=(("number", number), ("cell", cell))):
                assert self.facts.numbers[cell] == number
                return cell
        assert isinstance(value, int | Cell)
        return value

    def open(self, cell):
        return self.facts.near[cell] - self.known.keys()

    def found(self, cell):
        return {near for near in self.facts.near[cell] if self.known.get(near)}

    def cleared(self, cell):
        return self.facts.near[cell] - self.open(cell) - self.found(cell)

    def lacks(self, cell):
        return self.facts.holds[cell] - len(self.found(cell))

    def entitle(self, cells, hazard):
        self.due |= dict.fromkeys(cells, hazard)
        return True

    def conclude(self, cells, hazard):
        said = dict.fromkeys(cells, hazard)
        self.known |= said
        return said.items() <= self.due.items() and said == self.facts.certain(cells)

    def holds(self, cells, hazards):
        """The numbers alone put just so many there."""
        self.groups.append((cells, hazards))
        self.share = (cells, hazards)
        return all(len(way & cells) == hazards for way in self.facts.ways)


def full(r, cell, count, safe=frozenset()):
    cells = r.facts.near[cell] & r.facts.hidden - safe
    enough = len(cells) == count == r.facts.holds[cell]
    return enough and safe <= r.cleared(cell) and r.entitle(cells, True)


def satisfied(r, cell, count=0, cells=frozenset()):
    enough = len(cells) == count == r.facts.holds[cell]
    return enough and cells == r.found(cell) and r.entitle(r.facts.near[cell] - cells, False)


def has_its_safe_neighbours(r, cell, count, cells):
    enough = len(cells) == count == r.facts.numbers[cell]
    return enough and cells == r.cleared(cell) and r.entitle(r.facts.near[cell] - cells, True)


def needs(r, cell, count, cells=None, zones=None):
    cells = cells or zones
    return (
        r.open(cell) <= cells <= r.facts.near[cell]
        and r.holds(cells, count)
        and (count == r.facts.holds[cell] - len(r.found(cell) - cells))
    )


def works_like(r, cell, count, cells, lacks):
    return len(cells) == count and cells <= r.found(cell) and lacks == r.facts.holds[cell] - count


def satisfies(r, cell, cells, hazards):
    """These cells hold so many, which is all that the number lacks."""
    lacks = r.facts.holds[cell] - len(r.found(cell) - cells)
    inside = cells <= r.facts.near[cell]
    return inside and lacks == hazards and r.entitle(r.open(cell) - cells, False)


def needs_more(r, cell, count):
    cells, hazards = r.groups[-1]
    others = r.open(cell) - cells
    fits = cells <= r.open(cell) and len(others) == count == r.lacks(cell) - hazards
    return fits and r.entitle(others, True)


def squeezes(r, cell, count, cells, group):
    """The number allows so few in these cells that the group's other cells are all hazards."""
    theirs, hazards = group
    allows = r.facts.holds[cell] - len(r.found(cell) - theirs) == count
    inside = cells <= theirs & r.facts.near[cell] and hazards - count == len(theirs - cells)
    return allows and inside and r.entitle(theirs - cells, True)


def too_few(r, cell, count, cells):
    (theirs, hazards), (others, allowed) = r.groups[-2:]
    named = theirs <= r.facts.near[cell] and cells == theirs & others and count == allowed
    return named and hazards - count == len(theirs - cells) and r.entitle(theirs - cells, True)


def shared(r, cell, cells, group, count=None):
    theirs, hazards = group
    least = hazards - len(theirs - cells)
    return cells <= theirs and count in (None, least) and satisfies(r, cell, cells, least)


def in_a_line(r, numbers):
    cells = sorted(numbers)
    (x, y), (last_x, last_y) = cells[0], cells[-1]
    straight = sorted((last_x - x, last_y - y)) == [0, len(cells) - 1]
    return straight and [r.facts.numbers[cell] for cell in cells] in ([1, 2, 1], [1, 2, 2, 1])


def suppose(r, cell, hazard):
    r.real, r.known = (r.known, cell, hazard), r.known | {cell: hazard}
    return cell not in r.real[0]


def would_be_full(r, cell, count, cells):
    left = r.facts.near[cell] - r.cleared(cell)
    r.known |= dict.fromkeys(cells, True)
    return cells == left and len(cells) == count == r.facts.holds[cell]


def would_be_satisfied(r, cell, cells):
    follows = r.lacks(cell) == 0 and cells <= r.facts.near[cell] - r.found(cell)
    r.known |= dict.fromkeys(cells, False)
    return follows


def breaks(r, truly):
    (r.known, cell, hazard), r.real = r.real, None
    return truly and r.entitle({cell}, not hazard)


def board_holds(r, count):
    r.left, r.groups = count, []
    return count == r.facts.total


def have_found(r, found, left):
    r.left = left
    return found == sum(r.known.values()) and found + left == r.facts.total


def apart(r, need):
    cells = [cell for group, _ in r.groups for cell in group]
    return len(cells) == len(set(cells)) and need == sum(hazards for _, hazards in r.groups)


def leaves_over(r, count=0):
    others = r.facts.hidden.difference(r.known, *(cells for cells, _ in r.groups))
    adds_up = apart(r, r.left - count) and count in (0, len(others))
    return adds_up and r.entitle(others, count > 0)


def chooses(r, cell, count, size, one):
    return len(r.open(cell)) == size and one in r.open(cell) and needs(r, cell, count, r.open(cell))


def between_them(r, numbers, need):
    return all(r.holds(r.open(cell), r.lacks(cell)) for cell in numbers) and apart(r, need)


def leaves_far(r, left, size, one):
    r.share = (r.facts.far, left)
    others = r.facts.hidden.difference(r.known, *(cells for cells, _ in r.groups))
    return (
        apart(r, r.left - left) and others == r.facts.far and len(others) == size and one in others
    )


def risk_is(r, cell, hazards, size, risk):
    r.explained.add(cell)
    stated = cell in r.share[0] and (len(r.share[0]), r.share[1]) == (size, hazards)
    return stated and Fraction(hazards, size) == risk == r.facts.risk(cell)


def all_full(r, numbers, cells):
    return all(full(r, cell, r.facts.numbers[cell]) for cell in numbers) and r.conclude(cells, True)


def now_full(r, cell, count, cells):
    left = r.facts.near[cell] - r.cleared(cell)
    return cells == left and count == r.facts.holds[cell] == len(left) and settles(r, cells, True)


def briefly_satisfied(r, cell, count, cells):
    follows = r.lacks(cell) == 0 and cells <= r.facts.near[cell] - r.found(cell)
    return follows and settles(r, cells, False)


def other_is_at(r, cell, cells, other):
    return squeezes(r, cell, 1, cells, r.groups[-1]) and r.conclude({other}, True)


def settles(r, cells, hazard):
    return r.entitle(cells, hazard) and r.conclude(cells, hazard)


def either(r, cell, one, other):
    r.explained |= {one, other}
    ways = {(one in way, other in way) for way in r.facts.ways}
    return {one, other} <= r.facts.near[cell] and {(True, False), (False, True)} <= ways


def untouched(r, cell):
    r.explained.add(cell)
    return cell in r.facts.far and not r.facts.certain([cell])


def provably(hazard):
    return lambda r, count, cells: r.facts.certain(cells) == dict.fromkeys(cells, hazard)


def so(hazard):
    return lambda r, count, cells=None, zones=None: r.conclude(cells or zones, hazard)


CLAIMS = {
    # Both games
    "You can prove that {cells} is safe.": provably(False),
    "You have found {found}, which leaves {left}.": have_found,
    "So {cells} is safe.": so(False),
    "So the risk at {cell} is {hazards} in {size}, or {risk}.": risk_is,
    "The risk at {cell} is {risk}, but at {best} it is only {least}.": (
        lambda r, cell, risk, best, least: r.facts.risk(cell) == risk > least == r.facts.risk(best)
    ),
    "No other choice has so little risk: {cell} is the safest.": lambda r, cell: all(
        r.facts.risk(cell) < r.facts.risk(other) for other in r.ask - {cell}
    ),
    # Gopher Hunt
    "You can prove that {cells} hides a gopher.": provably(True),
    "So there is a gopher at {cells}.": so(True),
    "The {number} at {cell} could have a gopher at {one}, or at {other} instead. "
    "Both ways fit, so you cannot tell.": either,
    "No number touches {cell}, so you cannot tell.": untouched,
    "The {number} at {cell} is full: it touches just {count} unexplored cell.": full,
    "Leave out the safe {safe}, and the {number} at {cell} is full: "
    "it has just {count} cell left.": full,
    "The {number} at {cell} is satisfied by the gopher at {cells}.": satisfied,
    "The {number} at {cell} needs {count} gopher from {cells}.": needs,
    "The {number} at {cell} needs {count} more gopher from {cells}.": needs,
    "The {number} at {cell} has a gopher at {cells}, so it works like a {lacks}.": works_like,
    "The {number} at {cell} touches those cells too, so that satisfies it.": (
        lambda r, cell: satisfies(r, cell, *r.groups[-1])
    ),
    "The {number} at {cell} touches those cells too, "
    "and needs {count} more from its only other cell.": needs_more,
    "The {number} at {cell} allows only {count} gopher in {cells}.": (
        lambda r, **said: squeezes(r, group=r.groups[-1], **said)
    ),
    "The rest must come from {cells}, which satisfies the {number} at {cell}.": (
        lambda r, **said: shared(r, group=r.groups[-1], **said)
    ),
    "{numbers} are full, so there are gophers at {cells}.": all_full,
    "The {number} at {cell} is full, so there is a gopher at {cells}.": (
        lambda r, cell, count, cells: all_full(r, [cell], cells)
    ),
    "Now the {number} at {cell} is full, so there is a gopher at {cells}.": now_full,
    "The {number} at {cell} is satisfied, so {cells} is safe.": briefly_satisfied,
    "The {number} at {cell} allows only one of them in {cells}, so the other is at {other}.": (
        other_is_at
    ),
    "{numbers} stand in a line.": in_a_line,
    "Suppose that {cell} were safe.": lambda r, cell: suppose(r, cell, False),
    "Suppose that a gopher hid at {cell}.": lambda r, cell: suppose(r, cell, True),
    "Then the {number} at {cell} would be full, with a gopher at {cells}.": would_be_full,
    "Then the {number} at {cell} would be satisfied, and {cells} would be safe.": (
        would_be_satisfied
    ),
    "But then the {number} at {cell} would touch too many gophers, at {cells}.": (
        lambda r, cell, cells: breaks(r, cells == r.found(cell) and r.lacks(cell) < 0)
    ),
    "But without {cells}, the {number} at {cell} would have too few cells left.": (
        lambda r, cell, cells: breaks(
            r, cells == r.cleared(cell) & r.facts.hidden and r.lacks(cell) > len(r.open(cell))
        )
    ),
    "The board hides {count} gopher.": board_holds,
    "Those cells do not overlap, so they hold {need} in all.": apart,
    "That uses them all, with none left for any other cell.": leaves_over,
    "That leaves {count} gopher, and just {count} other cell for it.": leaves_over,
    "The {number} at {cell} needs {count} gopher from {size} cells, such as {one}.": chooses,
    "The {number} at {cell} needs {count} more gopher from {size} cells, such as {one}.": chooses,
    "Between them, {numbers} still need {need}.": between_them,
    "That leaves {left} for the {size} cells that touch no number, such as {one}.": leaves_far,
    # Escape
    "You can prove that {cells} is unsafe.": provably(True),
    "So {zones} is unsafe.": so(True),
    "For the {number} at {cell}, {one} could be unsafe, or {other} instead. "
    "Both ways fit, so you cannot tell.": either,
    "No digit is next to {cell}, so you cannot tell.": untouched,
    "Across the edge, the {number} at {cell} is next to {cells}.": (
        lambda r, cell, cells: cells == r.facts.across(cell)
    ),
    "The {number} at {cell} already has its {count} safe neighbour, {cells}.": (
        has_its_safe_neighbours
    ),
    "The {number} at {cell} has just {count} unsafe neighbour, and that is {cells}.": satisfied,
    "The {number} at {cell} says that all four of its neighbours are safe.": satisfied,
    "The {number} at {cell} leaves {count} unsafe zone among {zones}.": needs,
    "That allows only {count} unsafe zone in {cells}, too few for the {number} at {cell}.": too_few,
    "The shared {cells} must hold {count} unsafe zone, "
    "which is all that the {number} at {cell} allows.": (
        lambda r, **said: shared(r, group=r.groups[-2], **said)
    ),
    "The board has {count} unsafe zone.": board_holds,
    "Between them, {numbers} have {count} unsafe neighbour still hidden.": (
        lambda r, numbers, count: between_them(r, numbers, count)
    ),
    "That leaves {left} for the {size} hidden zones that no digit counts, such as {one}.": (
        leaves_far
    ),
}
