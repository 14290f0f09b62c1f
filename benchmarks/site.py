"""A real server on loopback for the HTTP benchmarks, and a client that plays on it."""

import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from benchmarks import bare
from webapp.engine import links
from webapp.engine.board import layout_of
from webapp.engine.grid import cell_at
from webapp.engine.playthrough import advance, begin
from webapp.engine.protocol import Move

ROOT = Path(__file__).parents[1]


class Running(NamedTuple):
    port: int
    pid: int


def site_with_peer() -> Callable[..., Iterable[bytes]]:
    """Burrow and the empty route at one origin, so that a page may fetch either."""
    from webapp.cli.servers import ready_site

    burrow, empty = ready_site(), {bare.EMPTY_ROUTE: bare.app}
    return lambda environ, start: empty.get(environ["PATH_INFO"], burrow)(environ, start)


def serving(
    data: Path, *, with_peer: bool = False, checkout: Path = ROOT, **settings: str
) -> AbstractContextManager[Running]:
    command = "benchmarks.site" if with_peer else "webapp serve --port"
    return _running(command.split(), {"BURROW_DATA": str(data)} | settings, checkout)


@contextmanager
def checked_out(version: str) -> Iterator[Path]:
    """Another Burrow to measure, given as its folder or as a git revision."""
    with tempfile.TemporaryDirectory() as folder:
        if Path(version, "webapp").is_dir():
            yield Path(version)
        else:
            archive = subprocess.check_output(["git", "archive", version], cwd=ROOT)
            subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
            yield Path(folder)


def serving_bare() -> AbstractContextManager[Running]:
    """The empty route alone, on a plain granian with 4 threads."""
    options = "--interface wsgi --blocking-threads 4 --log-level error benchmarks.bare:app --port"
    return _running(["granian", *options.split()], {}, ROOT)


@contextmanager
def _running(command: list[str], settings: dict[str, str], folder: Path) -> Iterator[Running]:
    """Runs a Python module, with a free port as its last argument."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # Never the caller's own settings: they could name a real site's database.
    environment = {name: text for name, text in os.environ.items() if "BURROW_" not in name}
    environment.pop("DATABASE_URL", None)
    with subprocess.Popen(
        [sys.executable, "-m", *command, str(port)],
        cwd=folder,
        env=environment | settings,
        stdout=subprocess.DEVNULL,
    ) as server:
        try:
            _wait_for(port)
            yield Running(port, server.pid)
        finally:
            server.terminate()


class Bot:
    """One cookie on one connection."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookie = ""

    def get(self, url: str) -> Any:
        return self._send("GET", url, None)

    def post(self, url: str, **fields: object) -> Any:
        return self._send("POST", url, urlencode(fields))

    def _send(self, method: str, url: str, body: str | None) -> Any:
        headers = {
            "Accept": "application/json",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": self.cookie,
        }
        self.connection.request(method, urlsplit(url).path, body, headers)
        response = self.connection.getresponse()
        answer = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{method} {url} gave {response.status}: {answer[:200]!r}")
        self.cookie = (response.getheader("Set-Cookie") or self.cookie).partition(";")[0]
        return json.loads(answer)


def winning_moves(link: str) -> list[str]:
    """A whole Gopher Hunt game, row by row: each gopher flagged, each other cell dug."""
    board = links.decode(link)
    play, moves = begin(board), []
    for index, hidden in enumerate(layout_of(board).cells):
        if play.status == "playing" and play.state[index] == "+":
            move = Move("flag" if hidden == "*" else "dig", cell_at(index, play.layout.width))
            play = advance(play, move, now=0)
            moves.append(str(move))
    return moves


def bot_fields(move: str, turn: int) -> dict[str, object]:
    """A move as a careful bot posts it, to get the whole view back."""
    return {"move": move, "turn": turn, "key": f"move-{turn}"}


def script_fields(move: str, turn: int) -> dict[str, object]:
    """A move as the page script posts it."""
    return bot_fields(move, turn) | {"patch": 1}


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(int(share * len(ordered)), len(ordered) - 1)]


def _wait_for(port: int) -> None:
    for _ in range(300):
        try:
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request("GET", "/healthz")
            connection.getresponse().close()
            return
        except OSError:
            time.sleep(0.1)
    raise RuntimeError("The server did not start.")


if __name__ == "__main__":
    from webapp.cli.servers import run_granian

    run_granian("127.0.0.1", int(sys.argv[1]), 1, "benchmarks.site:site_with_peer")
