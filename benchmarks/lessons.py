"""Classes on a running site, and students who play in them at a steady pace."""

import asyncio
import gzip
import random
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from benchmarks.site import Bot, script_fields, winning_moves

STUDENTS = 30
POLL_STATUSES = (200, 304)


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
    ages: list[float] = field(default_factory=list)
    """At each poll's answer, how long the dashboard had lacked a move that was made."""
    answered: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """When each move was acknowledged, by its game's path."""
    heavy: int = 0
    errors: int = 0
    peak_bytes: int = 0

    @property
    def acknowledged(self) -> int:
        return sum(map(len, self.answered.values()))


class Line:
    """A kept-alive connection, with just enough HTTP that 300 cost the client little."""

    def __init__(self, port: int, cookie: str = "") -> None:
        self.port, self.cookie, self.etag, self.location = port, cookie, '""', ""
        self.body = b""
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def poll(self, path: str) -> int:
        """As the page script does."""
        return await self.ask(path, more_headers="Prefer: return=minimal\r\n")

    async def ask(
        self,
        path: str,
        fields: dict[str, object] | None = None,
        *,
        html: bool = False,
        more_headers: str = "",
    ) -> int:
        """Posts the fields for JSON or, with none, gets the page. Gives the status."""
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = urlencode(fields or {})
        wanted = "application/json" if fields and not html else "text/html"
        writer.write(
            f"{'POST' if fields else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Accept: {wanted}\r\nAccept-Encoding: gzip\r\n"
            f"Cookie: {self.cookie}\r\nIf-None-Match: {self.etag}\r\n"
            f"{more_headers}Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        headers = {name.lower(): value for name, value in re.findall(r"\n(.+?): (.*)\r", head)}
        status = int(head.split()[1])
        if status != 304:
            self.body = await reader.readexactly(int(headers["content-length"]))
        self.etag, self.location = headers.get("etag", self.etag), headers.get("location", "")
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


async def play(port: int, student: Student, seconds: int, tally: Tally) -> None:
    """Times run from when a move was due, so a slow answer also counts against the next."""
    line, start = Line(port, student.bot.cookie), time.perf_counter() + random.random()
    for turn, move in enumerate(student.moves[:seconds]):
        await asyncio.sleep(start + turn - time.perf_counter())
        status = await line.ask(f"{student.game}/moves", script_fields(move, turn))
        tally.moves.append(time.perf_counter() - start - turn)
        if status == 200:
            tally.answered[student.game].append(time.perf_counter())
        else:
            tally.errors += 1


async def polls(line: Line, path: str, seconds: int, tally: Tally) -> AsyncIterator[None]:
    """As a page does, it asks again a second after each answer. It yields at each answer."""
    end = time.perf_counter() + seconds
    await asyncio.sleep(random.random())
    while (asked := time.perf_counter()) < end:
        status = await line.poll(path)
        tally.errors += status not in POLL_STATUSES
        tally.polls.append(time.perf_counter() - asked)
        yield
        await asyncio.sleep(1)


async def keep_open(line: Line, path: str, seconds: int, tally: Tally) -> None:
    async for _ in polls(line, path, seconds, tally):
        pass


async def watch_dashboard(port: int, lesson: Lesson, seconds: int, tally: Tally) -> None:
    """Compares the turn on each student's card with the moves that have been acknowledged."""
    line, shown = Line(port), [0] * len(lesson.students)
    async for _ in polls(line, lesson.host, seconds, tally):
        now = time.perf_counter()
        cards = zip(lesson.students, shown, strict=True)
        missing = [at for student, turn in cards for at in tally.answered[student.game][turn:]]
        tally.ages.append(now - min(missing, default=now))
        shown = [int(turn) for turn in re.findall(rb"Turn (\d+)", gzip.decompress(line.body))]
