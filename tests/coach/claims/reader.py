"""What someone has in mind part of the way through a text: the board, and what they were told."""

from typing import NamedTuple


class Group(NamedTuple):
    """Cells that a number was said to need so many hazards from."""

    number: int
    cells: frozenset
    hazards: int


class Supposition(NamedTuple):
    start: dict
    cells: dict
    """The start, all that has followed, and all of any supposition around this one."""


class Reader:
    """In its dicts, True is a hazard and False is a safe cell.

    A method that changes it answers whether the sentence had the right to.
    """

    def __init__(self, facts):
        self.facts = facts
        self.known = dict.fromkeys(facts.met, True)
        self.trusted = {cell for cell in facts.flags if facts.risk(cell) == 1}
        """A text may count these flags without a word, or treat them as any other cell."""
        self.promised = {}
        """What the text has said that it will prove."""
        self.explained = set()
        """Cells that it has given the risk of, or shown to be in doubt."""
        self.groups, self.left = [], None
        """With `left`, the hazards still to find, what a count of the total has to go on."""
        self.suppositions, self.history = [], []
        self.entitled, self.broken = {}, False

    def next_sentence(self):
        """Only the very next sentence may draw a conclusion."""
        self.refuted = self.suppositions.pop().start if self.broken else {}
        if len(self.refuted) == 1:
            self.entitled = {cell: not hazard for cell, hazard in self.refuted.items()}
        self.due, self.entitled, self.concluded, self.broken = self.entitled, {}, {}, False
        self.history.append(self.known)

    @property
    def supposed(self):
        return self.suppositions[-1].cells if self.suppositions else {}

    def taken_for(self, hazard):
        return {cell for cell, one in (self.known | self.supposed).items() if one == hazard}

    def open(self, cells):
        return (cells & self.facts.hidden).difference(self.known, self.supposed)

    def possible(self, number):
        """Its neighbours that are hazards, or may be."""
        near = self.facts.near(number)
        return self.open(near) | near & self.taken_for(True)

    def hazards(self, cells):
        """Those of these cells that need no further proof."""
        return cells & self.taken_for(True) | self.open(cells) & self.trusted

    def lacks(self, number):
        """At least and at most: with the flags that can be trusted, and without."""
        near, holds = self.facts.near(number), self.facts.hazards_around(number)
        return holds - len(self.hazards(near)), holds - len(near & self.taken_for(True))

    def entitle(self, cells, hazard):
        self.entitled = dict.fromkeys(cells, hazard)
        return True

    def promise(self, cells, hazard):
        self.promised |= dict.fromkeys(cells, hazard)
        return True

    def conclude(self, cells, hazard):
        self.concluded = dict.fromkeys(cells, hazard)
        self.known = self.known | self.concluded
        return not self.suppositions

    def suppose(self, cells, hazard):
        fresh, start = self.open(cells) == cells, dict.fromkeys(cells, hazard)
        self.suppositions.append(Supposition(start, self.supposed | start))
        return fresh

    def would_be(self, cells, hazard):
        fresh = cells and self.open(cells) == cells
        self.supposed.update(dict.fromkeys(cells, hazard))
        return fresh and bool(self.suppositions)

    def breaks(self):
        self.broken = bool(self.suppositions)
        return self.broken
