"""Fair deals: speed against Simon Tatham's Mines, fairness, bias and the cost of a refusal.

Run `python -m benchmarks.dealing`. It needs `sgt-mines`, from Debian's sgt-puzzles.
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
from typing import NamedTuple

import ms_toollib

from benchmarks.deal_checker import is_winnable
from webapp.engine.random_stream import RandomStream
from webapp.solver.fair_v1 import deal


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
# The two dealers take turns, so that a busy moment slows both.
TURNS = 10


def deals(board: Board, count: int, label: str) -> Iterator[Deal]:
    """Fair deals from openings anywhere on the board, as the peer's are."""
    for number in range(count):
        seed = f"{label} {board} {number}"
        opening = random.Random(seed).randrange(board.width * board.height)
        started = time.process_time()
        layout = deal(*board, opening, RandomStream(seed.encode()).draw)
        yield Deal(opening, layout, time.process_time() - started)


def compare_speed(peer: str, board: Board, count: int, target: float) -> bool:
    ours: list[Deal] = []
    theirs: list[float] = []
    for turn in range(TURNS):
        ours += deals(board, count // TURNS, f"speed {turn}")
        command = [peer, "--time-generation", "--generate", str(count // TURNS), str(board)]
        lines = subprocess.check_output(command, text=True).splitlines()
        theirs += [float(line.split()[-1]) for line in lines]
    our_median = statistics.median(each.seconds for each in ours)
    their_median = statistics.median(theirs)
    ratio = our_median / their_median
    return report(
        f"{board}: median {our_median * 1000:.2f} ms, sgt-mines {their_median * 1000:.2f} ms, "
        f"{ratio:.2f}x (target {target}x)",
        ratio <= target and all(each.layout for each in ours),
    )


def check_fairness(board: Board, count: int) -> bool:
    finished = sum(
        layout is not None and is_winnable(board.width, board.height, layout, opening)
        for opening, layout, _ in deals(board, count, "fairness")
    )
    return report(f"{board}: the checker finished {finished} of {count}", finished == count)


def compare_3bv(board: Board, count: int) -> bool:
    shuffler = random.Random(str(board))
    fair, classic = [], []
    for opening, layout, _ in deals(board, count, "bias"):
        assert layout is not None
        fair.append(three_bv(board, layout))
        classic.append(three_bv(board, classic_layout(board, opening, shuffler)))
    fair_mean, classic_mean = statistics.fmean(fair), statistics.fmean(classic)
    bias = fair_mean / classic_mean - 1
    error = math.sqrt((statistics.variance(fair) + statistics.variance(classic)) / count)
    return report(
        f"{board}: mean 3BV {fair_mean:.2f} fair, {classic_mean:.2f} classic, {bias:+.2%} "
        f"(standard error {error / classic_mean:.2%}, {count} boards each, target 1%)",
        abs(bias) <= 0.01,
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


def time_hard_boards() -> bool:
    boards = [
        Board(width, height, min(width * height * percent // 100, width * height - 9))
        for width, height in [(5, 5), (10, 10), (30, 16), (5, 100), (50, 50), (80, 80), (100, 100)]
        for percent in range(30, 100, 10)
    ]
    results = [(board, each) for board in boards for each in deals(board, 2, "hard")]
    refusals = [(each.seconds, str(board)) for board, each in results if each.layout is None]
    slowest = max(each.seconds for _, each in results)
    worst = "; the slowest in {:.2f} s, on {}".format(*max(refusals)) if refusals else ""
    return report(
        f"30% to 90% gophers: refused {len(refusals)} of {len(results)}{worst}. "
        f"Slowest answer {slowest:.2f} s (limit 2 s)",
        slowest <= 2,
    )


def report(line: str, met: bool) -> bool:
    print("ok    " if met else "MISSED", line, flush=True)
    return met


def main() -> int:
    peer = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if peer is None:
        sys.exit("sgt-mines is not on PATH or in /usr/games. Install the sgt-puzzles package.")
    met = [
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
        time_hard_boards(),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
