"""When the database fails: a clear 503, no false success, and service again by itself."""

import os
import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from flask import flash
from sqlalchemy import event

from tests.support.boards import CORNER, WIDE_OPEN
from tests.support.flagging import CELLS, Flagging
from tests.support.player import Player
from tests.support.programs import find_program
from tests.support.released import load_site
from tests.support.server import WITH_WAITRESS, Client, free_port, wait_until
from tests.support.sql import count_rows, run_sql
from webapp.infra import database


@pytest.mark.parametrize("file", [database.SQLITE_FILE, database.LOCK_FILE])
def test_a_locked_database(monkeypatch, make_app, environment, file):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.1)
    player = Player(app := make_app())
    app.add_url_rule("/added", "added", lambda: flash("Not saved") or "Saved")
    view = player.start(layout=CORNER)
    with closing(sqlite3.connect(Path(environment["BURROW_DATA"]) / file)) as other:
        other.execute("BEGIN IMMEDIATE")
        move = player.client.post(f"/games/{view['id']}/moves", data={"move": "1 1"})
        for response in (move, player.client.get("/added")):
            assert (response.status_code, response.headers["Retry-After"]) == (503, "2")
            assert "did not go through" in response.text
        assert player.get(f"/games/{view['id']}").json == view
    assert player.play(view, "1 1")["turn"] == 1


def test_no_commit_or_checkpoint_is_made_without_the_lock_file(make_app, environment, monkeypatch):
    """So two workers never make them at once, which older SQLite cannot always bear."""
    connect, lock_file = sqlite3.connect, Path(environment["BURROW_DATA"]) / database.LOCK_FILE
    seen = set()

    def note(statement):
        if statement.startswith(("COMMIT", "VACUUM", "PRAGMA wal_checkpoint")):
            with closing(connect(lock_file, timeout=0)) as other_worker:
                try:
                    other_worker.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError:
                    seen.add(statement)
                else:
                    seen.add(f"{statement} with no lock")

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(note)
        return connection

    load_site("0009", lock_file.parent)
    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "connect", watched)
    player = Player(make_app())
    view = player.play(player.start(layout=CORNER), "1 1")
    assert player.post(f"/games/{view['id']}/delete").status_code == 200
    assert seen == {"COMMIT", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"}


def test_each_change_is_flushed_before_its_answer(make_server, tmp_path):
    trace = tmp_path / "trace"
    calls = ("--seccomp-bpf", "-f", "-y", "-o", str(trace), "-e", "trace=fsync,fdatasync,sendto")
    server = make_server(command=[find_program("strace"), *calls, *WITH_WAITRESS]).start()
    game = Flagging(server)
    assert [game.flag(cell) for cell in CELLS[:3]] == [200] * 3
    assert game.client.post("/classes", name="7B").status == 201
    wait_until(lambda: trace.read_text().count("HTTP/1.1 201") == 2)
    before_each_answer = trace.read_text().split("HTTP/1.1 20")[-6:-1]
    assert [bool(re.search(r"sync\(.*-wal>", calls)) for calls in before_each_answer] == [True] * 5


def test_a_full_database(app, player):
    def limit_pages(connection, _record):
        connection.execute(f"PRAGMA max_page_count = {pages + 3}")

    run_sql(app, "VACUUM")
    store, [(pages,)] = app.extensions["burrow"].database, run_sql(app, "PRAGMA page_count")
    event.listen(store.engine, "connect", limit_pages)
    store.close()
    statuses = [
        player.post("/games", game="gopher", layout=WIDE_OPEN).status_code for _ in range(20)
    ]
    assert set(statuses) == {201, 503}
    assert count_rows(app, "games") == statuses.count(201)
    event.remove(store.engine, "connect", limit_pages)
    store.close()
    player.start(layout=WIDE_OPEN)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux's prlimit")
def test_a_disk_that_takes_no_more_bytes(server, environment):
    def limit_files_to(size):
        for process in server.family():
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    game = Flagging(server)
    limit_files_to(
        (Path(environment["BURROW_DATA"]) / "burrow.sqlite3-wal").stat().st_size + 20_000
    )
    assert {game.flag(cell) for cell in CELLS[:60]} == {200, 503}
    limit_files_to(psutil.RLIM_INFINITY)
    assert game.flag(CELLS[-1]) == 200
    server.kill()
    assert game.stored(server.start()) == game.acknowledged


@pytest.fixture
def own_postgres():
    """A PostgreSQL of this test's own: its URL, and `pg_ctl` for it."""
    pytest.importorskip("psycopg")
    pg_ctl, port = find_program("pg_ctl"), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)

        def control(*arguments):
            command = [pg_ctl, "-s", "-D", f"{folder}/data", "-l", f"{folder}/log", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True)

        control("initdb", "-o", "--auth=trust --username=postgres --encoding=UTF8 --no-sync")
        with Path(folder, "data/postgresql.conf").open("a") as config:
            config.write(f"port = {port}\nlisten_addresses = '127.0.0.1'\n")
            config.write("unix_socket_directories = ''\n")
            # So a crash loses every commit that Burrow does not have flushed.
            config.write("synchronous_commit = off\nwal_writer_delay = 10s\n")
        control("start")
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}/postgres", control
        finally:
            control("stop", "-m", "immediate")


def test_a_postgres_crash_and_restart_under_load(own_postgres, make_server):
    url, control = own_postgres
    server = make_server(database_url=url).start()
    game = Flagging(server)
    try:
        statuses = game.race(server, after_fifty=lambda: control("stop", "-m", "immediate"))
        assert set(statuses) == {200, 503}
        assert Client(server.url).get("/healthz").status == 503
        assert game.client.get("/", {"Accept": "text/html"}).status == 503
        assert game.client.get("/static/css/site.css").status == 200
    finally:
        control("start")
    assert game.stored() >= game.acknowledged
    assert game.flag(CELLS[-1]) == 200


def test_a_postgres_restart_between_moves_goes_unnoticed(own_postgres, make_server):
    url, control = own_postgres
    game = Flagging(make_server(database_url=url).start())
    for cell, mode in zip(CELLS, ("fast", "immediate"), strict=False):
        control("restart", "-m", mode)
        assert game.flag(cell) == 200
    assert len(game.stored()) == 2
