"""One sentence in its scene, with its arguments as plain values."""

from functools import lru_cache

from tests.coach.claims.facts import EscapeFacts, GopherFacts
from webapp.engine.escape import EscapeView
from webapp.engine.grid import Cell
from webapp.sentences import Listed, Message, Percent


@lru_cache(maxsize=4)
def facts_of(view):
    return EscapeFacts(view) if isinstance(view, EscapeView) else GopherFacts(view)


class Said:
    """An argument is an attribute: a cell as its index, a list as a set, a Percent as its share."""

    def __init__(self, scene, message, told, reader, reason):
        self.scene, self.message, self.id = scene, message, message.id
        self.view, self.facts, self.hint = scene.view, facts_of(scene.view), scene.hint
        self.before, self._told = told[:], told
        self.reader, self.reason = reader, reason
        """For a hint's `look`, `reason` is the reader who has gone on to read its reason."""
        self.quoted = []
        """Each number that it names, with its cell."""
        self.values = {name: self._plain(value) for name, value in message.arguments}
        for number, cell in (("number", "cell"), ("other_number", "other_cell")):
            if number in self.values:
                self.quoted.append((self.values[number], self.values[cell]))

    def __getattr__(self, name):
        return self.values[name]

    def _plain(self, value):
        match value:
            case Cell():
                return self.facts.index(value)
            case Percent(share):
                return share
            case Listed(items):
                return frozenset(map(self._plain, items))
            case Message(id="the {number} at {cell}", arguments=((_, number), (_, cell))):
                self.quoted.append((number, self._plain(cell)))
                return self._plain(cell)
            case Message(arguments=(("count", count),)):
                return count
        return value

    @property
    def following(self):
        return self._told[len(self.before) + 1]

    @property
    def touched(self):
        """The unexplored neighbours of its `cell`."""
        return self.facts.near(self.cell) & self.facts.hidden

    @property
    def listed(self):
        return self.values.get("cells") or self.zones

    @property
    def entered(self):
        """The cells that the scene's move opens or steps on."""
        verb, cell = self.scene.move
        if verb == "chord":
            return self.facts.near(self.facts.index(cell)) & self.facts.hidden - self.facts.flags
        return {self.facts.index(cell) if cell else self.facts.ways[verb]}

    @property
    def target(self):
        return self.facts.index(self.hint.target)

    def indexes(self, cells):
        return frozenset(map(self.facts.index, cells))

    def latest(self, name):
        """That argument, from the nearest earlier sentence that has it."""
        return next(one.values[name] for one in self.before[::-1] if name in one.values)

    def quotes_truly(self):
        return all(self.facts.numbers.get(cell) == number for number, cell in self.quoted)

    def is_hazard(self, cell):
        """In the layout. A bomb has made its zones safe."""
        if isinstance(self.view, EscapeView):
            return self.scene.layout.cells[cell] == "#" and not self.view.zones[cell].blasted
        return self.scene.layout.cells[cell] == "*"

    def sure(self, cells, *, hazards):
        """The player could know it, and the layout agrees. A pasted map has no layout."""
        return bool(cells) and all(
            self.facts.risk(cell) == hazards
            and (self.scene.layout is None or self.is_hazard(cell) == hazards)
            for cell in cells
        )

    def safe(self, cells):
        return self.sure(cells, hazards=False)

    def unsafe(self, cells):
        return self.sure(cells, hazards=True)


def no_claim(said):
    """For a question, or advice on where to look."""
    return True
