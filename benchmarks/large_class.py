"""The school benchmark's large class: what its rounds add to a page, and all starting at once."""

import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from benchmarks.lessons import POLL_STATUSES, Lesson, Line, Tally, open_lesson, play
from benchmarks.site import Bot, percentile, serving

AGED_SEATS, FEW_ROUNDS, RUSH_SEATS = 100, 5, 500
RUSH_SECONDS = 20
POLL_SECONDS = 1.5
ONE_DIG = {"game": "gopher", "layout": "S.*.\n....\n....\n*..*", "rank": "reasoning"}


class Hosted(NamedTuple):
    teacher: Bot
    host: str
    class_page: str
    students: list[Bot]


def host_a_class(port: int, seats: int, rounds: int) -> Hosted:
    teacher = Bot(port)
    made = teacher.post("/classes", name="Year 7")
    hosted = Hosted(teacher, urlsplit(made["host_url"]).path, f"/classes/{made['code']}", [])
    for number in range(seats):
        hosted.students.append(Bot(port))
        hosted.students[-1].post("/join", code=made["code"], name=f"Student {number}")
        hosted.students[-1].connection.close()
    for _ in range(rounds):
        teacher.post(f"{hosted.host}/rounds", **ONE_DIG)
        for bot in hosted.students:
            game = bot.post(f"{hosted.class_page}/play")
            bot.post(f"/games/{game['id']}/moves", move=random.choice(("2 2", "2 0")))
            bot.connection.close()
        teacher.post(f"{hosted.host}/rounds/end")
    return hosted


def ageing() -> None:
    print("Target: ten times the rounds costs a student at most 1.5×.")
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data), BURROW_GAMES_PER_MINUTE="1000") as server,
    ):
        classes = [host_a_class(server.port, AGED_SEATS, n) for n in (FEW_ROUNDS, 10 * FEW_ROUNDS)]
        for name, page, changed in (
            ("A student's page", "student", True),
            ("Its 304", "student", False),
            ("A 304 for Results", "results", False),
        ):
            young, old = asyncio.run(_medians(server.port, classes, page, changed))
            print(f"  {name}: {young:.1f} ms, then {old:.1f} ms: {old / young:.2f}×", flush=True)


async def _medians(port: int, classes: list[Hosted], page: str, changed: bool) -> list[float]:
    """The classes take turns, so that both meet the machine at the same speed."""
    lines = [Line(port, hosted.students[0].cookie) for hosted in classes]
    times: list[list[float]] = [[] for _ in classes]
    for _ in range(300):
        for hosted, line, own in zip(classes, lines, times, strict=True):
            line.etag = '""' if changed else line.etag
            start = time.perf_counter()
            await (
                line.ask(hosted.class_page)
                if page == "student"
                else line.poll(f"{hosted.host}/results")
            )
            own.append(time.perf_counter() - start)
    return [1000 * statistics.median(own) for own in times]


def rush() -> None:
    print(f"Target: {RUSH_SEATS} start together, with no error, and others' p99 under 250 ms.")
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data), BURROW_GAMES_PER_MINUTE="1000") as server,
    ):
        hosted, others = host_a_class(server.port, RUSH_SEATS, 2), open_lesson(server.port, 0)
        hosted.teacher.post(f"{hosted.host}/rounds", game="gopher", preset="expert", lobby=1)
        tally, waits = asyncio.run(_start_together(server.port, hosted, others))
    print(
        f"  {tally.errors} errors; the last board came after {max(waits):.1f} s; "
        f"others' {len(tally.moves)} moves: median {percentile(tally.moves, 0.5) * 1000:.0f} ms, "
        f"99th percentile {percentile(tally.moves, 0.99) * 1000:.0f} ms",
        flush=True,
    )


async def _start_together(port: int, hosted: Hosted, others: Lesson) -> tuple[Tally, list[float]]:
    """Each student does what the page script does: polls, posts Play, loads the board, polls."""
    lines = [Line(port, bot.cookie) for bot in hosted.students]
    for line in lines:
        await line.ask(hosted.class_page)
    tally, starts_at = Tally(), time.perf_counter() + 2 * POLL_SECONDS
    ends_at = time.perf_counter() + RUSH_SECONDS

    async def poll_until_changed(line: Line, path: str, until: float) -> None:
        status = 304
        while status == 304 and time.perf_counter() < until:
            await asyncio.sleep(POLL_SECONDS)
            status = await line.poll(path)
            tally.errors += status not in POLL_STATUSES

    async def student(line: Line) -> float:
        await asyncio.sleep(POLL_SECONDS * random.random())
        await poll_until_changed(line, hosted.class_page, ends_at)
        tally.errors += await line.ask(f"{hosted.class_page}/play", {"retry": 0}, html=True) != 303
        tally.errors += await line.ask(line.location) != 200
        waited = time.perf_counter() - starts_at
        while time.perf_counter() < ends_at:
            await poll_until_changed(line, f"{hosted.class_page}/round", ends_at)
        return waited

    async def teacher() -> None:
        line = Line(port)
        await asyncio.sleep(starts_at - time.perf_counter())
        tally.errors += await line.ask(f"{hosted.host}/rounds/start", {"round": 3}) != 200
        while time.perf_counter() < ends_at:
            await poll_until_changed(line, hosted.host, ends_at)

    students = asyncio.gather(*map(student, lines))
    await asyncio.gather(
        teacher(), *(play(port, one, RUSH_SECONDS, tally) for one in others.students)
    )
    return tally, await students
