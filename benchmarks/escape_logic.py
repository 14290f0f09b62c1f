"""Escape's logic deal: its speed, its promise, and how hints and a careless walker fare on it.

Run `python -m benchmarks.escape_logic [--games N]`.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles
from typing import cast

from benchmarks.escape_checker import tour
from benchmarks.escape_hints import Player, coach
from webapp.engine import escape
from webapp.engine.board import Dealt
from webapp.engine.grid import DIRECTIONS, all_beside, index_of
from webapp.engine.playthrough import Playthrough, advance, begin
from webapp.engine.protocol import Move
from webapp.engine.random_stream import RandomStream

REGION_SIZES = {"classic": range(60, 151), "small": range(20, 34)}
TOURS = 5
Finding = tuple[str, bool]
"""A line to print, and whether its target was met."""


def games(preset: str, count: int) -> Iterator[Playthrough]:
    for seed in range(count):
        yield begin(Dealt(escape.NAME, escape.PRESETS[preset], "logic", seed.to_bytes(8, "big")))


def time_deals(preset: str, count: int) -> Finding:
    seconds = []
    for number in range(count):
        stream = RandomStream(f"speed {number}".encode())
        started = time.process_time()
        escape.deal(escape.PRESETS[preset], "logic", None, stream)
        seconds.append(time.process_time() - started)
    slow = quantiles(seconds, n=100, method="inclusive")[-1]
    return (
        f"Escape {preset}, logic: median {median(seconds) * 1000:.0f} ms, "
        f"99th percentile {slow * 1000:.0f} ms (limit 1 s)",
        slow < 1,
    )


def check_deals(preset: str, count: int) -> Finding:
    chance, kept, sizes, energies, need_two = Random(preset), 0, [], [], 0
    for play in games(preset, count):
        layout, exit_zone = play.layout, play.layout.cells.index("X")
        tours = [tour(layout, chance) for _ in range(TOURS)]
        sizes.append(len(tours[0].zones))
        energies.append(max(one.energy for one in tours))
        kept += (
            exit_zone in tours[0].zones
            and sizes[-1] in REGION_SIZES[preset]
            and energies[-1] <= len(layout.cells)
        )
        need_two += exit_zone not in tour(layout, chance, two_numbers=False).zones
    return (
        f"Escape {preset}, logic: the checker finished {kept} of {count}; {min(sizes)} to "
        f"{max(sizes)} zones, at most {max(energies)} energy; {need_two} need the two-number rule",
        kept == count,
    )


def follow_hints(preset: str, count: int) -> Finding:
    ends = [finish(play, coach()) for play in games(preset, count)]
    clean = sum(map(is_clean_win, ends))
    turns = [end.turn for end in ends]
    return (
        f"Escape {preset}, logic: hints won {clean} of {count} with no bomb and no life lost, "
        f"in a median {median(turns):.0f} actions and at most {max(turns)}",
        clean == count,
    )


def walk_carelessly(preset: str, count: int) -> Finding:
    chance = Random(preset)
    won = sum(finish(play, careless(chance)).status == "won" for play in games(preset, count))
    return f"Escape {preset}, logic: a careless walker won {won} of {count}", 2 * won < count


def careless(chance: Random) -> Player:
    """Never checks. It steps on a new zone if it can, and never twice on an unsafe one."""

    def move(view: escape.EscapeView) -> Move:
        around = all_beside(view.width, view.height)[index_of(view.position, view.width)]
        ways = {way: view.zones[zone] for way, zone in zip(DIRECTIONS, around, strict=True)}
        new = [way for way, zone in ways.items() if not zone.explored]
        safe = [way for way, zone in ways.items() if not zone.unsafe]
        return Move(chance.choice(new or safe or list(ways)))

    return move


def finish(play: Playthrough, player: Player) -> Playthrough:
    while play.status == "playing":
        play = advance(play, player(cast(escape.EscapeView, play.view())), now=0)
    return play


def is_clean_win(end: Playthrough) -> bool:
    view = cast(escape.EscapeView, end.view())
    harmed = any(zone.unsafe or zone.blasted for zone in view.zones)
    return end.status == "won" and not harmed and end.turn <= len(view.zones)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures Escape's logic deal at both presets.")
    parser.add_argument("--games", type=int, default=500)
    count = parser.parse_args().games
    if count < 2:
        parser.error("it takes at least 2 games")
    missed = 0
    for preset in escape.PRESETS:
        for measure in (time_deals, check_deals, follow_hints, walk_carelessly):
            line, met = measure(preset, count)
            print("ok    " if met else "MISSED", line, flush=True)
            missed += not met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
