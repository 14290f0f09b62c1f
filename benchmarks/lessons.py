"""Classes on a running site, and students who play in them at a steady pace."""

import asyncio
import random
import re
import time
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from benchmarks.site import Bot, script_fields, winning_moves

STUDENTS = 30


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
        self.port, self.cookie, self.etag, self.location = port, cookie, '""', ""
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(
        self, path: str, fields: dict[str, object] | None = None, *, html: bool = False
    ) -> int:
        """Posts the fields for JSON or, with none, polls the page. Gives the status."""
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = urlencode(fields or {})
        wanted = "application/json" if fields and not html else "text/html"
        writer.write(
            f"{'POST' if fields else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Accept: {wanted}\r\nAccept-Encoding: gzip\r\n"
            f"Cookie: {self.cookie}\r\nIf-None-Match: {self.etag}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        headers = {name.lower(): value for name, value in re.findall(r"\n(.+?): (.*)\r", head)}
        status = int(head.split()[1])
        if status != 304:
            await reader.readexactly(int(headers["content-length"]))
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


async def play(port: int, student: Student, seconds: int, tally: Tally) -> None:
    posts: list[dict[str, object] | None] = [
        script_fields(move, turn) for turn, move in enumerate(student.moves[:seconds])
    ]
    line = Line(port, student.bot.cookie)
    await each_second(line, f"{student.game}/moves", posts, tally.moves, tally)
