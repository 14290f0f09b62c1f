"""Simulated students, who do assignments over HTTP and see only what the JSON shows.

`Reasoner().do(student, number)` does one assignment, and `do_all` every open one.
"""

import secrets
import sys
from collections import deque
from importlib import import_module
from itertools import permutations
from random import Random
from types import SimpleNamespace

import ms_toollib

from tests.support import learning

_STEPS = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}


def seed_the_site(monkeypatch, seed):
    """So that a site in this process deals the same boards and puzzles on every run."""
    # Only in the site's own modules, or two tests would pick one name for their databases.
    seeded = SimpleNamespace(**vars(secrets) | {"token_bytes": Random(seed).randbytes})
    import_module("webapp.web.blueprints")
    for name, module in list(sys.modules.items()):
        if name.startswith("webapp.") and getattr(module, "secrets", None) is secrets:
            monkeypatch.setattr(module, "secrets", seeded)


class Pupil:
    puzzles = 12
    """The most that they try in one assignment."""

    def __init__(self, seed=0):
        self.chance = Random(seed)

    def do_all(self, student):
        for task in student.get(f"{student.class_page}/assignments").json["assignments"]:
            self.do(student, task["number"])

    def do(self, student, number=1, **fields):
        """Until the site has no more for them, or they stop. Gives their work."""
        page, answered = f"{student.class_page}/assignments/{number}", 0
        while answered < self.puzzles:
            step = student.post(f"{page}/next", **fields)
            if step.status_code == 409:
                break
            assert step.status_code == 201, step.text
            if "ask" in step.json:
                answered += 1
                reply = learning.answer(student, step.json, **self.answer(step.json))
                assert reply.status_code == 200, reply.text
            elif self.play(student, step.json)["status"] == "playing":
                break
        return student.get(page).json

    def play(self, student, view):
        while view["status"] == "playing" and (move := self.move(student, view)):
            view = student.play(view, move)
        return view

    def move(self, student, view):
        """None to walk away."""
        raise NotImplementedError

    def answer(self, puzzle):
        return learning.right_answer(puzzle)


class Clicker(Pupil):
    """Moves and answers at random."""

    def move(self, student, view):
        return blind_move(view, self.chance)

    def answer(self, puzzle):
        return blind_answer(puzzle, self.chance)


class HintFollower(Pupil):
    def move(self, student, view):
        return student.post(f"/games/{view['id']}/hint").json["move"]


class Reasoner(Pupil):
    """Makes only moves that they have proved, with none of the coach's code.

    With `slips`, that share of their moves and answers is blind.
    """

    def __init__(self, seed=0, slips=0.0):
        super().__init__(seed)
        self.slips, self.tunnel = slips, None

    def move(self, student, view):
        if view["game"] == "gopher":
            move = _safest_dig(view)
        else:
            if view["turn"] == 0:
                self.tunnel = _Tunnel(view)
            move = self.tunnel.move(view)
        return (
            move if move and self.chance.random() >= self.slips else blind_move(view, self.chance)
        )

    def answer(self, puzzle):
        blind = self.chance.random() < self.slips
        return blind_answer(puzzle, self.chance) if blind else super().answer(puzzle)


class Quitter(Reasoner):
    """Reasons through so many `boards` in all, and walks away from the next after one move."""

    puzzles = 2

    def __init__(self, seed=0, boards=0):
        super().__init__(seed)
        self.boards = boards

    def play(self, student, view):
        if self.boards:
            self.boards -= 1
            return super().play(student, view)
        return student.play(view, self.move(student, view)) if view["turn"] == 0 else view


def blind_move(view, chance):
    if view["game"] == "escape":
        return chance.choice("wasdc")
    return "{} {}".format(*chance.choice(_covered(view)))


def blind_answer(puzzle, chance):
    cells = list(map(str, learning.asked(puzzle)))
    if puzzle["question"] == "safest":
        return {"safe": [chance.choice(cells)]}
    said = {cell: chance.choice(("safe", "hazard", "unknown")) for cell in cells}
    return {claim: [cell for cell in cells if said[cell] == claim] for claim in ("safe", "hazard")}


def _covered(view):
    return [(x, y) for y, row in enumerate(view["rows"]) for x, s in enumerate(row) if s == "+"]


def _safest_dig(view):
    board = [[10 if symbol == "+" else int(symbol) for symbol in row] for row in view["rows"]]
    risks, _ = ms_toollib.cal_probability_onboard(board, view["gophers"])
    return "{} {}".format(*min(_covered(view), key=lambda cell: risks[cell[1]][cell[0]]))


class _Tunnel:
    """What a walker has learned of an Escape board."""

    def __init__(self, view):
        self.size = view["width"], view["height"]
        self.lives = view["lives"]
        self.safe, self.unsafe, self.visited, self.digits = set(), set(), set(), {}

    def move(self, view):
        """A check wherever it tells something, or a step towards the nearest new safe zone."""
        here = view["x"], view["y"]
        if here not in self.visited:
            self.visited.add(here)
            (self.unsafe if view["lives"] < self.lives else self.safe).add(here)
        self.lives = view["lives"]
        if (symbol := view["rows"][here[1]][here[0]]).isdigit():
            self.digits[here] = int(symbol)
        while self._deduce():
            pass
        if here not in self.digits and self._unknown(here):
            return "c"
        ways, seen = deque([(here, None)]), {here}
        while ways:
            zone, first_step = ways.popleft()
            if zone not in self.visited or (zone not in self.digits and self._unknown(zone)):
                return first_step
            for key, other in self._around(zone).items():
                if other in self.safe and other not in seen:
                    seen.add(other)
                    ways.append((other, first_step or key))
        return None

    def _around(self, zone):
        (x, y), (width, height) = zone, self.size
        return {key: ((x + dx) % width, (y + dy) % height) for key, (dx, dy) in _STEPS.items()}

    def _unknown(self, zone):
        return set(self._around(zone).values()) - self.safe - self.unsafe

    def _deduce(self):
        clues = [
            (unknown, 4 - digit - len(self.unsafe.intersection(self._around(zone).values())))
            for zone, digit in self.digits.items()
            if (unknown := self._unknown(zone))
        ]
        # Against the empty clue, the rule for two digits is the rule for one.
        for (own, lacks), (other, other_lacks) in permutations([(set(), 0), *clues], 2):
            if own != other and lacks - other_lacks == len(own - other):
                self.unsafe |= own - other
                self.safe |= other - own
                return True
        return False
