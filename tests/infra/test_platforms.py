"""PORT and DATABASE_URL, which a hosting platform sets, and so may any other program."""

import sys
from contextlib import contextmanager

import pytest

from tests.classroom.school import Teacher
from tests.release.tour_commands import burrow
from tests.support import postgres
from tests.support.player import Player
from tests.support.server import Client, free_port
from webapp import create_app
from webapp.infra.settings import POSTGRES_NOTE, SQLITE_FILE, Settings, SetupError, read_settings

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
    assert "Data: PostgreSQL (DATABASE_URL)" in server.log.read_text()
    assert not (data / SQLITE_FILE).exists()


def test_a_sqlite_site_keeps_its_database_and_its_own_port(app, make_server):
    teacher, server = Teacher(app), make_server()
    server.environment |= {"PORT": str(free_port()), "DATABASE_URL": NEVER_OPENED}
    assert Client(server.start().url).get(teacher.host).status == 200
    assert "DATABASE_URL is ignored" in server.log.read_text()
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


def test_a_moved_site_follows_either_variable_and_warns_of_its_old_data(site, data, empty):
    with site() as app:
        Teacher(app, "Before")
    assert burrow(data, "move-to-postgres --data .", database_url=empty).exit == 0
    with site(DATABASE_URL=empty) as app:
        Teacher(app, "After")
    moved = burrow(data, "classes --data .", variables={"DATABASE_URL": empty})
    assert ("Before" in moved.out, "After" in moved.out, moved.err) == (True, True, "")
    stale = burrow(data, "classes --data .")
    assert ("After" in stale.out, "using the older SQLite data" in stale.err) == (False, True)


def test_a_postgres_site_needs_no_folder_and_claims_no_default_one(
    site, data, other_site, monkeypatch
):
    data.write_text("No folder can be made here.")
    with site(DATABASE_URL=other_site) as app:
        assert Player(app).get("/healthz").status_code == 200
    data.unlink()
    monkeypatch.setattr(Settings, "data", data)
    with site(BURROW_DATABASE_URL=other_site):
        assert not data.exists()
