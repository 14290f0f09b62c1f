"""Behind PgBouncer in transaction mode, where any transaction may get any connection."""

import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import make_url, text

from tests.classroom.school import WINNING, Teacher
from tests.support import postgres
from tests.support.player import Player
from tests.support.programs import burrow, find_program
from tests.support.server import free_port, wait_until
from tests.support.sql import run_sql

CONFIG = """
[databases]
burrow = host={url.host} port={port} dbname={url.database} user={url.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
"""


@pytest.fixture
def pooled_url():
    """An empty database, behind a PgBouncer of this test's own."""
    program, listen = find_program("pgbouncer"), free_port()
    user = "nobody" if os.geteuid() == 0 else None  # PgBouncer refuses to run as root.
    with postgres.fresh_database() as direct, tempfile.TemporaryDirectory() as folder:
        url, config, log = make_url(direct), Path(folder, "pgbouncer.ini"), Path(folder, "log")
        password = f"password={url.password}" if url.password else ""
        Path(folder).chmod(0o755)
        config.write_text(
            CONFIG.format(url=url, port=url.port or 5432, password=password, listen=listen)
        )
        with (
            log.open("w") as output,
            subprocess.Popen([program, config], user=user, stderr=output) as pooler,
        ):
            try:
                wait_until(lambda: "process up" in log.read_text())
                yield f"postgresql://burrow@127.0.0.1:{listen}/burrow"
            finally:
                pooler.kill()


def test_an_empty_database_is_migrated_and_a_class_plays(pooled_url, make_app):
    app = make_app(database_url=pooled_url)
    teacher = Teacher(app)
    teacher.open()
    with ThreadPoolExecutor(4) as threads:
        views = threads.map(lambda name: teacher.admit(name).begin(*WINNING), "ABCDEFGH")
        assert [view["status"] for view in views] == ["won"] * 8

    with app.extensions["burrow"].database.write() as tx:
        assert tx.value(text("SHOW lock_timeout")) == "4s"
    assert run_sql(app, "SHOW lock_timeout") == [("0",)], "nothing is left for other clients"


def test_a_site_moves_from_sqlite(pooled_url, make_app):
    app = make_app()
    players = [Player(app) for _ in range(8)]
    views = [player.start() for player in players]
    site = app.extensions["burrow"]
    site.close()
    moved = burrow("move-to-postgres", "--data", site.settings.data, BURROW_DATABASE_URL=pooled_url)
    assert moved.returncode == 0, moved.stderr
    after = Player(make_app(database_url=pooled_url))
    for player, view in zip(players, views, strict=True):
        after.client.set_cookie("burrow", player.client.get_cookie("burrow").value)
        assert after.get(f"/games/{view['id']}").json == view
