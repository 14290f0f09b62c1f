"""Fixtures for every test: a fresh site, in this process or as a real server."""

import os

import pytest
from jinja2 import FileSystemBytecodeCache

from tests.support import postgres
from tests.support.player import Player
from tests.support.server import Server
from webapp import create_app
from webapp.infra import clock
from webapp.infra.settings import read_settings


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and (
        "environment" in metafunc.fixturenames
    ):
        metafunc.parametrize("environment", ["sqlite", "postgres"], indirect=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.fixture
def environment(request, tmp_path):
    """The settings that name a fresh database."""
    folder = {"BURROW_DATA": str(tmp_path / "data")}
    if getattr(request, "param", "sqlite") == "sqlite":
        yield folder
    else:
        with postgres.fresh_database() as url:
            yield folder | {"BURROW_DATABASE_URL": url}


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def make_app(environment, compiled_templates):
    """`make_app(max_games=3)`: a site with these settings, on this test's database."""
    apps = []

    def make(**settings):
        named = {f"BURROW_{name.upper()}": str(value) for name, value in settings.items()}
        apps.append(create_app(read_settings({"BURROW_SOLVERS": "0"} | environment | named)))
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
        named = {f"BURROW_{name.upper()}": str(value) for name, value in settings.items()}
        log = tmp_path / f"server{len(servers)}.log"
        servers.append(Server(environment | named, log, *options, command=command))
        return servers[-1]

    yield make
    for server in servers:
        if server.process and server.process.poll() is None:
            server.kill()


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
