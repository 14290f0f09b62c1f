"""What must be so for each sentence of a Gopher Hunt hint, besides its proof, to be true."""

from itertools import permutations

from tests.coach.claims.proofs import in_a_line
from tests.coach.claims.said import no_claim

ONE_NUMBER = {"pairs": False, "added": 0}
TWO_NUMBERS = {"pairs": True, "added": 0}
IDEAS_UP_TO = {
    **dict.fromkeys(("full-number", "satisfied-number", "chaining"), ONE_NUMBER),
    **dict.fromkeys(("one-one", "one-two", "one-two-one", "subtracting"), TWO_NUMBERS),
    "suppose": TWO_NUMBERS | {"supposing": True},
    "total": TWO_NUMBERS | {"supposing": True, "added": 3},
}


def lowest_risk(s):
    return min(map(s.facts.risk, s.facts.hidden))


def must_guess(s):
    return lowest_risk(s) > 0


def is_safest(s):
    return not s.facts.risk(s.cell) or s.facts.risk(s.cell) == lowest_risk(s)


def is_wrong(s, flag):
    return flag in s.facts.flags and s.safe([flag])


def not_proved_yet(s):
    s.reader.trusted -= s.cells
    safe, gophers = s.facts.settled(**IDEAS_UP_TO[s.hint.lesson])
    return s.cells <= s.facts.flags - safe - gophers and s.count == len(s.cells)


def names(lesson, shape):
    """The numbers to look at have that shape at some moment of the hint's reason.

    `shape` is given each one's face, the cells not yet proved safe, and the gophers among those.
    """

    def check(s):
        def seen(number, known):
            cells = {c for c in s.facts.near(number) & s.facts.hidden if known.get(c, True)}
            return s.facts.numbers[number], cells, cells & (known.keys() | s.reason.trusted)

        return s.hint.lesson == lesson and any(
            shape(*(seen(number, known) for number in numbers))
            for known in s.reason.history
            for numbers in permutations(s.latest("numbers"))
        )

    return check


def is_full(number):
    face, cells, _ = number
    return len(cells) == face


def is_satisfied(number):
    face, cells, gophers = number
    return len(gophers) == face < len(cells)


def one_one(inner, outer):
    return inner[0] == outer[0] == 1 and inner[1] < outer[1]


def one_beside_two(one, two):
    return (one[0], two[0]) == (1, 2) and len(two[1] - one[1]) == 1


def wall(*faces):
    def shape(*numbers):
        return one_beside_two(*numbers[:2]) and one_beside_two(numbers[-1], numbers[-2])

    return lambda s: (
        in_a_line(s, s.latest("numbers")) == [*faces] and names("one-two-one", shape)(s)
    )


def share_cells(first, second):
    return bool(first[1] & second[1])


def this(lesson, shape):
    return lambda s: s.before[-1].quoted[0][0] == s.face and names(lesson, shape)(s)


def supposes(*openings):
    """The reason does suppose that, about a cell beside them."""

    def check(s):
        beside = frozenset().union(*map(s.facts.near, s.latest("numbers")))
        cells = (dict(m.arguments)["cell"] for m in s.hint.reason.sentences if m.id in openings)
        return len(s.latest("numbers")) > 1 and beside & s.indexes(cells)

    return check


CLAIMS = {
    "{gophers} in all, with no flags placed.": lambda s: (
        s.gophers == s.view.gophers and not s.facts.flags
    ),
    "{gophers} in all, with {count} flag placed.": lambda s: (
        s.gophers == s.view.gophers and s.count == len(s.facts.flags)
    ),
    # Where to look.
    "Look at {numbers}.": lambda s: s.numbers <= s.indexes(s.hint.clues),
    "There are no numbers yet.": lambda s: not s.facts.numbers,
    "Think about what the first dig can hit.": no_claim,
    "Count the gophers.": lambda s: s.reason.left is not None,
    "How many are left to find, and where must they be?": no_claim,
    "This {face} is full.": this("chaining", is_full),
    "This {face} is satisfied.": this("satisfied-number", is_satisfied),
    "They make a 1-1 pattern.": names("one-one", one_one),
    "They make a 1-2 pattern.": names(
        "one-two", lambda one, two: one_beside_two(one, two) and one[1] < two[1]
    ),
    "They make a 1-2-1 pattern.": wall(1, 2, 1),
    "They make a 1-2-2-1 pattern.": wall(1, 2, 2, 1),
    "They make one half of a 1-2-1 pattern.": lambda s: (
        in_a_line(s, s.latest("numbers")) and names("one-two-one", one_beside_two)(s)
    ),
    "Subtract the gophers that you know, and then compare them.": names(
        "subtracting", lambda first, second: first[2] and share_cells(first, second)
    ),
    "Compare them: which cells do they share?": names("subtracting", share_cells),
    "Suppose that a cell beside them were safe, and see what breaks.": supposes(
        "Suppose that {cell} were safe."
    ),
    "Suppose that a gopher hid beside them, and see what breaks.": supposes(
        "Suppose that a gopher hid at {cell}."
    ),
    # Flags.
    "One of your flags is wrong.": lambda s: (
        is_wrong(s, s.target) and s.count <= sum(is_wrong(s, flag) for flag in s.facts.flags)
    ),
    "Your flag at {cells} is wrong.": lambda s: (
        s.target in s.cells
        and all(is_wrong(s, cell) for cell in s.cells)
        and s.reader.promise(s.cells, False)
    ),
    "Your flag at {cells} is not proved yet, so do not count it.": not_proved_yet,
    "Your flag is in the way: the numbers do not prove a gopher there.": lambda s: (
        s.target in s.facts.flags and s.facts.risk(s.target) < 1
    ),
    "That means a flag beside {cell} is wrong.": lambda s: (
        len(flags := s.touched & s.facts.flags) == s.facts.numbers[s.cell]
        and not s.facts.weight((flags, len(flags)))
    ),
    # Guesses, and the move.
    "The first dig is always safe: the gophers hide only after you make it.": lambda s: (
        s.view.first_dig_is_safe
    ),
    "No cell can be proved safe.": must_guess,
    "No cell could be proved safe.": must_guess,
    "No cell is sure to be safe, so you have to guess.": must_guess,
    "Look for the one least likely to hide a gopher.": no_claim,
    "The chance of a gopher at {cell} is {risk}, and no cell is safer.": lambda s: (
        s.risk == s.facts.risk(s.cell) == lowest_risk(s) and s.cell == s.target
    ),
    "No guess on offer was safer.": lambda s: s.facts.risk(*s.entered) == lowest_risk(s),
    "Dig {cell}.": lambda s: s.cell in s.facts.hidden - s.facts.flags and is_safest(s),
    "Take the flag off {cell}, so that you can dig there.": lambda s: (
        s.cell in s.facts.flags and is_safest(s)
    ),
}
