"""Whether hints win every grade of Gopher Hunt with short proofs that leave nothing out.

Run `python -m benchmarks.graded_hints [--games N]`.
"""

import argparse
import statistics
import sys
from collections.abc import Iterator
from random import Random

from benchmarks.gopher_hints import view_of
from webapp.coach.gopher import hint
from webapp.coach.protocol import Hint, Technique
from webapp.engine import gopher
from webapp.engine.board import Dealt
from webapp.engine.gopher.boards import GRADES
from webapp.engine.grid import Size, cell_at
from webapp.engine.playthrough import Playthrough, advance, begin
from webapp.engine.protocol import Deal, Move
from webapp.sentences import paragraph


def hints_on(grade: Deal, size: Size, seed: int) -> Iterator[tuple[Playthrough, Hint]]:
    """A game won by hints. By its seed, the player also flags (not always rightly), makes lucky
    digs, does both, or, for a multiple of 4, neither."""
    chance, play = Random(seed), begin(Dealt(gopher.NAME, size, grade, seed.to_bytes(8, "big")))
    opening = cell_at(chance.randrange(size.width * size.height), size.width)
    play = advance(play, Move("dig", opening), 0)
    flagging, luck = (0, 0.8)[seed % 2], (0, 0.2)[seed // 2 % 2]
    while play.status == "playing":
        advice = hint(view_of(play))
        yield play, advice
        play = advance(play, advice.move, 0)
        unexplored = [index for index, shown in enumerate(view_of(play).cells) if shown == "+"]
        if play.status == "playing" and unexplored:
            index = chance.choice(unexplored)
            cell, is_gopher = cell_at(index, size.width), play.layout.cells[index] == "*"
            if chance.random() < flagging * (1 if is_gopher else 0.1):
                play = advance(play, Move("flag", cell), 0)
            elif not is_gopher and chance.random() < luck:
                play = advance(play, Move("dig", cell), 0)


def is_straightforward(advice: Hint) -> bool:
    """A proof, with no second supposition inside a first, and no case left untold."""
    words = str(advice.reason)
    return not advice.risk and "Now try" not in words and "too many ways" not in words


def measure(grade: Deal, preset: str, games: int) -> bool:
    size = gopher.PRESETS[preset]
    hints = [advice for seed in range(games) for _, advice in hints_on(grade, size, seed)]
    good = sum(map(is_straightforward, hints))
    print(f"{grade} {preset}: {good} of {len(hints)} hints in {games} games are plain proofs")
    for technique in Technique:
        reasons = [paragraph(one.reason) for one in hints if one.technique is technique]
        if lengths := [len(reason.sentences) for reason in reasons]:
            middle, most = statistics.median_low(lengths), max(lengths)
            print(f"  {technique}: {len(lengths)}; sentences: median {middle}, most {most}")
    return good == len(hints)


def main() -> int:
    parser = argparse.ArgumentParser(description="Follows hints on graded boards.")
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    met = [measure(grade, preset, games) for grade in GRADES for preset in gopher.PRESETS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
