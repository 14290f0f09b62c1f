"""`burrow classes`, beside a running site."""

import re
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.classroom.school import Teacher
from tests.release.tour_commands import burrow as burrow_in_this_process
from tests.support import postgres
from tests.support.player import Player
from tests.support.programs import burrow
from tests.support.released import load_site
from tests.support.server import Client
from tests.support.sql import run_sql
from webapp.infra import clock


@pytest.fixture
def classes(environment, tmp_path):
    def run(options="", **variables):
        return burrow_in_this_process(tmp_path, f"classes {options}", (), environment | variables)

    return run


def link_in(output):
    (link,) = re.findall(r"^http\S+$", output, re.M)
    return link


@pytest.mark.both_databases
def test_a_teacher_who_cleared_their_browser_gets_the_class_back(server, environment):
    lost, ada = Client(server.url), Client(server.url)
    made = lost.post("/classes", name="7B").json
    ada.post("/join", code=made["code"], name="Ada")
    typed = "-".join(made["code"].lower())
    done = burrow("classes", "--recover", typed, PORT=str(server.port), **environment)
    assert done.returncode == 0, done.stderr
    assert link_in(done.stdout).startswith(f"{server.url}/host/")
    students = Client(server.url).get(link_in(done.stdout)).json["students"]
    assert [student["name"] for student in students] == ["Ada"]
    assert [lost.get(made[old]).status for old in ("host_url", "projector_url")] == [404, 404]
    assert made["code"] not in lost.get("/", {"Accept": "text/html"}).text
    assert ada.get(f"/classes/{made['code']}").status == 200


@pytest.mark.parametrize("has_pass", [False, True])
def test_one_press_and_nothing_less_remembers_a_recovered_class(app, classes, has_pass):
    teacher = Teacher(app)
    if has_pass:
        assert teacher.post("/me/pass").status_code == 201
    assert not teacher.visit(teacher.host).select("#remember")
    printed = classes(f"--recover {teacher.code}").out
    assert "Remember it" in printed
    host = urlsplit(link_in(printed)).path
    teacher.post(f"{host}/assignments", lesson="full-number")
    page = teacher.visit(host)
    assert ("Your pass" in page.select_one("#remember").text) == has_pass
    assert not page.select("#pass-offer")
    teacher.post(f"{host}/rounds", game="gopher")
    assert teacher.visit(host).select("#round ~ #remember")
    assert teacher.get("/classes").json["classes"] == []
    assert not teacher.submit("Remember it").select("#remember")
    assert teacher.url.endswith(host)
    assert [one["code"] for one in teacher.get("/classes").json["classes"]] == [teacher.code]


@pytest.mark.both_databases
def test_it_lists_each_class_by_its_last_use_and_no_secret(app, classes, pass_time):
    assert classes().out == "This site has no classes.\n"
    pass_time(1_800_000_000_000 - clock.now())
    played = Teacher(app, "Año 7 数学")
    ada, _ = played.admit("Ada"), played.admit("Bo")
    played.open()
    pass_time(clock.HOUR)
    idle = Teacher(app, "Chess club")
    idle.do("/assignments", lesson="full-number", deadline="2027-03-01T09:00")
    pass_time(clock.HOUR)
    ada.begin("2 2")
    assert classes().out.splitlines() == [
        "Code    Seats  Last used (UTC)   Name",
        f"{played.code}      2  2027-01-15 10:00  Año 7 数学",
        f"{idle.code}      0  2027-01-15 09:00  Chess club",
    ]
    assert classes(LANGUAGE="es").out.startswith("Código  Asientos  ")


def test_a_name_cannot_steer_the_terminal(app, environment):
    code = Teacher(app).code
    # The site would take these out of a typed name, so they are put straight into the database.
    run_sql(app, "UPDATE classes SET name = :name", name="7B\x1b[2J\r\n\x9b\u202e\u2028 {0} %s 数")
    for options in ((), ("--recover", code)):
        printed = burrow("classes", *options, PYTHONIOENCODING="latin-1", **environment).stdout
        assert "7B?[2J????? {0} %s ?" in printed


def test_each_recovery_replaces_the_last_and_touches_no_other_class(app, classes):
    teacher, other = Teacher(app), Teacher(app)
    site = {"BURROW_PUBLIC_URL": "https://school.example/"}
    links = [link_in(classes(f"--recover {teacher.code}", **site).out) for _ in range(2)]
    assert links[0].startswith("https://school.example/host/")
    assert [Player(app).get(urlsplit(link).path).status_code for link in links] == [404, 200]
    assert other.see()["code"] == other.code


def test_a_recovered_class_is_not_swept_before_its_teacher_opens_it(make_app, classes, pass_time):
    app = make_app(class_days=2)
    code = Teacher(app).code
    pass_time(2 * clock.DAY - clock.MINUTE)
    link = link_in(classes(f"--recover {code}").out)
    pass_time(clock.DAY)
    app.extensions["burrow"].sweeper.sweep()
    assert Player(app).get(urlsplit(link).path).status_code == 200


@pytest.mark.both_databases
def test_a_wrong_code_changes_nothing(app, classes):
    teacher = Teacher(app)
    for code in ("", "222222", "7B", "';--", teacher.admit("Ada").seat["seat_code"]):
        done = classes(f"--recover={code}")
        assert (done.exit, done.out, "No class has the code" in done.err) == (1, "", True)
    assert teacher.see()["code"] == teacher.code


def test_it_begins_no_site_and_upgrades_none(classes, tmp_path):
    assert "There is no site in" in classes().err
    assert not (tmp_path / "data").exists()
    load_site("0001", tmp_path / "data")
    assert "older version" in classes().err
    with closing(sqlite3.connect(tmp_path / "data/burrow.sqlite3")) as database:
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]


def test_an_empty_postgres_database_is_no_site(classes):
    with postgres.fresh_database() as url:
        assert "no Burrow site" in classes(DATABASE_URL=url).err
