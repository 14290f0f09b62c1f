"""Backing up, restoring, and moving to PostgreSQL."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import cycle

import pytest

from tests.challenges import friends
from tests.classroom.assignments import set_work
from tests.classroom.questions import asking
from tests.classroom.school import WINNING, Teacher
from tests.support import postgres
from tests.support.flagging import CELLS, Flagging
from tests.support.player import Player
from tests.support.programs import burrow
from tests.support.released import VERSIONS, check_site, load_site
from tests.support.server import Client


def test_a_backup_taken_during_play_restores(server, environment, tmp_path):
    game, backup = Flagging(server), tmp_path / "backup.sqlite3"
    game.flag(CELLS[0])
    puzzle = game.client.post("/learn/full-number/puzzles").json
    with ThreadPoolExecutor(1) as thread:
        command = thread.submit(burrow, "backup", backup, **environment)
        for verb in cycle(("flag", "unflag")):
            last = game.client.post(f"{game.path}/moves", move=f"{verb} 9 9").json
            if command.done():
                break
    assert command.result().returncode == 0
    later = game.client.post("/games", game="escape").json
    assert "Add --replace" in burrow("restore", backup, **environment).stderr
    assert "is running" in burrow("restore", backup, "--replace", **environment).stderr
    server.kill()
    assert burrow("restore", backup, "--replace", **environment).returncode == 0
    server.start()
    restored = game.client.get(game.path).json
    assert 1 < restored["turn"] < last["turn"], "the backup is of a moment between two moves"
    assert (restored["rows"][0][0], restored["rows"][9][9]) == ("F", "F+"[restored["turn"] % 2])
    assert game.client.get(f"/games/{later['id']}").status == 404
    assert game.client.get(f"/puzzles/{puzzle['id']}").json == puzzle


def test_a_backup_overwrites_only_an_older_backup(app, environment, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    for target, refusal in (
        (notes, "not a Burrow backup"),
        (tmp_path / "data/burrow.sqlite3", "own database"),
        (tmp_path / "missing/backup", "Cannot write"),
    ):
        assert refusal in burrow("backup", target, **environment).stderr
    assert notes.read_text() == "mine"
    assert [burrow("backup", tmp_path / "b", **environment).returncode for _ in range(2)] == [0, 0]


def test_backing_up_the_wrong_folder_makes_no_empty_site(tmp_path):
    result = burrow("backup", tmp_path / "backup", "--data", tmp_path / "typo")
    assert (result.returncode, "There is no site" in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_from_a_newer_version_replaces_nothing(environment, tmp_path):
    load_site("0001", tmp_path / "data")
    backup, live = tmp_path / "backup", tmp_path / "data/burrow.sqlite3"
    burrow("backup", backup, **environment)
    with closing(sqlite3.connect(backup)) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    before = live.read_bytes()
    assert "newer version" in burrow("restore", backup, "--replace", **environment).stderr
    assert live.read_bytes() == before


@pytest.mark.parametrize("version", [VERSIONS[0], VERSIONS[-1]])
def test_a_site_moves_to_postgres_whole(make_app, environment, tmp_path, monkeypatch, version):
    load_site(version, tmp_path / "data")
    with postgres.fresh_database() as url:
        move = ("move-to-postgres", "--data", tmp_path / "data")
        assert burrow(*move, BURROW_DATABASE_URL=url).returncode == 0
        assert "already has a site" in burrow(*move, BURROW_DATABASE_URL=url).stderr
        check_site(version, lambda: make_app(database_url=url), monkeypatch)


def test_seats_older_than_their_browsers_move_to_postgres(server, make_app, environment):
    teacher, ada = Client(server.url), Client(server.url)
    hosted = teacher.post("/classes", name="7B").json
    roster = f"{hosted['host_url'].removeprefix(server.url)}/students"
    seats = teacher.post(roster, roster="Ada\nBo").json["students"]
    assert ada.post("/join", seat_code=seats[0]["seat_code"]).status == 201
    server.kill()
    with postgres.fresh_database() as url:
        result = burrow("move-to-postgres", BURROW_DATABASE_URL=url, **environment)
        assert result.returncode == 0, result.stderr
        moved = Player(make_app(database_url=url)).get(roster).json["students"]
    assert [(seat["name"], seat["joined"]) for seat in moved] == [("Ada", True), ("Bo", False)]


def use_every_feature(app):
    """Gives a student with a board under way, and every reader with the paths that they read."""
    teacher = Teacher(app)
    ada, _ = teacher.admit("Ada"), teacher.admit("Bo")
    adas = set_work.seat_id(teacher, "Ada")
    set_work.assign(teacher, boards=2, same=1, student=[adas], deadline=set_work.in_days(3))
    teacher.do("/assignments/unit")
    set_work.reason_out(ada, set_work.next_game(ada))
    set_work.master(ada)
    waiting = set_work.next_game(ada)
    asking.send(ada, **asking.truth(asking.ask(teacher)))
    teacher.do("/questions/tally")
    challenge = friends.make(teacher)
    friends.enter(ada, challenge, "Ada", *WINNING)
    hosts = ("/markbook", "/assignments/1", f"/assignments/1/students/{adas}", "/questions")
    adas_own = (ada.class_page, f"{ada.class_page}/question", challenge)
    reads = [(teacher, teacher.host + path) for path in hosts] + [(ada, path) for path in adas_own]
    return ada, waiting, reads


@pytest.mark.parametrize("way", ["backup", "postgres"])
def test_assignments_questions_and_challenges_are_carried(make_app, environment, tmp_path, way):
    app = make_app()
    ada, waiting, reads = use_every_feature(app)
    before = [player.get(path) for player, path in reads]
    assert {answer.status_code for answer in before} == {200}
    app.extensions["burrow"].close()
    with ExitStack() as stack:
        if way == "backup":
            assert burrow("backup", tmp_path / "backup", **environment).returncode == 0
            result = burrow("restore", tmp_path / "backup", "--data", tmp_path / "new")
            carried = make_app(data=tmp_path / "new")
        else:
            url = stack.enter_context(postgres.fresh_database())
            result = burrow("move-to-postgres", BURROW_DATABASE_URL=url, **environment)
            carried = make_app(database_url=url)
        assert result.returncode == 0, result.stderr
        for player, _ in reads:
            player.client.application = carried
        assert [player.get(path).json for player, path in reads] == [one.json for one in before]
        assert set_work.next_game(ada)["id"] == waiting["id"]
        set_work.reason_out(ada, waiting)
        assert set_work.states(ada)[1] == "done"


def test_a_running_site_is_not_moved(server, environment):
    Flagging(server)
    with postgres.fresh_database() as url:
        result = burrow("move-to-postgres", BURROW_DATABASE_URL=url, **environment)
    assert (result.returncode, "is running" in result.stderr) == (1, True)
