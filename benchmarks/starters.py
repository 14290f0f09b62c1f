"""How often the starter bots win, and what `burrow bot` costs beyond a bot's own time.

Run `python -m benchmarks.starters [--games N] [--only rates|cost]`. It needs `cc`.

A bot's own time is that of starting it for each game, with all its turns ready on its input.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.cli.board_options import different_boards
from webapp.engine.playthrough import replay
from webapp.exercises.bots.bot import Bot
from webapp.exercises.bots.offline import play_board, unplayed
from webapp.exercises.bots.protocol import Sight

STARTERS = Path(__file__).parents[1] / "webapp" / "exercises" / "starters"
SEED = "starters"
LEVELS = [
    ("gopher", "small", ("easy", "tricky", "hard", "fair", "classic")),
    ("gopher", "medium", ("easy", "tricky", "hard", "fair", "classic")),
    ("escape", "small", ("logic", "fair", "classic")),
]
TIMED = [("gopher", "small"), ("gopher", "expert"), ("escape", "small"), ("escape", "classic")]


def commands(game: str, folder: Path) -> dict[str, list[str]]:
    program = folder / game
    subprocess.run(["cc", "-O2", "-o", program, STARTERS / f"{game}_bot.c"], check=True)
    return {"Python": [sys.executable, str(STARTERS / f"{game}_bot.py")], "C": [str(program)]}


def burrow_bot(options: str, command: list[str], folder: Path) -> dict[str, int]:
    file = folder / "results.json"
    burrow = [sys.executable, "-m", "webapp", "bot", "--seed", SEED, "--json", str(file)]
    subprocess.run([*burrow, *options.split(), "--", *command], check=True, capture_output=True)
    results: dict[str, int] = json.loads(file.read_text())
    return results


def rates(games: int, folder: Path) -> None:
    for game, preset, levels in LEVELS:
        # Both starters make the same moves, and this one is quicker.
        command = commands(game, folder)["C"]
        for level in levels:
            options = f"{game} --preset {preset} --deal {level} --count {games}"
            results = burrow_bot(options, command, folder)
            print(
                f"{game} {preset} {level}, of {games}: the starter won "
                f"{results['won'] / games:.1%}, and the coach {results['coach_won'] / games:.1%}",
                flush=True,
            )


def inputs(game: str, preset: str, games: int, command: list[str]) -> list[bytes]:
    boards = different_boards({"game": game, "preset": preset, "seed": SEED})
    plays = [play_board(Bot(command, 60), start)[0] for start in unplayed(boards, games)]
    turns = ([past.view() for _, past in replay(play)][:-1] for play in plays)
    return ["".join(Sight.of_view(game, view).text for view in views).encode() for views in turns]


def alone(command: list[str], sent: list[bytes]) -> None:
    for turns in sent:
        subprocess.run(command, input=turns, check=True, capture_output=True)


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and seconds of the child processes' CPU."""

    def cpu() -> float:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return used.ru_utime + used.ru_stime

    began, before = time.perf_counter(), cpu()
    work()
    return time.perf_counter() - began, cpu() - before


def cost(games: int, folder: Path) -> None:
    for game, preset in TIMED:
        bots = commands(game, folder)
        sent = inputs(game, preset, games, bots["C"])
        for language, command in bots.items():
            own, own_cpu = timed(partial(alone, command, sent))
            options = f"{game} --preset {preset} --count {games}"
            whole, whole_cpu = timed(partial(burrow_bot, options, command, folder))
            print(
                f"{game} {preset}, {games} games, {language}: {own:.2f} s alone, {whole:.2f} s in "
                f"burrow bot ({whole / own:.1f}×); CPU {own_cpu:.2f} s and {whole_cpu:.2f} s",
                flush=True,
            )


def main() -> None:
    parts = {"rates": (rates, 300), "cost": (cost, 100)}
    parser = argparse.ArgumentParser(description="Plays the starter bots with `burrow bot`.")
    parser.add_argument("--games", type=int, help="default: 300 for rates, and 100 for cost")
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    if options.games is not None and options.games < 1:
        parser.error("it takes at least 1 game")
    with TemporaryDirectory() as folder:
        for name, (measure, games) in parts.items():
            if options.only in (None, name):
                measure(options.games or games, Path(folder))


if __name__ == "__main__":
    main()
