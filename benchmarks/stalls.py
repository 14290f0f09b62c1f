"""The school benchmark's stalls: what a bystander waits while someone else does something slow.

The bystander is a student who opens the class page, moves and asks for hints, each ten times a
second. The others stall posts halfway, begin a hard assignment together, send names of 40,000
accents, delete thousands of games, or open hard boards with no cookie.
"""

import asyncio
import secrets
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.large_class import Hosted, host_a_class
from benchmarks.lessons import STUDENTS, Line
from benchmarks.site import Bot, percentile, serving, winning_moves
from webapp.engine import links
from webapp.engine.board import SEED_BYTES, seeded
from webapp.engine.catalog import GAMES
from webapp.infra.settings import SQLITE_FILE

SECONDS = 4
PHONES, GAMES_DELETED, COOKIELESS = 300, 9600, 50
ACCENTS = "a" + "\u0301" * 20_000 + "\u0316" * 20_000


class School(NamedTuple):
    port: int
    data: Path
    class_: Hosted


Cause = Callable[[], Awaitable[object]]


def stalled_bodies(school: School) -> Cause:
    head = (
        f"POST {school.class_.class_page}/play HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 100\r\n\r\n"
    )

    async def stall() -> None:
        phones = []
        for _ in range(PHONES):
            phones.append((await asyncio.open_connection("127.0.0.1", school.port))[1])
            phones[-1].write(head.encode())
            await asyncio.sleep(0.01)
        await asyncio.sleep(SECONDS / 2)
        for phone in phones:
            phone.close()
            await asyncio.sleep(0.01)

    return stall


def hard_assignment(school: School) -> Cause:
    hosted = school.class_
    hosted.teacher.post(f"{hosted.host}/assignments", game="gopher", preset="medium", deal="hard")

    async def press_continue(student: Bot) -> None:
        line = Line(school.port, student.cookie)
        assert await line.ask(f"{hosted.class_page}/assignments/1/next", {"key": 1}) == 201

    return lambda: asyncio.gather(*map(press_continue, hosted.students[1:]))


def long_text(school: School) -> Cause:
    hosted, line = school.class_, Line(school.port)
    roster = "\n".join(f"{number}" + "\u0301\u0316" * 35 for number in range(500))

    async def send() -> None:
        code = hosted.class_page.split("/")[-1]
        assert await line.ask("/join", {"code": code, "name": ACCENTS}) == 422
        assert await line.ask("/games", {"game": "gopher", "seed": ACCENTS}) == 422
        assert await line.ask(f"{hosted.host}/students", {"roster": roster, "preview": 1}) == 200

    return lambda: _repeat(send)


def long_deletion(school: School) -> Cause:
    player = Bot(school.port)
    game = player.post("/games", game="gopher", preset="expert", seed=1)
    for move in winning_moves(game["link"]):
        player.post(f"/games/{game['id']}/moves", move=move)
    # Copied, since to play them would take an hour. The site is idle meanwhile.
    with closing(sqlite3.connect(school.data / SQLITE_FILE)) as database, database:
        names = [name for _, name, *_ in database.execute("PRAGMA table_info(games)")]
        copy = ", ".join("hex(randomblob(8))" if n in ("id", "board_key") else n for n in names)
        statement = f"INSERT INTO games SELECT {copy} FROM games WHERE id = ?"
        database.executemany(statement, [[game["id"]]] * (GAMES_DELETED - 1))

    async def delete() -> None:
        assert await Line(school.port, player.cookie).ask("/history/delete", {"key": 1}) == 200

    return delete


def cookieless_deals(school: School) -> Cause:
    async def open_a_link(line: Line) -> None:
        assert await line.ask(_hard_link()) in (200, 503)

    lines = [Line(school.port) for _ in range(COOKIELESS)]
    return lambda: asyncio.gather(*(_repeat(partial(open_a_link, line)) for line in lines))


STALLS = {
    "bodies": (f"{PHONES} posts to the class stall in their bodies", stalled_bodies),
    "assignment": (f"{STUDENTS} students begin a hard assignment", hard_assignment),
    "text": ("Nicknames, seeds and rosters of accents", long_text),
    "deletion": (f"A player deletes {GAMES_DELETED:,} games", long_deletion),
    "cookieless": (f"{COOKIELESS} cookieless visitors keep opening hard boards", cookieless_deals),
}


def run(names: Iterable[str]) -> None:
    print("Target: whatever someone else does, a bystander's 99th percentile is under 250 ms.")
    for name in names:
        title, prepare = STALLS[name]
        with tempfile.TemporaryDirectory() as data, serving(Path(data)) as server:
            school = School(server.port, Path(data), host_a_class(server.port, STUDENTS + 1, 0))
            cause, visits = prepare(school), _visits(school, deals=prepare is cookieless_deals)
            waits, seconds = asyncio.run(_watch(cause, visits))
        worst = (f"{what} {percentile(own, 0.99) * 1000:.0f} ms" for what, own in waits.items())
        print(f"  {title}, for {seconds:.1f} s: {', '.join(worst)}", flush=True)


def _visits(school: School, *, deals: bool) -> dict[str, Callable[[], Awaitable[int]]]:
    """What a student of the same class does meanwhile. No cache has their hint or their deal."""
    student, page = school.class_.students[0], school.class_.class_page
    lines = [Line(school.port, student.cookie) for _ in range(4)]
    boards = (student.post("/games", game="gopher", seed=seed) for seed in range(200))
    games = [f"/games/{board['id']}" for board in boards if board["status"] == "playing"]
    moved = student.post("/games", game="gopher", preset="expert", seed=2)
    moves, hinted = iter(winning_moves(moved["link"])), iter(games)
    visits: dict[str, Callable[[], Awaitable[int]]] = {
        "class page": lambda: lines[0].ask(page),
        "move": lambda: lines[1].ask(f"/games/{moved['id']}/moves", {"move": next(moves)}),
        "hint": lambda: lines[2].ask(f"{next(hinted)}/hint", {"key": 1}),
    }
    return visits | ({"hard deal": lambda: lines[3].ask(_hard_link())} if deals else {})


async def _watch(
    cause: Cause, visits: dict[str, Callable[[], Awaitable[int]]]
) -> tuple[dict[str, list[float]], float]:
    """The seconds that each visit took, and that the cause lasted."""

    async def keep_visiting(visit: Callable[[], Awaitable[int]]) -> list[float]:
        waits: list[float] = []
        while not causing.done():
            asked = time.perf_counter()
            assert await visit() in (200, 304)
            waits.append(time.perf_counter() - asked)
            await asyncio.sleep(0.1)
        return waits

    # Once first, so that the solver processes have started.
    for visit in visits.values():
        await visit()
    start, causing = time.perf_counter(), asyncio.ensure_future(cause())
    waits = await asyncio.gather(*map(keep_visiting, visits.values()))
    await causing
    return dict(zip(visits, waits, strict=True)), time.perf_counter() - start


async def _repeat(action: Cause) -> None:
    until = time.perf_counter() + SECONDS
    while time.perf_counter() < until:
        await action()


def _hard_link() -> str:
    size = GAMES["gopher"].PRESETS["small"]
    return "/b/" + links.encode(seeded("gopher", size, "hard", secrets.token_bytes(SEED_BYTES)))
