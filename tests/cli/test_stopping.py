"""Ctrl-C and a closed terminal, which signal every process of the site at once."""

import os
import signal
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.flagging import Flagging
from tests.support.server import WITH_WAITRESS, Client, is_running, wait_until
from webapp.cli.stopping import STOP_SECONDS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")

HEAVY_DEAL = {"game": "gopher", "width": 30, "height": 16, "gophers": 170, "seed": "heavy"}


@pytest.mark.parametrize(
    ("command", "stop"), [(None, "SIGINT"), (None, "SIGHUP"), (WITH_WAITRESS, "SIGHUP")]
)
def test_it_finishes_a_move_and_does_not_wait_for_a_stalled_browser(
    make_server, environment, command, stop
):
    server = make_server(command=command).start(own_terminal=True)
    assert Client(server.url).post("/games", **HEAVY_DEAL).status == 201
    family, game = server.family(), Flagging(server)
    file = Path(environment["BURROW_DATA"]) / "burrow.sqlite3"
    with (
        socket.create_connection(("127.0.0.1", server.port)) as stalled,
        closing(sqlite3.connect(file)) as other,
        ThreadPoolExecutor(1) as thread,
    ):
        stalled.sendall(
            b"POST /games HTTP/1.1\r\nHost: burrow\r\nContent-Length: 99\r\n"
            b"Content-Type: application/x-www-form-urlencoded\r\n\r\ngame="
        )
        # The move waits for this lock, so it is in flight when the signal comes.
        other.execute("BEGIN IMMEDIATE")
        move = thread.submit(game.flag, (0, 0))
        time.sleep(0.7)
        os.killpg(server.process.pid, signal.Signals[stop])
        time.sleep(0.1)
        other.rollback()
        assert move.result() == 200
        assert server.process.wait(STOP_SECONDS / 2) == 0
    wait_until(lambda: not any(map(is_running, family)), 5)
    assert server.log.read_text().endswith("Press Ctrl-C to stop.\n")


def test_under_nohup_a_closed_terminal_changes_nothing(make_server):
    command = ["nohup", sys.executable, "-m", "webapp", "serve", "--port", "{port}"]
    server = make_server(command=command).start(own_terminal=True)
    family = server.family()
    os.killpg(server.process.pid, signal.SIGHUP)
    time.sleep(0.5)
    assert server.answers()
    assert server.family() == family
