"""A whole school at once: 300 students in 10 classes, a move a second each, with teachers watching.

It runs on a fresh site, on one that stores ten times as much, and beside heavy work with and
without solver processes. Then one large class ages, and starts a round all at once.
Another has a year of assignments, and a third holds a bot tournament. A bystander is timed
beside five slow things that others do.

A request is timed from when it was due. Memory is the peak sum of the server processes' resident
sizes. A dashboard's age is how long it has lacked a move that was already answered. `--beside`
measures a git revision, or a checkout's folder, in turn with this version.

Run: python -m benchmarks.school
"""

import asyncio
import math
import random
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click
import psutil

from benchmarks import assignments, large_class, stalls
from benchmarks.lessons import Lesson, Line, Tally, keep_open, open_lesson, play, watch_dashboard
from benchmarks.site import ROOT, Bot, Running, checked_out, percentile, serving

DENSE_DEAL = {"game": "gopher", "width": 100, "height": 100, "gophers": 8000}


def ended_lessons(port: int, lessons: int, moves: int) -> Iterator[str]:
    """Stores finished lessons, and gives the path of each one's debrief."""
    for seed in range(lessons):
        lesson = open_lesson(port, 1000 + seed)
        for student in lesson.students:
            for move in student.moves[:moves]:
                student.bot.post(f"{student.game}/moves", move=move)
            gopher = next(move for move in student.moves[moves:] if move.startswith("flag"))
            student.bot.post(f"{student.game}/moves", move=gopher.replace("flag", "dig"))
            student.bot.connection.close()
        Bot(port).post(f"{lesson.host}/rounds/end")
        yield f"{lesson.host}/rounds/1"


async def heavy_work(port: int, debriefs: list[str], tally: Tally) -> None:
    """Without a pause: debriefs of 30 reviews each, and deals that use up the dealer's budget."""
    line = Line(port)
    while True:
        if debriefs:
            status = await line.ask(debriefs.pop())
            tally.errors += status != 200
            tally.heavy += 1
        status = await line.ask("/games", DENSE_DEAL | {"seed": random.random()})
        tally.errors += status not in (201, 422)
        tally.heavy += 1


async def watch_memory(pid: int, tally: Tally) -> None:
    while True:
        server = psutil.Process(pid)
        with suppress(psutil.NoSuchProcess):
            family = [server, *server.children(recursive=True)]
            tally.peak_bytes = max(tally.peak_bytes, sum(p.memory_info().rss for p in family))
        await asyncio.sleep(2)


async def teach(server: Running, lessons: list[Lesson], seconds: int, debriefs: list[str]) -> Tally:
    tally, port, visitors = Tally(), server.port, []
    for lesson in lessons:
        visitors.append(watch_dashboard(port, lesson, seconds, tally))
        visitors.append(keep_open(Line(port), lesson.projector, seconds, tally))
        visitors += [play(port, student, seconds, tally) for student in lesson.students]
    background = [asyncio.create_task(watch_memory(server.pid, tally))]
    if debriefs:
        background += [asyncio.create_task(heavy_work(port, debriefs, tally)) for _ in range(2)]
    await asyncio.gather(*visitors)
    for task in background:
        if not task.cancel():
            task.result()
    return tally


def run(
    name: str,
    classes: int,
    seconds: int,
    *,
    stored: int = 0,
    heavy: bool = False,
    solvers: int = 2,
    checkout: Path = ROOT,
) -> float:
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data), checkout=checkout, BURROW_SOLVERS=str(solvers)) as server,
    ):
        debriefs = list(ended_lessons(server.port, stored, moves=100 if heavy else 3))
        lessons = [open_lesson(server.port, seed) for seed in range(classes)]
        tally = asyncio.run(teach(server, lessons, seconds, debriefs if heavy else []))
        turns = [s.bot.get(s.game)["turn"] for lesson in lessons for s in lesson.students]
    median, worst = (percentile(tally.moves, share) * 1000 for share in (0.5, 0.99))
    print(
        f"{name}: {len(tally.moves):,} moves, {tally.acknowledged - sum(turns)} lost, "
        f"{tally.errors} errors; median {median:.1f} ms, 99th percentile {worst:.0f} ms "
        f"(polls {percentile(tally.polls, 0.99) * 1000:.0f} ms); "
        f"dashboards at most {max(tally.ages):.1f} s old; {tally.peak_bytes / 1e6:.0f} MB"
        + (f"; {tally.heavy} heavy requests" if heavy else ""),
        flush=True,
    )
    return median


def compare(version: str, classes: int, seconds: int) -> None:
    """Both versions with this many classes, and then with a third more."""
    with checked_out(version) as other:
        for count in (classes, math.ceil(classes * 4 / 3)):
            run(f"{version}, {count} classes", count, seconds, checkout=other)
            run(f"This version, {count} classes", count, seconds)


@click.command()
@click.option("--seconds", type=click.IntRange(12, 200), default=120, show_default=True)
@click.option("--classes", type=click.IntRange(1, 40), default=10, show_default=True)
@click.option("--large-only", is_flag=True, help="Only the large class.")
@click.option("--assignments-only", is_flag=True, help="Only the markbook and the tournament.")
@click.option("--stall", type=click.Choice([*stalls.STALLS]), multiple=True, help="Only these.")
@click.option("--beside", metavar="VERSION", help="Only compare with a checkout or git revision.")
def main(
    seconds: int,
    classes: int,
    large_only: bool,
    assignments_only: bool,
    stall: tuple[str, ...],
    beside: str | None,
) -> None:
    if stall:
        stalls.run(stall)
        return
    if beside:
        compare(beside, classes, seconds)
        return
    if not large_only:
        assignments.markbook()
        assignments.tournament()
    if assignments_only:
        return
    large_class.ageing()
    large_class.rush()
    if large_only:
        return
    stalls.run(stalls.STALLS)
    print("Targets: no error, no lost move, 99th percentile under 100 ms, under 200 MB,")
    print("and no dashboard more than 3 s old.")
    fresh = run("Fresh site", classes, seconds)
    full = run("Ten times the data", classes, seconds, stored=9 * classes)
    print(f"  Its median is {full / fresh:.2f}× that of the fresh site.")
    run("Beside heavy work", classes, seconds // 4, stored=3, heavy=True)
    run("The same with BURROW_SOLVERS=0", classes, seconds // 12, stored=3, heavy=True, solvers=0)


if __name__ == "__main__":
    main()
