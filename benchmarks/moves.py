"""Moves over HTTP: how many a second, and whether any kind of game makes them slower.

wrk plays whole expert games, as bots that take the JSON view and then as the page script does.
The peer is a bare Flask app's empty route, on a granian of its own. Every move is checked to be
accepted and stored, and figures are medians of the rounds. `--database-url` measures PostgreSQL.

Needs wrk. Run: python -m benchmarks.moves
"""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import urlencode

import click

from benchmarks.bare import EMPTY_ROUTE
from benchmarks.site import Bot, bot_fields, script_fields, serving, serving_bare, winning_moves

CONNECTIONS = 16
GAMES_A_CONNECTION = 8
SECONDS = 4
SAMPLES = 100
EXPERT = {"preset": "expert"}
HUGE = {"width": "100", "height": "100", "gophers": "2000"}


def wrk(port: int, scripts: list[list[str]]) -> tuple[int, float]:
    """How many posts were answered, and in how many seconds. Any failure ends the benchmark."""
    with tempfile.TemporaryDirectory() as folder:
        for number, lines in enumerate(scripts):
            Path(folder, str(number)).write_text("\n".join(lines))
        options = f"-t{len(scripts)} -c{len(scripts)} -d{SECONDS}s http://127.0.0.1:{port}"
        script = str(Path(__file__).with_name("replay.lua"))
        output = subprocess.check_output(["wrk", "-s", script, *options.split(), "--", folder])
    answered, seconds, failed = output.split()[-3:]
    if int(failed):
        raise click.ClickException(f"{int(failed)} of {int(answered)} posts failed.")
    return int(answered), float(seconds)


def moves_a_second(port: int, fields: Callable[[str, int], dict[str, object]]) -> float:
    bots, scripts, games = [Bot(port) for _ in range(CONNECTIONS)], [], []
    for bot in bots:
        lines = []
        for seed in range(GAMES_A_CONNECTION):
            view = bot.post("/games", game="gopher", seed=seed, **EXPERT)
            games.append((bot, f"/games/{view['id']}"))
            lines += [
                f"/games/{view['id']}/moves {bot.cookie} {urlencode(fields(move, turn))}"
                for turn, move in enumerate(winning_moves(view["link"]))
            ]
        scripts.append(lines)
    answered, seconds = wrk(port, scripts)
    stored = sum(bot.get(path)["turn"] for bot, path in games)
    if stored < answered:
        raise click.ClickException(f"{answered} moves were answered, but {stored} were stored.")
    return answered / seconds


def empty_posts_a_second(port: int) -> float:
    # No body: the server can drop a connection whose body was never read.
    answered, seconds = wrk(port, [[f"{EMPTY_ROUTE} burrow=none "]] * CONNECTIONS)
    return answered / seconds


def timed_moves(port: int, size: dict[str, str], *, late: bool, games: int) -> Iterator[float]:
    """Sets a game up now, and times one of its first or last moves at each `next`."""

    def timed(turn: int) -> float:
        began = time.perf_counter()
        bot.post(f"/games/{view['id']}/moves", **script_fields(moves[turn], turn))
        return time.perf_counter() - began

    bot = Bot(port)
    for seed in range(games):
        view = bot.post("/games", game="gopher", seed=games - seed, **size)
    moves = winning_moves(view["link"])
    first = len(moves) - SAMPLES if late else 0
    for turn in range(first):
        timed(turn)
    # The server would drop it while the other games are set up.
    bot.connection.close()
    return map(timed, range(first, first + SAMPLES))


def compare_kinds_of_move(port: int) -> None:
    kinds = {
        "early on 100 × 100": timed_moves(port, HUGE, late=False, games=1),
        "late on 100 × 100": timed_moves(port, HUGE, late=True, games=1),
        "late on expert": timed_moves(port, EXPERT, late=True, games=1),
        "with 20 games in the session": timed_moves(port, EXPERT, late=False, games=20),
    }
    early = timed_moves(port, EXPERT, late=False, games=1)
    # Taking turns, so that the machine's moods fall on every kind alike.
    base, *others = map(
        statistics.median, zip(*zip(early, *kinds.values(), strict=True), strict=True)
    )
    print(f"An early expert move: median {base * 1000:.2f} ms")
    for name, median in zip(kinds, others, strict=True):
        print(f"  {name}: {median / base:.2f}× (target: at most 2×)")


@click.command()
@click.option("--rounds", default=5, show_default=True)
@click.option("--database-url", default="", help="An empty PostgreSQL database, not SQLite.")
def main(rounds: int, database_url: str) -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data), BURROW_DATABASE_URL=database_url) as server,
        serving_bare() as peer,
    ):
        of_bots, of_pages = [], []
        for _ in range(rounds):
            bots = moves_a_second(server.port, bot_fields)
            empty = empty_posts_a_second(peer.port)
            pages = moves_a_second(server.port, script_fields)
            of_bots.append(bots / empty)
            of_pages.append(pages / empty)
            print(
                f"A second: {bots:,.0f} bots' moves, {pages:,.0f} pages' moves, {empty:,.0f} empty"
            )
        print(f"Bots: median {statistics.median(of_bots):.3f}× (target: at least 0.18×)")
        print(f"Pages: median {statistics.median(of_pages):.3f}×")
        compare_kinds_of_move(server.port)


if __name__ == "__main__":
    main()
