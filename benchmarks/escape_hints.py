"""How often following the coach wins classic-preset Escape, beside a simple bot on the same boards.

Run `python -m benchmarks.escape_hints [--games N] [--workers N]`.
"""

import argparse
import math
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, stdev
from typing import NamedTuple, cast

from webapp.coach.escape.knowledge import knowledge_of
from webapp.coach.escape.plans import best_plan
from webapp.engine import escape
from webapp.engine.board import Dealt, Drawn, layout_of
from webapp.engine.grid import Layout, beside, index_of
from webapp.engine.playthrough import advance, begin
from webapp.engine.protocol import Deal, Move
from webapp.solver.clues import Budget

TARGET = 0.6
DEALS: tuple[Deal, ...] = ("fair", "classic")
Player = Callable[[escape.EscapeView], Move]


class Result(NamedTuple):
    coach: bool
    bot: bool


def coach() -> Player:
    """Makes each hint's move, without putting it into words."""
    budget = Budget(10**12)
    return lambda view: best_plan(knowledge_of(view, budget)).move


class SimpleBot:
    """Goes to the nearest zone that one digit proves safe, or else to the nearest useful check.

    With neither in reach it bombs, and with no bombs left it guesses.
    """

    def __init__(self) -> None:
        self.safe: set[int] = set()
        self.unsafe: set[int] = set()
        self.unfinished: set[int] = set()

    def __call__(self, view: escape.EscapeView) -> Move:
        self.view, zones = view, view.zones
        self.here = index_of(view.position, view.width)
        for zone in (self.here, *self.around(self.here)):
            if zones[zone].explored:
                self.safe.discard(zone)
                self.unsafe.discard(zone)
                (self.unsafe if zones[zone].unsafe else self.safe).add(zone)
        if zones[self.here].safe_neighbours is not None:
            self.unfinished.add(self.here)
        self.deduce()
        return Move(
            next((w for w, z in self.ways(self.here).items() if zones[z].symbol == "X"), None)
            or self.nearest(self.careful_action, self.safe.__contains__)
            or self.nearest(self.bold_action, lambda zone: zone not in self.unsafe)
            or self.nearest(self.bold_action, lambda zone: True)
            or "bomb"
        )

    def ways(self, zone: int) -> dict[str, int]:
        return beside(zone, self.view.width, self.view.height)

    def around(self, zone: int) -> set[int]:
        return set(self.ways(zone).values())

    def deduce(self) -> None:
        before = -1
        while before != len(self.unfinished):
            before = len(self.unfinished)
            for zone in sorted(self.unfinished):
                around = self.around(zone)
                doubtful = around - self.safe - self.unsafe
                missing = (self.view.zones[zone].safe_neighbours or 0) - len(around & self.safe)
                if missing in (0, len(doubtful)):
                    (self.safe if missing else self.unsafe).update(doubtful)
                    self.unfinished.remove(zone)

    def careful_action(self, zone: int) -> str | None:
        if not self.view.zones[zone].explored:
            return "step"
        doubtful = self.around(zone) - self.safe - self.unsafe
        return "check" if len(doubtful) > 1 and zone not in self.unfinished else None

    def bold_action(self, zone: int) -> str | None:
        if not self.view.zones[zone].explored:
            return None if zone in self.unsafe else "step"
        return "bomb" if self.view.bombs and self.around(zone) - self.safe - self.unsafe else None

    def nearest(
        self, action_at: Callable[[int], str | None], passable: Callable[[int], bool]
    ) -> str | None:
        waiting, seen = deque([(self.here, "")]), {self.here}
        while waiting:
            zone, first = waiting.popleft()
            if action := action_at(zone):
                return first or action
            for way, other in self.ways(zone).items():
                if other not in seen and passable(other):
                    seen.add(other)
                    waiting.append((other, first or way))
        return None


def wins(player: Player, layout: Layout) -> bool:
    play = begin(Drawn(escape.NAME, layout))
    while play.status == "playing":
        play = advance(play, player(cast(escape.EscapeView, play.view())), now=0)
    return play.status == "won"


def play_both(layout: Layout) -> Result:
    return Result(wins(coach(), layout), wins(SimpleBot(), layout))


def summary(samples: list[int]) -> str:
    return f"{fmean(samples):.1%} ± {1.96 * stdev(samples) / math.sqrt(len(samples)):.1%}"


def main() -> int:
    parser = argparse.ArgumentParser(description="Follows hints on classic-preset Escape boards.")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    if options.games < 2 or options.workers < 1:
        parser.error("it takes at least 2 games and 1 worker")
    size, seeds = escape.PRESETS["classic"], [n.to_bytes(8, "big") for n in range(options.games)]
    boards = {d: [layout_of(Dealt(escape.NAME, size, d, seed)) for seed in seeds] for d in DEALS}
    # A seed's two deals are nearly always one layout, and neither player uses chance.
    layouts = list({layout for dealt in boards.values() for layout in dealt})
    with ProcessPoolExecutor(options.workers) as pool:
        results = dict(zip(layouts, pool.map(play_both, layouts, chunksize=10), strict=True))
    rates = []
    for deal, dealt in boards.items():
        ours, peers = [int(results[b].coach) for b in dealt], [int(results[b].bot) for b in dealt]
        rates.append(fmean(ours))
        print(
            f"{deal} deal: coach {sum(ours)} of {len(ours)}, {summary(ours)}; bot {summary(peers)}"
        )
    print(f"Margins are for 95% confidence. Target: at least {TARGET:.0%}.")
    return int(min(rates) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
