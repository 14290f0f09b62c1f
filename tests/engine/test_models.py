"""Random games, compared move by move with a second, naive statement of the rules."""

from random import Random

import pytest

from tests.engine.driving import after, drawn, random_move, shown
from webapp.engine.errors import IllegalMove


class Model:
    """`move` says whether the move was accepted."""

    def __init__(self, rows):
        self.width, self.height = len(rows[0]), len(rows)
        self.cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
        self.status = "playing"

    def find(self, symbol):
        return {place for place, cell in self.cells.items() if cell == symbol}

    def map(self):
        columns = range(self.width)
        return "/".join("".join(self.symbol((x, y)) for x in columns) for y in range(self.height))


class Gopher(Model):
    name, common, rare = "gopher", ".....*", ".*"

    def __init__(self, rows):
        super().__init__(rows)
        self.gophers, self.dug, self.flags = self.find("*"), set(), set()

    def near(self, a):
        return {b for b in self.cells if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1}

    def dig(self, place):
        self.dug.add(place)
        self.flags.discard(place)
        if not ({place} | self.near(place)) & self.gophers:
            for other in self.near(place) - self.dug:
                self.dig(other)

    def move(self, verb, x, y):
        place = int(x), int(y)
        near = self.near(place)
        if verb in ("flag", "unflag"):
            if place in self.dug or (place in self.flags) == (verb == "flag"):
                return False
            self.flags ^= {place}
            return True
        ready = place in self.dug and len(near & self.flags) == len(near & self.gophers)
        targets = ({place} if verb == "dig" else near if ready else set()) - self.dug - self.flags
        for target in targets:
            self.dig(target)
        if self.dug & self.gophers:
            self.status = "lost"
        elif self.dug | self.gophers == self.cells.keys():
            self.status = "won"
        return bool(targets)

    def symbol(self, place):
        gopher, over = place in self.gophers, self.status != "playing"
        if place in self.dug:
            return "!" if gopher else str(len(self.near(place) & self.gophers))
        if place in self.flags:
            return "x" if over and not gopher else "F"
        return "G" if over and gopher else "+"

    def facts(self):
        return {"gophers": len(self.gophers)}


class Escape(Model):
    name, common, rare = "escape", "....#", "TX++"

    def __init__(self, rows):
        super().__init__(rows)
        (self.at,) = self.find("T")
        self.unsafe, self.explored, self.stepped = self.find("#"), {self.at}, {self.at}
        self.checked, self.just_stepped = set(), False
        self.lives, self.bombs, self.energy = 3, 3, len(self.cells)

    def near(self, place):
        x, y = place
        steps = {"up": (x, y - 1), "down": (x, y + 1), "left": (x - 1, y), "right": (x + 1, y)}
        return {verb: (x % self.width, y % self.height) for verb, (x, y) in steps.items()}

    def move(self, verb):
        if verb == "bomb" and self.bombs == 0:
            return False
        self.lives -= self.energy == 0
        self.energy = max(self.energy - 1, 0)
        if self.lives:
            self.act(verb)
        if self.lives == 0:
            self.status = "lost"
        elif self.cells[self.at] == "X":
            self.status = "won"
        return True

    def act(self, verb):
        near = self.near(self.at)
        if verb == "check":
            self.checked.add(self.at)
            self.just_stepped = False
        elif verb == "bomb":
            self.bombs -= 1
            self.unsafe -= set(near.values()) - self.stepped
            self.explored |= set(near.values())
        else:
            self.at, self.just_stepped = near[verb], True
            self.lives += (self.at in self.find("+") - self.stepped) - (self.at in self.unsafe)
            self.explored.add(self.at)
            self.stepped.add(self.at)

    def symbol(self, place):
        explored, here, unsafe = place in self.explored, place == self.at, place in self.unsafe
        lines = [
            ("X", explored and self.cells[place] == "X"),
            ("!", here and unsafe and self.just_stepped),
            (str(len(set(self.near(place).values()) - self.unsafe)), place in self.checked),
            ("#", unsafe and place in self.stepped),
            ("+", explored and self.cells[place] == "+"),
            ("T", here),
            ("E", explored),
            ("?", place in self.near(self.at).values()),
        ]
        return next((symbol for symbol, applies in lines if applies), " ")

    def facts(self):
        x, y = self.at
        return {"x": x, "y": y, "lives": self.lives, "bombs": self.bombs, "energy": self.energy}


@pytest.mark.parametrize("kind", [Gopher, Escape])
def test_the_engine_agrees_with_the_model(kind):
    rng, endings, accepted = Random(1), set(), set()
    for _ in range(300):
        width, height = rng.randint(3, 6), rng.randint(3, 5)
        cells = [*kind.rare, *rng.choices(kind.common, k=width * height - len(kind.rare))]
        rng.shuffle(cells)
        rows = ["".join(cells[y * width : (y + 1) * width]) for y in range(height)]
        model, play, turn = kind(rows), drawn(kind.name, "/".join(rows)), 0
        while model.status == "playing":
            move = random_move(play, rng)
            if not model.move(*move.split()):
                with pytest.raises(IllegalMove):
                    after(play, move)
                continue
            play, turn = after(play, move), turn + 1
            accepted.add(move.split()[0])
            assert (shown(play), play.status, play.turn) == (model.map(), model.status, turn)
            assert model.facts().items() <= play.view().facts.items()
        endings.add(play.status)
    assert endings == {"won", "lost"}
    assert accepted == set(play.rules.VERBS)
