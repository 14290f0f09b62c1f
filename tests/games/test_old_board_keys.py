"""Boards played before an upgrade are still known after it."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.released import VERSIONS, load_site
from tests.support.sql import run_sql
from webapp.engine import saved
from webapp.games.models import board_key
from webapp.infra import clock


@pytest.mark.parametrize("version", VERSIONS)
def test_a_stored_game_has_the_key_that_a_new_one_gets(make_app, tmp_path, monkeypatch, version):
    load_site(version, tmp_path / "data")
    monkeypatch.setattr(clock, "now", lambda: 0)
    stored = run_sql(make_app(), "SELECT board_key, saved FROM games")
    assert len({key for key, _ in stored}) > 3
    assert [key for key, _ in stored] == [board_key(saved.load(data)) for _, data in stored]


def test_a_damaged_game_does_not_stop_the_upgrade(make_app, tmp_path, monkeypatch):
    load_site("0002", tmp_path / "data")
    with closing(sqlite3.connect(tmp_path / "data/burrow.sqlite3")) as database, database:
        count = database.execute("UPDATE games SET saved = substr(saved, 1, turn * 10)").rowcount
    monkeypatch.setattr(clock, "now", lambda: 0)
    assert run_sql(make_app(), "SELECT count(*) FROM games") == [(count,)]
