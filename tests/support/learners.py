"""Gopher Hunt players who lack an idea. They use sets and the map, and nothing of the coach's."""

import random
from itertools import permutations

import ms_toollib

from webapp.engine.grid import around

PAIRS = ("one-one", "one-two", "one-two-one", "subtracting")


class Learner:
    """Digs what their ideas prove, the simplest first, and otherwise guesses beside a number.

    They know single numbers, and all the `PAIRS` but one. `misses` counts the needless guesses that
    ms_toollib does not find safe, by the first idea that would have helped.
    """

    def __init__(self, lacks, seed=0):
        self.lacks, self.chance, self.misses = lacks, random.Random(seed), {}

    def move(self, rows, gophers):
        known = [idea for idea in PAIRS if idea != self.lacks]
        found, safe, edge = deduce(rows, known)
        if safe:
            cell = min(safe)
        else:
            covered = {i for i, symbol in enumerate("".join(rows)) if symbol == "+"}
            cell = self.chance.choice(sorted(edge - found or covered - found))
            if (certain := _certainly_safe(rows, gophers)) and cell not in certain:
                helping = (PAIRS[n] for n in range(4) if deduce(rows, PAIRS[: n + 1])[1])
                idea = next(helping, "beyond pairs")
                self.misses[idea] = self.misses.get(idea, 0) + 1
        return "{1} {0}".format(*divmod(cell, len(rows[0])))


class Clicker:
    def __init__(self, seed=0):
        self.chance = random.Random(seed)

    def move(self, rows, gophers):
        cells = [f"{x} {y}" for y, row in enumerate(rows) for x, s in enumerate(row) if s == "+"]
        return self.chance.choice(cells)


def deduce(rows, pairs):
    """The gophers and the first safe cells that these ideas find, and the cells beside numbers."""
    width, cells = len(rows[0]), "".join(rows)
    near = {
        place: hidden
        for place, symbol in enumerate(cells)
        if symbol in "12345678"
        and (hidden := {c for c in around(place, width, len(rows)) if cells[c] == "+"})
    }
    found, safe = set(), set()
    while not safe:
        left = {place: hidden - found for place, hidden in near.items() if hidden - found}
        needs = {place: int(cells[place]) - len(near[place] & found) for place in left}
        steps = [(left[p], set()) for p in left if needs[p] == len(left[p])]
        steps += [(set(), left[p]) for p in left if not needs[p]]
        if not steps:
            by_idea = {}
            for a, b in permutations(left, 2):
                own, theirs = left[a] - left[b], left[b] - left[a]
                if left[a] & left[b] and (own or theirs) and needs[a] - needs[b] == len(own):
                    whole = needs[a] == int(cells[a]) and needs[b] == int(cells[b])
                    idea = _name(cells[a] + cells[b], whole, theirs, abs(a - b) in (1, width))
                    by_idea.setdefault(idea, []).append((own, theirs))
            steps = next((by_idea[idea] for idea in pairs if idea in by_idea), [])
        if not steps:
            break
        for gophers, clear in steps:
            found |= gophers
            safe |= clear
    return found, safe, set().union(*near.values())


def _name(faces, whole, sticks_out, side_by_side):
    if whole and faces == "11":
        return "one-one"
    if whole and faces == "21" and not sticks_out:
        return "one-two"
    return "one-two-one" if whole and faces == "21" and side_by_side else "subtracting"


def _certainly_safe(rows, gophers):
    board = [[10 if s == "+" else int(s) if s.isdigit() else 0 for s in row] for row in rows]
    risks, _ = ms_toollib.cal_probability_onboard(board, gophers)
    width = len(rows[0])
    return {
        y * width + x
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol == "+" and risks[y][x] < 1e-9
    }
