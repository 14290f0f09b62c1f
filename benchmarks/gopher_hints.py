"""How often Gopher Hunt's hints win classic expert games that open at 3 3.

Run `python -m benchmarks.gopher_hints [--games N] [--workers N] [--every-hint]`.

Hints dig every provably safe cell before they guess, and the order of those digs changes nothing.
So by default the safe cells are dug in batches, and only the guesses come from `hint`.
`--every-hint` asks for each move, and wins the same games more slowly.
"""

import argparse
import math
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import cast

from webapp.coach.gopher import hint
from webapp.coach.gopher.position import chances_of
from webapp.engine import gopher
from webapp.engine.board import Dealt
from webapp.engine.grid import Cell, cell_at
from webapp.engine.playthrough import Playthrough, advance, begin
from webapp.engine.protocol import Move
from webapp.solver.clues import Budget

TARGET = 0.5
BEST_PUBLISHED = 0.543


def expert_game(number: int) -> Playthrough:
    seed = number.to_bytes(8, "big")
    return begin(Dealt(gopher.NAME, gopher.PRESETS["expert"], "classic", seed, Cell(3, 3)))


def view_of(play: Playthrough) -> gopher.GopherView:
    return cast(gopher.GopherView, play.view(reveal=False))


def follow_hints(play: Playthrough, *, every_hint: bool) -> Playthrough:
    while play.status == "playing":
        view = view_of(play)
        safe = set() if every_hint else chances_of(view, Budget()).safe
        if not safe:
            play = advance(play, hint(view).move, 0)
        for index in safe:
            # An earlier dig of the batch may have flooded this cell.
            if not play.state[index].isdigit():
                play = advance(play, Move("dig", cell_at(index, view.width)), 0)
    return play


def wins(number: int, *, every_hint: bool) -> bool:
    return follow_hints(expert_game(number), every_hint=every_hint).status == "won"


def main() -> int:
    parser = argparse.ArgumentParser(description="Follows hints on classic expert boards.")
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--every-hint", action="store_true")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.workers) as pool:
        play = partial(wins, every_hint=options.every_hint)
        won = sum(pool.map(play, range(options.games), chunksize=20))
    rate = won / options.games
    margin = 1.96 * math.sqrt(rate * (1 - rate) / options.games)
    print(f"Won {won} of {options.games}: {rate:.1%} ± {margin:.1%} (95% confidence)")
    print(f"Target: at least {TARGET:.0%}. Best published: {BEST_PUBLISHED:.1%}.")
    return int(rate < TARGET)


if __name__ == "__main__":
    sys.exit(main())
