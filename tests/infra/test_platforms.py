"""PORT and DATABASE_URL, which a hosting platform sets, and so may any other program."""

import json
import re
import sys
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from tests.classroom.school import Teacher
from tests.cli.test_serve import COMMANDS
from tests.release.tour_commands import burrow
from tests.support import postgres, programs
from tests.support.player import Player
from tests.support.server import ROOT, Client, free_port
from webapp import create_app
from webapp.cli.serve import serve
from webapp.infra.data_place import data_place
from webapp.infra.settings import POSTGRES_NOTE, SQLITE_FILE, SetupError, read_settings

NEVER_OPENED = "postgres://other:sesame@127.0.0.1/other"


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def site(data):
    @contextmanager
    def start(**variables):
        app = create_app(read_settings({"BURROW_DATA": str(data)} | variables))
        try:
            yield app
        finally:
            app.extensions["burrow"].close()

    return start


@pytest.fixture
def empty():
    with postgres.fresh_database() as url:
        yield url.replace("postgresql://", "postgres://")


@pytest.fixture
def other_site(postgres_template, tmp_path):
    with postgres.fresh_database(copy_of=postgres_template) as url:
        variables = {"BURROW_DATA": str(tmp_path / "other"), "BURROW_DATABASE_URL": url}
        create_app(read_settings(variables)).extensions["burrow"].close()
        yield url


def on_postgres(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.description and [row[0] for row in cursor]


def tables_in(url):
    return on_postgres(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")


def test_a_platform_needs_only_its_two_variables(make_server, empty, data):
    server = make_server(command=[sys.executable, "-m", "webapp", "serve", "--workers", "2"])
    (data / SQLITE_FILE).unlink()
    server.environment |= {"PORT": str(server.port), "DATABASE_URL": empty}
    assert Client(server.start().url).post("/classes", name="7B").status == 201
    assert on_postgres(empty, "SELECT name FROM classes") == ["7B"]
    assert f"/{empty.rpartition('/')[2]}, because DATABASE_URL names it" in server.log.read_text()
    assert not (data / SQLITE_FILE).exists()


def test_a_sqlite_site_keeps_its_database_and_its_own_port(app, make_server):
    teacher, server = Teacher(app), make_server()
    server.environment |= {"PORT": str(free_port()), "DATABASE_URL": NEVER_OPENED}
    assert Client(server.start().url).get(teacher.host).status == 200
    assert "DATABASE_URL is ignored" in server.log.read_text()
    assert "Data: SQLite, in " in server.log.read_text()
    assert "sesame" not in server.log.read_text()


@pytest.mark.parametrize("port", ["web", "70000", "tcp://10.0.0.1:80"])
def test_a_bad_port_is_named(tmp_path, port):
    done = burrow(tmp_path, "serve", variables={"PORT": port})
    assert (done.exit, "PORT" in done.err) == (2, True)


def test_burrows_own_url_wins():
    variables = {"BURROW_DATABASE_URL": "postgres://own/burrow", "DATABASE_URL": "mysql://other"}
    assert read_settings(variables).database_url == "postgresql+psycopg://own/burrow"


def test_another_kind_of_database_stops_only_a_new_site(make_app, environment):
    variables = environment | {"DATABASE_URL": "mysql://other:sesame@localhost/other"}
    with pytest.raises(SetupError, match="Set DATABASE_URL to a URL such as"):
        read_settings(variables)
    make_app()
    assert read_settings(variables).database_url == ""


@pytest.mark.parametrize("variable", ["DATABASE_URL", "BURROW_DATABASE_URL"])
def test_a_postgres_site_takes_no_other_database(site, data, empty, other_site, variable):
    with site(**{variable: other_site}) as app:
        host = Teacher(app).host
    with pytest.raises(SetupError, match="This site is on PostgreSQL"), site():
        pass
    with pytest.raises(SetupError, match="not the one that this site"), site(DATABASE_URL=empty):
        pass
    assert (tables_in(empty), (data / SQLITE_FILE).exists()) == ([], False)
    with postgres.fresh_database(copy_of=other_site) as copy, site(DATABASE_URL=copy) as app:
        assert Player(app).get(host).status_code == 200
    (data / POSTGRES_NOTE).unlink()
    assert read_settings({"BURROW_DATA": str(data)}).database_url == ""


def test_only_burrows_own_url_switches_to_another_site(site, empty, other_site):
    with site(DATABASE_URL=empty):
        pass
    with pytest.raises(SetupError, match="not the one"), site(DATABASE_URL=other_site):
        pass
    for variable in ("BURROW_DATABASE_URL", "DATABASE_URL"):
        with site(**{variable: other_site}) as app:
            assert Player(app).get("/healthz").status_code == 200


@pytest.mark.parametrize("table", ["invoices", "alembic_version"])
def test_another_programs_database_is_left_untouched(site, empty, data, table):
    on_postgres(empty, f"CREATE TABLE {table} AS SELECT '0003' AS version_num")
    with pytest.raises(SetupError, match="another program's tables"), site(DATABASE_URL=empty):
        pass
    assert (tables_in(empty), data.exists()) == ([table], False)


def test_a_moved_site_follows_either_variable_and_goes_back_only_on_purpose(site, data, empty):
    with site() as app:
        Teacher(app, "Before")
    assert burrow(data, "move-to-postgres --data .", database_url=empty).exit == 0
    with site(DATABASE_URL=empty) as app:
        Teacher(app, "After")
    moved = burrow(data, "classes --data .", variables={"DATABASE_URL": empty})
    assert ("Before" in moved.out, "After" in moved.out, moved.err) == (True, True, "")
    for command in ("classes", "serve --port 0", "backup copy"):
        refused = burrow(data, f"{command} --data .")
        assert (refused.exit, f"delete {data / POSTGRES_NOTE}" in refused.err) == (1, True)
    (data / POSTGRES_NOTE).unlink()
    old = burrow(data, "classes --data .")
    assert ("Before" in old.out, "After" in old.out, old.err) == (True, False, "")


@pytest.mark.skipif(sys.platform == "win32", reason="No variable moves its default folder.")
@pytest.mark.parametrize("moved", [False, True])
def test_a_site_in_the_default_folder_keeps_its_database(make_server, tmp_path, empty, moved):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "share")}
    server = make_server()
    server.environment = home
    with postgres.fresh_database() as own:
        if moved:
            server.start().stop()
            assert programs.burrow("move-to-postgres", BURROW_DATABASE_URL=own, **home).stdout
        else:
            server.environment = home | {"BURROW_DATABASE_URL": own}
            server.start().stop()
    for variables, cause in (({}, "is on PostgreSQL"), ({"DATABASE_URL": empty}, "not the one")):
        refused = programs.burrow("serve", "--port", 0, **home, **variables)
        assert (refused.returncode, cause in refused.stderr) == (1, True)
    assert tables_in(empty) == []


@pytest.mark.parametrize("name", ["granian", "gunicorn"])
def test_a_new_folder_serves_the_site_in_the_database_and_says_so(
    site, make_server, tmp_path, other_site, name
):
    with site(BURROW_DATABASE_URL=other_site) as app:
        host = Teacher(app).host
    server = make_server(command=COMMANDS[name])
    server.environment = {"BURROW_DATA": str(tmp_path / "wiped"), "DATABASE_URL": other_site}
    assert Client(server.start().url).get(host).status == 200
    said = "because DATABASE_URL names it. Every Burrow on that database serves the same site"
    assert said in server.log.read_text()


@pytest.mark.parametrize(
    "url", ["me:ses/a?me#@db:5433/burrow", "me@db:5433/burrow?password=sesame"]
)
def test_the_database_is_named_without_its_password(url):
    said = str(data_place(read_settings({"BURROW_DATABASE_URL": f"postgres://{url}"})))
    assert said.startswith("Data: postgresql://db:5433/burrow, because BURROW_DATABASE_URL names")


@pytest.mark.parametrize("variable", ["DATABASE_URL", "BURROW_DATABASE_URL"])
def test_a_postgres_site_needs_no_folder(site, data, other_site, variable):
    data.write_text("No folder can be made here.")
    with site(**{variable: other_site}) as app:
        assert Player(app).get("/healthz").status_code == 200


@pytest.mark.parametrize(("value", "port"), [(None, 8000), ("", 8000), ("9123", 9123)])
def test_the_containers_health_check_asks_the_port_that_is_served(monkeypatch, value, port):
    if value is not None:
        monkeypatch.setenv("PORT", value)
    (check,) = re.findall(r"^HEALTHCHECK .*?(\[.*)", (ROOT / "Dockerfile").read_text(), re.M)
    with patch("http.client.HTTPConnection") as connect:
        connect.return_value.getresponse.return_value.status = 200
        exec(json.loads(check)[-1], {})
    connect.assert_called_once_with("127.0.0.1", port)
    assert serve.make_context("serve", []).params["port"] == port
