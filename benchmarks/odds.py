"""Exact odds on the expert positions, against ms_toollib. Run `python -m benchmarks.odds`."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import ms_toollib

from webapp.coach.gopher import odds
from webapp.engine import gopher

POSITIONS = Path(__file__).parent.parent / "tests" / "data" / "positions.jsonl"
TARGET = 0.75
REPEATS = 7
PEER_UNEXPLORED = 10


def peer_call(view: gopher.GopherView) -> Callable[[], object]:
    """The peer's odds, with its input made beforehand."""
    board = [[int(c) if c.isdigit() else PEER_UNEXPLORED for c in row] for row in view.rows]
    return partial(ms_toollib.cal_probability_onboard, board, view.gophers)


def seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def report(name: str, ours: float, peers: float) -> bool:
    print(f"{name}: {ours * 1000:.2f} ms against {peers * 1000:.2f} ms, {ours / peers:.2f}×")
    return ours <= TARGET * peers


def main() -> int:
    ours, peers = [], []
    for line in POSITIONS.read_text().splitlines():
        position = json.loads(line)
        view = gopher.read_map("\n".join(position["rows"]), position["gophers"])
        if (view.width, view.height, view.gophers) == gopher.PRESETS["expert"]:
            # The two take turns, so that a busy moment slows both.
            turns = [
                (seconds(partial(odds, view)), seconds(peer_call(view))) for _ in range(REPEATS)
            ]
            ours.append(min(turn[0] for turn in turns))
            peers.append(min(turn[1] for turn in turns))
    print(f"{len(ours)} positions, best of {REPEATS}. Target: at most {TARGET}× ms_toollib.")
    cuts = [statistics.quantiles(times, n=100, method="inclusive") for times in (ours, peers)]
    met = [
        report(name, cuts[0][percentile - 1], cuts[1][percentile - 1])
        for name, percentile in (("Median", 50), ("99th percentile", 99))
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
