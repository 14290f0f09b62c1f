"""Reviews of whole expert games, against one ms_toollib odds call a move.

Run `python -m benchmarks.review`. One player follows the hints. The other now and then digs a cell
without looking for a proof, and is lucky: such moves cost a review the most.
"""

import random
import sys
from functools import partial

from benchmarks.gopher_hints import expert_game, view_of
from benchmarks.odds import TARGET, peer_call, report, seconds
from webapp.coach.gopher import hint
from webapp.coach.review import review
from webapp.engine.gopher.boards import GOPHER
from webapp.engine.grid import around, cell_at
from webapp.engine.playthrough import Playthrough, advance, replay
from webapp.engine.protocol import Move

GAMES = 20
HUNCHES = {"Careful player": 0.0, "A hunch in every ten moves": 0.1}


def won_game(number: int, hunches: float) -> Playthrough:
    """Where a hint would lose, the player has a lucky hunch, so that every game is whole."""
    play, chance = expert_game(number), random.Random(number)
    while play.status == "playing":
        after = advance(play, hint(view_of(play)).move, 0)
        if after.status == "lost" or chance.random() < hunches:
            after = advance(play, lucky_dig(play, chance), 0)
        play = after
    return play


def lucky_dig(play: Playthrough, chance: random.Random) -> Move:
    shown, width, height = play.state, play.layout.width, play.layout.height
    empty = [i for i, c in enumerate(play.layout.cells) if c != GOPHER and not shown[i].isdigit()]
    near = [i for i in empty if any(shown[other].isdigit() for other in around(i, width, height))]
    return Move("dig", cell_at(chance.choice(near or empty), width))


def main() -> int:
    print(f"Mean of {GAMES} won games. Target: at most {TARGET}× ms_toollib.")
    met = []
    for name, hunches in HUNCHES.items():
        ours = peers = 0.0
        for number in range(GAMES):
            play = won_game(number, hunches)
            ours += seconds(partial(review, play))
            positions = [past for _, past in replay(play) if past.status == "playing"]
            peers += sum(seconds(peer_call(view_of(past))) for past in positions)
        met.append(report(name, ours / GAMES, peers / GAMES))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
