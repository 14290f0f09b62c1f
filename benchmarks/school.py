"""A whole school at once: 300 students in 10 classes, a move a second each, with teachers watching.

It runs on a fresh site, on one that stores ten times as much, and beside heavy work with and
without solver processes. Run: python -m benchmarks.school
"""

import asyncio
import random
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import click
import psutil

from benchmarks.site import Bot, Running, percentile, script_fields, serving, winning_moves

STUDENTS = 30
DENSE_DEAL = {"game": "gopher", "width": 100, "height": 100, "gophers": 8000}


class Student(NamedTuple):
    bot: Bot
    game: str
    moves: list[str]


class Lesson(NamedTuple):
    host: str
    projector: str
    students: list[Student]


@dataclass
class Tally:
    moves: list[float] = field(default_factory=list)
    polls: list[float] = field(default_factory=list)
    acknowledged: int = 0
    heavy: int = 0
    errors: int = 0
    peak_bytes: int = 0


class Line:
    """A kept-alive connection, with just enough HTTP that 300 cost the client little."""

    def __init__(self, port: int, cookie: str = "") -> None:
        self.port, self.cookie, self.etag = port, cookie, '""'
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, fields: dict[str, object] | None = None) -> int:
        """Posts the fields for JSON or, with none, polls the page. Gives the status."""
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = urlencode(fields or {})
        writer.write(
            f"{'POST' if fields else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Accept: {'application/json' if fields else 'text/html'}\r\nAccept-Encoding: gzip\r\n"
            f"Cookie: {self.cookie}\r\nIf-None-Match: {self.etag}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        headers = {name.lower(): value for name, value in re.findall(r"\n(.+?): (.*)\r", head)}
        status = int(head.split()[1])
        if status != 304:
            await reader.readexactly(int(headers["content-length"]))
        self.etag = headers.get("etag", self.etag)
        return status


def open_lesson(port: int, seed: int) -> Lesson:
    teacher, board = Bot(port), {"game": "gopher", "preset": "expert", "seed": seed}
    hosted = teacher.post("/classes", name=f"Class {seed}")
    teacher.post(f"{hosted['host_url']}/rounds", **board)
    moves, students = winning_moves(teacher.post("/games", **board)["link"]), []
    for number in range(STUDENTS):
        bot = Bot(port)
        bot.post("/join", code=hosted["code"], name=f"Student {number}")
        game = f"/games/{bot.post('/classes/' + hosted['code'] + '/play')['id']}"
        bot.connection.close()
        students.append(Student(bot, game, moves))
    return Lesson(
        urlsplit(hosted["host_url"]).path, urlsplit(hosted["projector_url"]).path, students
    )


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


async def each_second(
    line: Line, path: str, posts: list[dict[str, object] | None], times: list[float], tally: Tally
) -> None:
    """Times run from when a request was due, so a slow answer also counts against the next."""
    start = time.perf_counter() + random.random()
    for second, fields in enumerate(posts):
        await asyncio.sleep(start + second - time.perf_counter())
        status = await line.ask(path, fields)
        tally.errors += status not in (200, 304)
        tally.acknowledged += bool(fields) and status == 200
        times.append(time.perf_counter() - start - second)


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
        for page in (lesson.host, lesson.projector):
            visitors.append(each_second(Line(port), page, [None] * seconds, tally.polls, tally))
        for bot, game, moves in lesson.students:
            posts: list[dict[str, object] | None] = [
                script_fields(move, turn) for turn, move in enumerate(moves[:seconds])
            ]
            line = Line(port, bot.cookie)
            visitors.append(each_second(line, f"{game}/moves", posts, tally.moves, tally))
    background = [asyncio.create_task(watch_memory(server.pid, tally))]
    if debriefs:
        background += [asyncio.create_task(heavy_work(port, debriefs, tally)) for _ in range(2)]
    await asyncio.gather(*visitors)
    for task in background:
        if not task.cancel():
            task.result()
    return tally


def run(
    name: str, classes: int, seconds: int, *, stored: int = 0, heavy: bool = False, solvers: int = 2
) -> float:
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data), BURROW_SOLVERS=str(solvers)) as server,
    ):
        debriefs = list(ended_lessons(server.port, stored, moves=100 if heavy else 3))
        lessons = [open_lesson(server.port, seed) for seed in range(classes)]
        tally = asyncio.run(teach(server, lessons, seconds, debriefs if heavy else []))
        turns = [s.bot.get(s.game)["turn"] for lesson in lessons for s in lesson.students]
    median, worst = (percentile(tally.moves, share) * 1000 for share in (0.5, 0.99))
    print(
        f"{name}: {len(tally.moves):,} moves, {tally.acknowledged - sum(turns)} lost, "
        f"{tally.errors} errors; median {median:.1f} ms, 99th percentile {worst:.0f} ms "
        f"(polls {percentile(tally.polls, 0.99) * 1000:.0f} ms); {tally.peak_bytes / 1e6:.0f} MB"
        + (f"; {tally.heavy} heavy requests" if heavy else ""),
        flush=True,
    )
    return median


@click.command()
@click.option("--seconds", type=click.IntRange(12, 200), default=120, show_default=True)
@click.option("--classes", type=click.IntRange(1, 20), default=10, show_default=True)
def main(seconds: int, classes: int) -> None:
    print("Targets: no error, no lost move, 99th percentile under 100 ms, under 200 MB.")
    fresh = run("Fresh site", classes, seconds)
    full = run("Ten times the data", classes, seconds, stored=9 * classes)
    print(f"  Its median is {full / fresh:.2f}× that of the fresh site.")
    run("Beside heavy work", classes, seconds // 4, stored=3, heavy=True)
    run("The same with BURROW_SOLVERS=0", classes, seconds // 12, stored=3, heavy=True, solvers=0)


if __name__ == "__main__":
    main()
