"""Fixtures for every test: a fresh site, in this process or as a real server."""

import os
from pathlib import Path
from queue import SimpleQueue

import pytest

from tests.support import postgres, quick_start
from tests.support.migrated import copy_sqlite_unless_present, prepare_template
from tests.support.player import Player
from tests.support.server import WITH_GRANIAN, Server
from webapp import create_app
from webapp.infra import clock
from webapp.infra.settings import POSTGRES_NOTE, Settings, read_settings
from webapp.infra.sweeper import Sweeper
from webapp.web.games import result

# It outranks the machine's locale, for the commands and the browsers that tests start.
os.environ["LANGUAGE"] = "en"
# Burrow heeds these, and a developer's shell may have them for another program.
os.environ.pop("DATABASE_URL", None)
os.environ.pop("PORT", None)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and (
        "environment" in metafunc.fixturenames
    ):
        # Left out, not skipped, or a newcomer's run would end with a hundred lines of skips.
        databases = ["sqlite", "postgres"] if postgres.SERVER else ["sqlite"]
        metafunc.parametrize("environment", databases, indirect=True)


def pytest_collection_modifyitems(items):
    """Slow tests first, so that no core is left alone with one at the end."""
    items.sort(
        key=lambda item: not {"server", "shared_server", "make_server"} & set(item.fixturenames)
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


def as_variables(settings):
    return {f"BURROW_{name.upper()}": str(value) for name, value in settings.items()}


@pytest.fixture(scope="session", autouse=True)
def _shortcuts(tmp_path_factory):
    # In the environment, so that real servers find it too.
    os.environ["COMPILED_TEMPLATES"] = str(tmp_path_factory.mktemp("templates"))
    quick_start.install()


@pytest.fixture(autouse=True)
def _result_card_waits_for_the_coach(monkeypatch):
    """So that what it says in this process does not depend on the machine's load."""
    monkeypatch.setattr(result, "GLANCE_SECONDS", 60)


@pytest.fixture(scope="session", autouse=True)
def _own_site_left_alone():
    note = Settings.data / POSTGRES_NOTE
    was_there = note.exists()
    yield
    assert note.exists() == was_there, "A test started a site with no data folder of its own."


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    prepare_template({"BURROW_DATA": str(folder)})
    return folder


@pytest.fixture(scope="session")
def postgres_template():
    with postgres.fresh_database() as url:
        prepare_template({"BURROW_DATABASE_URL": url})
        yield url


@pytest.fixture
def starts_from_nothing(request):
    """Whether the test makes a true first start. Others get a copy of a migrated database."""
    return request.path.name == "test_migrations.py"


@pytest.fixture
def environment(request, tmp_path, starts_from_nothing):
    """The settings that name a fresh database."""
    folder = {"BURROW_DATA": str(tmp_path / "data")}
    if getattr(request, "param", "sqlite") == "sqlite":
        yield folder
    else:
        template = None if starts_from_nothing else request.getfixturevalue("postgres_template")
        with postgres.fresh_database(copy_of=template) as url:
            yield folder | {"BURROW_DATABASE_URL": url}


@pytest.fixture
def copy_database(starts_from_nothing, sqlite_template):
    """Called only as a site is made, since a test may first put a database of its own there."""

    def copy(variables):
        if not (variables.get("BURROW_DATABASE_URL") or starts_from_nothing):
            copy_sqlite_unless_present(sqlite_template, Path(variables["BURROW_DATA"]))
        return variables

    return copy


@pytest.fixture
def make_app(environment, copy_database, monkeypatch):
    """`make_app(max_games=3)`: a site with these settings, on this test's database.

    It has made its first sweep, which would otherwise race with the test.
    """
    apps, swept, sweep = [], SimpleQueue(), Sweeper._steps

    def sweep_and_tell(sweeper):
        try:
            yield from sweep(sweeper)
        finally:
            swept.put(sweeper)

    monkeypatch.setattr(Sweeper, "_steps", sweep_and_tell)

    def make(**changes):
        variables = copy_database({"BURROW_SOLVERS": "0"} | environment | as_variables(changes))
        apps.append(create_app(read_settings(variables)))
        apps[-1].testing = True
        while swept.get(timeout=60) is not apps[-1].extensions["burrow"].sweeper:
            pass
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["burrow"].close()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def player(app):
    return Player(app)


@pytest.fixture
def friend(app):
    return Player(app)


@pytest.fixture
def make_server(environment, copy_database, tmp_path):
    """`make_server(*options, **settings)`: a real server, not yet started, on the same database."""
    servers = []

    def make(*options, command=None, **settings):
        log = tmp_path / f"server{len(servers)}.log"
        variables = copy_database(environment | as_variables(settings))
        servers.append(Server(variables, log, *options, command=command or WITH_GRANIAN))
        return servers[-1]

    yield make
    for server in servers:
        server.kill_if_running()


@pytest.fixture
def server(make_server):
    return make_server().start()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that only visit, since a visitor sees only their own games and classes."""
    folder = tmp_path_factory.mktemp("shared_server")
    server = Server({"BURROW_DATA": str(folder / "data")}, folder / "log", command=WITH_GRANIAN)
    try:
        yield server.start()
    finally:
        server.kill_if_running()


@pytest.fixture
def pass_time(monkeypatch):
    """Stops this process's clock. `pass_time(milliseconds)` moves it on."""
    moment = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: moment[0])

    def move_on(milliseconds):
        moment[0] += milliseconds

    return move_on
