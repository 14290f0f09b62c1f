"""Fixtures for every test: a fresh site, in this process or as a real server."""

import os

import pytest
from flask import Flask

from tests.support import postgres
from tests.support.migrated import copy_sqlite_unless_present, prepare_template
from tests.support.player import Player
from tests.support.quick_start import CompiledTemplates, LazyRule
from tests.support.server import Server
from webapp import create_app
from webapp.infra import clock
from webapp.infra.settings import read_settings

# It outranks the machine's locale, for the commands and the browsers that tests start.
os.environ["LANGUAGE"] = "en"


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and (
        "environment" in metafunc.fixturenames
    ):
        # Left out, not skipped, or a newcomer's run would end with a hundred lines of skips.
        databases = ["sqlite", "postgres"] if postgres.SERVER else ["sqlite"]
        metafunc.parametrize("environment", databases, indirect=True)


def pytest_collection_modifyitems(items):
    """Slow tests first, so that no core is left alone with one at the end."""
    items.sort(key=lambda item: not {"server", "make_server"} & set(item.fixturenames))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


def as_variables(settings):
    return {f"BURROW_{name.upper()}": str(value) for name, value in settings.items()}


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
    """Real servers and the tests of migration make a true first start. Others get a copy."""
    return "make_server" in request.fixturenames or request.path.name == "test_migrations.py"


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


@pytest.fixture(scope="session")
def compiled_templates():
    return CompiledTemplates()


@pytest.fixture
def make_app(environment, starts_from_nothing, sqlite_template, compiled_templates, monkeypatch):
    """`make_app(max_games=3)`: a site with these settings, on this test's database."""
    monkeypatch.setattr(Flask, "url_rule_class", LazyRule)
    apps = []

    def make(**changes):
        settings = read_settings({"BURROW_SOLVERS": "0"} | environment | as_variables(changes))
        if not (settings.database_url or starts_from_nothing):
            # Only now, since a test may first put a database of its own there.
            copy_sqlite_unless_present(sqlite_template, settings.data)
        apps.append(create_app(settings))
        apps[-1].testing = True
        apps[-1].jinja_env.bytecode_cache = compiled_templates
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
def make_server(environment, tmp_path):
    """`make_server(*options, **settings)`: a real server, not yet started, on the same database."""
    servers = []

    def make(*options, command=None, **settings):
        log = tmp_path / f"server{len(servers)}.log"
        servers.append(Server(environment | as_variables(settings), log, *options, command=command))
        return servers[-1]

    yield make
    for server in servers:
        server.kill_if_running()


@pytest.fixture
def server(make_server):
    return make_server().start()


@pytest.fixture
def pass_time(monkeypatch):
    """Stops this process's clock. `pass_time(milliseconds)` moves it on."""
    moment = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: moment[0])

    def move_on(milliseconds):
        moment[0] += milliseconds

    return move_on
