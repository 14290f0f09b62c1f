"""How long `burrow check` takes on right programs, beside the time of those programs alone.

Run `python -m benchmarks.checker`. It needs `cc`.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from webapp.engine.catalog import GAMES
from webapp.exercises.checks.catalog import CHECKS
from webapp.exercises.checks.marking import scripts_of

PROGRAMS = Path(__file__).parents[1] / "tests" / "exercises" / "programs"
TARGET_SECONDS = {"C": 5, "Python": 20}
REPEATS = 3


def checked(game: str, command: list[str]) -> None:
    burrow = [sys.executable, "-m", "webapp", "check", game, "--"]
    subprocess.run([*burrow, *command], check=True, capture_output=True)


def alone(games: list[tuple[Path, str]], command: list[str]) -> None:
    for layout, moves in games:
        subprocess.run([*command, layout], input=moves, text=True, capture_output=True)


def written_games(game: str, folder: Path) -> list[tuple[Path, str]]:
    """The layout file and the input of each game that the checker plays."""
    games = []
    scripts = [script for check in CHECKS[game] for script in scripts_of(game, check)]
    for number, script in enumerate(scripts):
        layout = folder / f"{game}{number}.txt"
        layout.write_text("\n".join([*script.case.rows, ""]))
        games.append((layout, "\n".join([*script.input, ""])))
    return games


def seconds(call: Callable[[], None]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> int:
    met = True
    print(f"The median of {REPEATS}, with Burrow's own start.")
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES:
            games, built = written_games(game, Path(folder)), str(Path(folder, game))
            subprocess.run(["cc", "-O", "-o", built, PROGRAMS / f"{game}.c"], check=True)
            commands = {"C": [built], "Python": [sys.executable, str(PROGRAMS / f"{game}.py")]}
            for language, command in commands.items():
                ours = seconds(partial(checked, game, command))
                own, target = seconds(partial(alone, games, command)), TARGET_SECONDS[language]
                print(
                    f"{game} in {language}: {ours:.2f} s, {ours / target:.2f}× the target of "
                    f"{target} s. Its {len(games)} games alone take {own:.2f} s."
                )
                met = met and ours < target
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
