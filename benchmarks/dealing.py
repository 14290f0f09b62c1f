"""Every deal: speed against Simon Tatham's Mines, its promise, bias and the cost of a refusal.

Run `python -m benchmarks.dealing [fair] [graded] [logic]`. It needs `sgt-mines`, from Debian's
sgt-puzzles.
"""

import math
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import ms_toollib

from benchmarks import escape_logic
from benchmarks.deal_checker import grading, is_winnable
from webapp.engine.gopher.boards import GRADES, suggested_gophers
from webapp.engine.grid import Size
from webapp.engine.random_stream import RandomStream
from webapp.solver import fair_v1, graded_v1


class Board(NamedTuple):
    width: int
    height: int
    gophers: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}n{self.gophers}"


class Deal(NamedTuple):
    opening: int
    layout: int | None
    seconds: float


BEGINNER = Board(10, 10, 10)
INTERMEDIATE = Board(16, 16, 40)
EXPERT = Board(30, 16, 99)
DENSE = Board(30, 16, 170)
HUGE = Board(100, 100, 2000)
PRESETS = (BEGINNER, INTERMEDIATE, EXPERT)
# The two dealers take turns, so that a busy moment slows both.
TURNS = 10


def deals(board: Board, count: int, label: str, kind: str = "fair") -> Iterator[Deal]:
    """From openings anywhere on the board, as the peer's are."""
    deal = fair_v1.deal if kind == "fair" else partial(graded_v1.deal, kind)
    for number in range(count):
        seed = f"{label} {board} {number}"
        opening = random.Random(seed).randrange(board.width * board.height)
        started = time.process_time()
        layout = deal(*board, opening, RandomStream(seed.encode()).draw)
        yield Deal(opening, layout, time.process_time() - started)


def compare_speed(
    peer: str, board: Board, count: int, target: float, kind: str = "fair", or_ms: float = 0
) -> bool:
    ours: list[Deal] = []
    theirs: list[float] = []
    for turn in range(TURNS):
        ours += deals(board, count // TURNS, f"speed {turn}", kind)
        command = [peer, "--time-generation", "--generate", str(count // TURNS), str(board)]
        lines = subprocess.check_output(command, text=True).splitlines()
        theirs += [float(line.split()[-1]) for line in lines]
    our_median = statistics.median(each.seconds for each in ours)
    their_median = statistics.median(theirs)
    ratio = our_median / their_median
    allowed = f"{target}x or {or_ms} ms" if or_ms else f"{target}x"
    return report(
        f"{kind} {board}: median {our_median * 1000:.2f} ms, "
        f"sgt-mines {their_median * 1000:.2f} ms, {ratio:.2f}x (target {allowed})",
        (ratio <= target or our_median * 1000 <= or_ms) and all(each.layout for each in ours),
    )


def check_fairness(board: Board, count: int) -> bool:
    finished = sum(
        layout is not None and is_winnable(board.width, board.height, layout, opening)
        for opening, layout, _ in deals(board, count, "fairness")
    )
    return report(f"{board}: the checker finished {finished} of {count}", finished == count)


def check_grade(grade: str, board: Board, count: int) -> bool:
    dealt = list(deals(board, count, "grade", grade))
    found = [grading(*board[:2], layout, opening) for opening, layout, _ in dealt if layout]
    right = sum(each.grade == grade for each in found)
    times = statistics.quantiles([each.seconds * 1000 for each in dealt], n=100, method="inclusive")
    line = (
        f"{grade} {board}: the checker agreed on {right} of {count}; "
        f"median {times[49]:.1f} ms, 99th percentile {times[98]:.0f} ms (limit 1,000)"
    )
    if grade == "hard":
        left = [each.left / (board.width * board.height) for each in found]
        early = sum(share >= 0.5 for share in left) / count
        line += f"; unknown at the hard step: median {statistics.median(left):.0%}"
        line += f", half or more on {early:.0%} of boards"
    return report(line, right == count and times[98] < 1000)


def check_advice(grade: str) -> bool:
    """A refusal suggests a number of gophers, which must work."""
    sides = (5, 6, 10, 30, 100)
    boards = [Board(w, h, suggested_gophers(Size(w, h, 0))) for w in sides for h in sides]
    dealt = [each.layout for board in boards for each in deals(board, 4, "advice", grade)]
    found = sum(map(bool, dealt))
    return report(f"{grade}, as a refusal advises: {found} of {len(dealt)} dealt", all(dealt))


def compare_3bv(board: Board, count: int, kind: str = "fair", target: float = 0.01) -> bool:
    shuffler = random.Random(str(board))
    ours, classic = [], []
    for opening, layout, _ in deals(board, count, "bias", kind):
        assert layout is not None
        ours.append(three_bv(board, layout))
        classic.append(three_bv(board, classic_layout(board, opening, shuffler)))
    our_mean, classic_mean = statistics.fmean(ours), statistics.fmean(classic)
    bias = our_mean / classic_mean - 1
    error = math.sqrt((statistics.variance(ours) + statistics.variance(classic)) / count)
    return report(
        f"{board}: mean 3BV {our_mean:.2f} {kind}, {classic_mean:.2f} classic, {bias:+.2%} "
        f"(standard error {error / classic_mean:.2%}, {count} boards each, target {target:.0%})",
        abs(bias) <= target,
    )


def classic_layout(board: Board, opening: int, shuffler: random.Random) -> int:
    y, x = divmod(opening, board.width)
    outside = [
        cell
        for cell in range(board.width * board.height)
        if abs(cell % board.width - x) > 1 or abs(cell // board.width - y) > 1
    ]
    return sum(1 << cell for cell in shuffler.sample(outside, board.gophers))


def three_bv(board: Board, layout: int) -> int:
    rows = [
        [-(layout >> y * board.width + x & 1) for x in range(board.width)]
        for y in range(board.height)
    ]
    return int(ms_toollib.cal_bbbv(ms_toollib.cal_board_numbers(rows)))


def time_extremes(kind: str, percents: range) -> bool:
    boards = [
        Board(width, height, min(max(width * height * percent // 100, 1), width * height - 9))
        for width, height in [(5, 5), (10, 10), (30, 16), (5, 100), (50, 50), (80, 80), (100, 100)]
        for percent in percents
    ]
    count = 2 if kind == "fair" else 1
    results = [(board, each) for board in boards for each in deals(board, count, "hard", kind)]
    refusals = [(each.seconds, str(board)) for board, each in results if each.layout is None]
    slowest = max(each.seconds for _, each in results)
    worst = "; the slowest in {:.2f} s, on {}".format(*max(refusals)) if refusals else ""
    return report(
        f"{kind}, {percents[0]}% to {percents[-1]}% gophers: "
        f"refused {len(refusals)} of {len(results)}{worst}. "
        f"Slowest answer {slowest:.2f} s (limit 2 s)",
        slowest <= 2,
    )


def report(line: str, met: bool) -> bool:
    print("ok    " if met else "MISSED", line, flush=True)
    return met


def fair_deals(peer: str) -> list[bool]:
    return [
        compare_speed(peer, EXPERT, 1000, 0.5),
        compare_speed(peer, DENSE, 200, 0.3),
        compare_speed(peer, HUGE, 50, 0.3),
        check_fairness(EXPERT, 1000),
        check_fairness(BEGINNER, 200),
        check_fairness(INTERMEDIATE, 200),
        check_fairness(DENSE, 200),
        check_fairness(HUGE, 20),
        compare_3bv(BEGINNER, 60_000),
        compare_3bv(INTERMEDIATE, 15_000),
        compare_3bv(EXPERT, 5000),
        time_extremes("fair", range(30, 100, 10)),
    ]


def graded_deals(peer: str) -> list[bool]:
    return [
        *(compare_speed(peer, one, 500, 3, grade, 5) for grade in GRADES[:2] for one in PRESETS),
        *(check_grade(grade, board, 500) for grade in GRADES for board in PRESETS),
        *(compare_3bv(EXPERT, 500, grade, 0.12) for grade in GRADES),
        *map(check_advice, GRADES),
        *(time_extremes(grade, range(5, 90, 20)) for grade in GRADES),
    ]


def logic_deals(_peer: str) -> list[bool]:
    measures = (escape_logic.time_deals, escape_logic.check_deals)
    return [report(*measure(size, 500)) for size in ("classic", "small") for measure in measures]


def main() -> int:
    parts = {"fair": fair_deals, "graded": graded_deals, "logic": logic_deals}
    if not parts.keys() >= set(chosen := sys.argv[1:] or parts):
        sys.exit(__doc__)
    peer = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if peer is None:
        sys.exit("sgt-mines is not on PATH or in /usr/games. Install the sgt-puzzles package.")
    met = [each for name in chosen for each in parts[name](peer)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
