"""200 players on one challenge, each making a move a second and polling, beside a class as large.

The class's students play one round, and poll for it. Each crowd has a fresh site to itself.
Run: python -m benchmarks.challenge
"""

import asyncio
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import click

from benchmarks.large_class import host_a_class
from benchmarks.lessons import Line, Student, Tally, keep_open, play
from benchmarks.site import Bot, percentile, serving, winning_moves

BOARD = {"game": "gopher", "preset": "expert", "seed": "crowd"}


class Crowd(NamedTuple):
    players: list[Student]
    polled: str
    """What each player asks for."""
    watched: str
    """What one onlooker asks for."""


def in_a_class(port: int, size: int) -> Crowd:
    hosted = host_a_class(port, size, rounds=0)
    hosted.teacher.post(f"{hosted.host}/rounds", **BOARD)
    moves = winning_moves(hosted.teacher.post("/games", **BOARD)["link"])
    players = [_started(bot, f"{hosted.class_page}/play", moves) for bot in hosted.students]
    return Crowd(players, f"{hosted.class_page}/round", hosted.host)


def in_a_challenge(port: int, size: int) -> Crowd:
    """The maker carries a win in, so that everyone races a ghost."""
    maker = Bot(port)
    game = maker.post("/games", **BOARD)
    moves = winning_moves(game["link"])
    for move in moves:
        maker.post(f"/games/{game['id']}/moves", move=move)
    page = urlsplit(maker.post("/challenges", name="Maker", game_id=game["id"])["url"]).path
    players = [_started(Bot(port), f"{page}/play", moves, name=f"No. {n}") for n in range(size)]
    return Crowd(players, f"{page}/race", page)


def watching_the_table(port: int, size: int) -> Crowd:
    """Each player also keeps the challenge's own page open, and polls that."""
    crowd = in_a_challenge(port, size)
    return crowd._replace(polled=crowd.watched)


def _started(bot: Bot, url: str, moves: list[str], **fields: str) -> Student:
    game = bot.post(url, **fields)
    bot.connection.close()
    return Student(bot, f"/games/{game['id']}", moves)


async def _race(port: int, crowd: Crowd, seconds: int) -> Tally:
    tally = Tally()
    pollers = [(Line(port, player.bot.cookie), crowd.polled) for player in crowd.players]
    await asyncio.gather(
        *(play(port, player, seconds, tally) for player in crowd.players),
        *(
            keep_open(line, path, seconds, tally)
            for line, path in [*pollers, (Line(port), crowd.watched)]
        ),
    )
    return tally


def run(name: str, gather: Callable[[int, int], Crowd], size: int, seconds: int) -> None:
    with tempfile.TemporaryDirectory() as data, serving(Path(data)) as server:
        crowd = gather(server.port, size)
        tally = asyncio.run(_race(server.port, crowd, seconds))
        turns = sum(player.bot.get(player.game)["turn"] for player in crowd.players)
    move, slow_move, poll, slow_poll = (
        1000 * percentile(times, share)
        for times in (tally.moves, tally.polls)
        for share in (0.5, 0.99)
    )
    print(
        f"{name}: {len(tally.moves):,} moves, {tally.acknowledged - turns} lost, "
        f"{tally.errors} errors; median {move:.1f} ms, 99th percentile {slow_move:.0f} ms; "
        f"polls {poll:.1f} ms and {slow_poll:.0f} ms",
        flush=True,
    )


@click.command()
@click.option("--players", type=click.IntRange(2, 400), default=200, show_default=True)
@click.option("--seconds", type=click.IntRange(5, 200), default=60, show_default=True)
def main(players: int, seconds: int) -> None:
    print("Target: no error, no lost move, and a 99th percentile like the class's.")
    run("A class", in_a_class, players, seconds)
    run("A challenge", in_a_challenge, players, seconds)
    run("The same, polling the table", watching_the_table, players, seconds)


if __name__ == "__main__":
    main()
