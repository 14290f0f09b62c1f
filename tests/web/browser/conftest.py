"""Fixtures for tests in a real browser: Chromium from PATH, against a real server."""

import pytest
from playwright.sync_api import sync_playwright

from tests.support.server import Server
from tests.web.browser.chromium import OPTIONS, find_chromium
from tests.web.browser.pages import PHONE, site_url


@pytest.fixture(scope="session")
def browser():
    path = find_chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OPTIONS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared_server")
    server = Server({"BURROW_DATA": str(folder / "data")}, folder / "server.log")
    try:
        yield server.start()
    finally:
        server.kill_if_running()


@pytest.fixture
def server(request):
    """One server for all tests, since a visitor sees only their own games and classes.

    A test that stops its server, or uses up a limit on the address, is marked `own_server`.
    """
    if request.node.get_closest_marker("own_server"):
        return request.getfixturevalue("make_server")().start()
    return request.getfixturevalue("shared_server")


@pytest.fixture
def open_page(browser, server):
    """`open_page(path, scripts=False, phone=True)`: a new visitor, with cookies of their own.

    Other keywords go to Playwright's `new_context`. The site is on plain http under a name that is
    not localhost, as in a classroom. A console error fails the test, unless it contains one of
    the strings in `expected_errors`, such as "422" for a refusal that the test asks for.
    """
    contexts, errors = [], []

    def open_(path="/", *, scripts=True, phone=False, expected_errors=(), **options):
        def note(text):
            if not any(expected in text for expected in expected_errors):
                errors.append(text)

        defaults = {"base_url": site_url(server), "java_script_enabled": scripts}
        context = browser.new_context(**defaults | (PHONE if phone else {}) | options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("console", lambda message: message.type == "error" and note(message.text))
        context.on("weberror", lambda failure: note(str(failure.error)))
        page = context.new_page()
        page.goto(path)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not errors
