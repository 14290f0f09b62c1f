"""What was deleted or renamed cannot be read in any file of the data folder."""

import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from tests.challenges import friends
from tests.classroom.assignments import set_work
from tests.classroom.school import WINNING, Teacher
from tests.support.boards import CORNER
from tests.support.flagging import CELLS, Flagging
from tests.support.released import load_site
from tests.support.server import Client, wait_until
from tests.support.sql import count_rows, run_sql
from webapp.infra import clock, database, erasure

# In another process, since to close a file drops every lock that this one has on it.
PRINT_FOLDER = """
import pathlib, sys
for file in pathlib.Path(sys.argv[1]).iterdir():
    sys.stdout.buffer.write(file.read_bytes())
"""


@pytest.fixture
def file(environment):
    return Path(environment["BURROW_DATA"]) / database.SQLITE_FILE


@pytest.fixture
def disk(file):
    """`disk()`: all that the data folder holds, in lower case."""
    command = [sys.executable, "-S", "-c", PRINT_FOLDER, file.parent]
    return lambda: subprocess.check_output(command).lower()


def test_a_classs_words_go_one_by_one(app, disk):
    teacher = Teacher(app, name="Quillfeather")
    students = [teacher.admit(name) for name in ("Zebedee", "Xanthippe", "Wolfram")]
    teacher.open()
    games = [student.begin(*WINNING) for student in students]
    set_work.assign(teacher, title="Vermilion")
    for word, path, fields in (
        (b"zebedee", f"/students/{set_work.seat_id(teacher, 'Zebedee')}/remove", {}),
        (b"xanthippe", f"/students/{set_work.seat_id(teacher, 'Xanthippe')}/rename", {"name": "X"}),
        (b"vermilion", "/assignments/1/delete", {}),
    ):
        assert word in disk()
        teacher.do(path, **fields)
        assert word not in disk()
    assert [one["name"] for one in teacher.see()["students"]] == ["Wolfram", "X"]
    assert students[2].get(f"/games/{games[2]['id']}").json["status"] == "won"
    assert run_sql(app, "PRAGMA foreign_key_check") == []
    teacher.do("/delete")
    assert b"wolfram" not in disk() and b"quillfeather" not in disk()


def test_a_school_id_goes_when_it_is_changed_and_with_its_seat(app, disk):
    teacher = Teacher(app)
    [seat] = teacher.do("/students", roster="Name,ID\nIda,qx-first")["students"]
    assert b"qx-first" in disk()
    row = {"name-0": "Ida", "tick-0": 1, "id-0": "qx-second", "same-0": seat["id"]}
    teacher.do("/students", edited=1, **row)
    assert b"qx-first" not in disk() and b"qx-second" in disk()
    teacher.do(f"/students/{seat['id']}/remove")
    assert b"qx-second" not in disk()


def test_an_entry_and_then_its_challenge(app, player, disk):
    path = friends.make(player, "Marmaduke")
    for name in ("Zebedee", "Wolfram"):
        friends.entrant(app, path, name, *WINNING)
    entry = friends.entries(player, path)["Zebedee"]
    assert player.post(f"{path}/entries/{entry['id']}/remove").status_code == 200
    assert b"zebedee" not in disk() and b"wolfram" in disk()
    assert player.post(f"{path}/delete").status_code == 200
    assert b"wolfram" not in disk() and b"marmaduke" not in disk()


def test_a_game(app, player, disk):
    view = player.play(player.start(layout=CORNER), "1 1")
    [(saved,)] = run_sql(app, "SELECT saved FROM games")
    assert saved.lower() in disk()
    assert player.post(f"/games/{view['id']}/delete").status_code == 200
    assert saved.lower() not in disk()


def test_a_sweep(pass_time, make_app, disk):
    app = make_app(class_days=1)
    Teacher(app).admit("Zebedee")
    for days in (0, 5):
        assert b"zebedee" in disk()
        pass_time(days * clock.DAY)
        app.extensions["burrow"].sweeper.sweep()
    wait_until(lambda: b"zebedee" not in disk())


@pytest.mark.parametrize("small", [True, False])
def test_the_copies_that_sqlite_leaves_when_it_rearranges_a_page(
    make_app, app, disk, monkeypatch, small
):
    """Rows that grow make it do so often. Without the rewrite, some of these names stay."""
    monkeypatch.setattr(erasure, "MOST_ROWS_WHILE_SERVING", 500 if small else 499)
    store, chance = app.extensions["burrow"].database, random.Random(1)
    run_sql(app, "CREATE TABLE notes (id INTEGER PRIMARY KEY, name TEXT, body TEXT)")
    store.close()
    add = text("INSERT INTO notes VALUES (:id, :name, '')")
    grow = text("UPDATE notes SET body = body || printf('%50s', '') WHERE id = :id")
    with store.write() as tx:
        for number in range(1000):
            tx.run(add, id=number, name="Zebedee" if number % 2 else "Wolfram")
        for _ in range(5000):
            tx.run(grow, id=chance.randrange(1000))
    with store.write() as tx:
        tx.run(text("DELETE FROM notes WHERE name = 'Zebedee'"))
    if not small:
        # No move waits for a large table, which is written afresh at the next start.
        assert b"zebedee" in disk()
        make_app()
    assert b"zebedee" not in disk()
    assert count_rows(app, "notes") == 500


def test_moves_do_not_empty_the_log(app, player, file):
    view, log = player.start(layout=CORNER), Path(f"{file}-wal")
    before = log.stat().st_size
    player.play(view, "flag 0 0", "unflag 0 0", "0 0")
    assert log.stat().st_size > before


def test_behind_a_long_reader_play_goes_on_and_the_name_goes_after_it(app, file, disk, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 1)
    teacher = Teacher(app)
    teacher.admit("Zebedee")
    with closing(sqlite3.connect(file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM seats").fetchall()
        teacher.do(f"/students/{set_work.seat_id(teacher, 'Zebedee')}/remove")
        assert teacher.play(teacher.start(layout=CORNER), "0 0")["status"] == "won"
        assert backup.execute("SELECT name FROM seats").fetchall() == [("Zebedee",)]
    wait_until(lambda: b"zebedee" not in disk())


@pytest.mark.parametrize("version", [None, "0009"], ids=["a crash", "an earlier release"])
def test_what_was_left_behind_goes_at_the_start(make_app, file, disk, version):
    if version:
        load_site(version, file.parent)
    else:
        make_app().extensions["burrow"].close()
    crash = f"""
import os, sqlite3, sys
site = sqlite3.connect(sys.argv[1])
site.executescript('''
    PRAGMA journal_mode = WAL; PRAGMA secure_delete = {not version};
    INSERT INTO counters VALUES (replace(printf('%9999s', ''), ' ', 'Zebedee'), 1, 1);
    DELETE FROM counters;
''')
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", crash, file], check=True)
    assert b"zebedee" in disk()
    make_app()
    assert b"zebedee" not in disk()


def test_with_several_workers_and_people_playing(make_server, file, disk):
    server = make_server("--workers", "2").start()
    teacher, games = Client(server.url), [Flagging(server) for _ in range(3)]
    students = teacher.post("/classes", name="7B").json["host_url"] + "/students"
    seats = teacher.post(students, roster="\n".join(f"Zebedee {c}" for c in "ABCDEF")).json

    def play(game):
        return {(game.flag(cell), game.client.get(game.path).status) for cell in CELLS[:60]}

    with ThreadPoolExecutor(3) as threads:
        statuses = threads.map(play, games)
        for seat in seats["students"]:
            assert teacher.post(f"{students}/{seat['id']}/remove").status == 200
            assert seat["name"].lower().encode() not in disk()
        assert list(statuses) == [{(200, 200)}] * 3
    assert all(game.stored() == game.acknowledged for game in games)
    with closing(sqlite3.connect(file)) as stored:
        assert stored.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
