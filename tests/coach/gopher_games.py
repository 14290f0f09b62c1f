"""Small games of Gopher Hunt, and their odds from a list of every layout."""

import random
from itertools import combinations

from webapp.engine import gopher
from webapp.engine.board import Dealt, Drawn
from webapp.engine.grid import Size, around, cell_at
from webapp.engine.playthrough import advance, begin, read_move
from webapp.engine.protocol import Move
from webapp.errors import Refusal


def drawn(layout, *moves):
    """A game on a layout whose rows are parted by slashes, with a second between moves."""
    play = begin(Drawn("gopher", gopher.read_layout(layout.replace("/", "\n"))))
    for second, text in enumerate(moves):
        play = advance(play, read_move(play, text), 1000 * second)
    return play


def covered(seed, size, deal="classic"):
    return begin(Dealt("gopher", Size(*size), deal, seed.to_bytes(8, "big")))


def random_turns(seed):
    """Each turn of a seeded 5 × 4 game with wild flags, chords and guesses, to its end."""
    chance = random.Random(seed)
    cells = list("S" + "*" * 4 + "." * 15)
    chance.shuffle(cells)
    play = drawn("/".join("".join(cells[start : start + 5]) for start in range(0, 20, 5)))
    yield play
    while play.status == "playing":
        index = chance.randrange(20)
        verb = chance.choice(["dig", "flag", "flag", "unflag", "chord", "chord", "chord"])
        if verb == "dig" and cells[index] == "*" and chance.random() < 0.7:
            continue
        try:
            play = advance(play, Move(verb, cell_at(index, 5)), 0)
        except Refusal:
            continue
        yield play


def layouts(view):
    unknown = [index for index, shown in enumerate(view.cells) if not shown.isdigit()]
    fitting = list(map(set, combinations(unknown, view.gophers)))
    for index, shown in enumerate(view.cells):
        if shown.isdigit():
            near = around(index, view.width, view.height)
            fitting = [one for one in fitting if len(one.intersection(near)) == int(shown)]
    return fitting


def risks(view):
    fitting = layouts(view)
    return [
        None if shown.isdigit() else sum(index in one for one in fitting) / len(fitting)
        for index, shown in enumerate(view.cells)
    ]
