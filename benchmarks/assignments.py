"""A year's markbook, and a bot tournament beside a live class."""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from typing import Any

import click

from benchmarks.large_class import Hosted, host_a_class
from benchmarks.lessons import STUDENTS, Lesson, Line, Tally, keep_open, open_lesson, play
from benchmarks.site import ROOT, Bot, bot_fields, checked_out, percentile, serving
from webapp.course.lessons import LESSONS

SEATS, ASSIGNMENTS = 35, 60
YEAR = (15, ASSIGNMENTS, 180)
PUZZLES_EACH = 2
DEALT_ASSIGNMENTS = 8
"""They fill each student's record of techniques. The rest are one quick board, to save time."""
TOURNAMENT = {"game": "gopher", "preset": "small", "deal": "tricky", "seed": "cup", "boards": 100}
TOURNAMENT_SECONDS = 30


def markbook(beside: Iterable[str] = ()) -> None:
    print(f"Targets: with {SEATS} students and {ASSIGNMENTS} assignments, the markbook takes at")
    print("most 0.7× as long as one that shows them all, and no longer as the year goes on.")
    with ExitStack() as stack:
        port = _serve(stack)
        year = {count: _after(port, count) for count in YEAR}
        pages: dict[str, Callable[[Hosted], str]] = {
            "The markbook": lambda one: f"{one.host}/markbook",
            "Its CSV file": lambda one: f"{one.host}/markbook.csv",
            "The Canvas file": lambda one: f"{one.host}/markbook.csv?format=canvas",
            "A student's page": lambda one: one.class_page,
            "Its 304": lambda one: one.class_page,
        }
        for name, path_in in pages.items():
            visits = [(Line(port, one.students[0].cookie), path_in(one)) for one in year.values()]
            medians = asyncio.run(_medians(visits, changed=name != "Its 304"))
            usual = medians[YEAR.index(ASSIGNMENTS)]
            figures = (
                f"{median:.1f} ms ({median / usual:.2f}×) with {count}"
                for count, median in zip(YEAR, medians, strict=True)
            )
            print(f"  {name}: {', '.join(figures)}", flush=True)
        for version in beside:
            other = _serve(stack, stack.enter_context(checked_out(version)))
            sites = {port: year[ASSIGNMENTS], other: _after(other, ASSIGNMENTS)}
            visits = [(Line(at), f"{hosted.host}/markbook") for at, hosted in sites.items()]
            ours, theirs = asyncio.run(_medians(visits, changed=True))
            print(
                f"  The markbook: {ours:.1f} ms, and {theirs:.1f} ms in {version}: "
                f"{ours / theirs:.2f}×",
                flush=True,
            )


def _serve(stack: ExitStack, checkout: Path = ROOT) -> int:
    data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    server = serving(data, checkout=checkout, BURROW_GAMES_PER_MINUTE="10000")
    return stack.enter_context(server).port


def _after(port: int, assignments: int) -> Hosted:
    """A class in which everyone has worked at each. One in four is a lesson, and one is open."""
    hosted, lessons = host_a_class(port, SEATS, 0), cycle(LESSONS)
    for number in range(1, assignments + 1):
        boards: dict[str, object] = {"game": "gopher", "boards": 2}
        if number > DEALT_ASSIGNMENTS:
            boards = {"game": "gopher", "layout": "S*\n.."}
        terms = boards if number % 4 else {"lesson": next(lessons)}
        hosted.teacher.post(f"{hosted.host}/assignments", **terms)
        for bot in hosted.students:
            _work_blindly(bot, f"{hosted.class_page}/assignments/{number}/next", terms)
        hosted.teacher.post(f"{hosted.host}/assignments/{number}/close")
    hosted.teacher.post(f"{hosted.host}/assignments", game="gopher")
    # Or the page would be timed while it waits for marks.
    while hosted.teacher.get(f"{hosted.host}/markbook")["skills"][0]["made"] is None:
        time.sleep(1)
    return hosted


def _work_blindly(bot: Bot, next_url: str, terms: Mapping[str, Any]) -> None:
    is_lesson = "lesson" in terms
    for _ in range(PUZZLES_EACH if is_lesson else terms.get("boards", 1)):
        view = bot.post(next_url)
        if is_lesson:
            bot.post(f"/puzzles/{view['id']}/answer", safe="{} {}".format(*view["ask"][0]))
        while view.get("status") == "playing":
            covered = [index for index, symbol in enumerate("".join(view["rows"])) if symbol == "+"]
            y, x = divmod(random.choice(covered), view["width"])
            view = bot.post(f"/games/{view['id']}/moves", move=f"{x} {y}")
    bot.connection.close()


async def _medians(visits: list[tuple[Line, str]], *, changed: bool) -> list[float]:
    """In milliseconds. The classes take turns, so that all meet the machine at the same speed."""
    times: list[list[float]] = [[] for _ in visits]
    for _ in range(100):
        for (line, path), own in zip(visits, times, strict=True):
            line.etag = '""' if changed else line.etag
            start = time.perf_counter()
            assert await line.ask(path) in (200, 304)
            own.append(1000 * (time.perf_counter() - start))
    return list(map(statistics.median, times))


def tournament() -> None:
    print(f"Target: {STUDENTS} bots playing flat out leave a live class's p99 under 150 ms.")
    with tempfile.TemporaryDirectory() as data, serving(Path(data)) as server:
        wins = _winning_games(host_a_class(server.port, 1, 0))
        for name, bots in (("Alone", 0), ("Beside the bots", STUDENTS)):
            hosted, live = host_a_class(server.port, bots, 0), open_lesson(server.port, bots)
            hosted.teacher.post(f"{hosted.host}/assignments", **TOURNAMENT)
            tally = asyncio.run(_side_by_side(server.port, hosted, wins, live))
            print(
                f"  {name}: {tally.errors} errors; "
                f"median {percentile(tally.moves, 0.5) * 1000:.0f} ms, "
                f"99th percentile {percentile(tally.moves, 0.99) * 1000:.0f} ms; "
                f"{tally.heavy / TOURNAMENT_SECONDS:.0f} bot moves a second",
                flush=True,
            )


def _winning_games(scouts: Hosted) -> list[list[str]]:
    """The coach's moves on each board, so that the bots spend no time in thought."""
    scouts.teacher.post(f"{scouts.host}/assignments", **TOURNAMENT, hints=1)
    (bot,), games = scouts.students, []
    for _ in range(100):
        view, moves = bot.post(f"{scouts.class_page}/assignments/1/next"), []
        while view["status"] == "playing":
            moves.append(bot.post(f"/games/{view['id']}/hint")["move"])
            view = bot.post(f"/games/{view['id']}/moves", move=moves[-1])
        games.append(moves)
    return games


async def _side_by_side(port: int, hosted: Hosted, wins: list[list[str]], live: Lesson) -> Tally:
    tally, seconds = Tally(), TOURNAMENT_SECONDS
    ends_at = time.perf_counter() + seconds

    async def flat_out(line: Line) -> None:
        for moves in wins:
            started = await line.ask(f"{hosted.class_page}/assignments/1/next", {"bot": 1})
            tally.errors += started != 201
            url = f"{line.location}/moves"
            for turn, move in enumerate(moves):
                if time.perf_counter() > ends_at:
                    return
                status = await line.ask(url, bot_fields(move, turn))
                tally.errors += status != 200
                tally.heavy += 1

    watched = (live.host, live.projector, f"{hosted.host}/assignments/1")
    await asyncio.gather(
        *(flat_out(Line(port, bot.cookie)) for bot in hosted.students),
        *(play(port, student, seconds, tally) for student in live.students),
        *(keep_open(Line(port), page, seconds, tally) for page in watched),
    )
    return tally


@click.command()
@click.option("--beside", metavar="VERSION", multiple=True, help="A checkout or git revision.")
def main(beside: tuple[str, ...]) -> None:
    """The markbook alone. `benchmarks.school` runs the tournament too."""
    markbook(beside)


if __name__ == "__main__":
    main()
