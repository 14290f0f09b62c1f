"""Fixtures for tests in a real browser: Chromium from PATH, against a real server."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.web.browser.chromium import OPTIONS, find_chromium
from tests.web.browser.pages import PHONE, site_url
from tests.web.browser.tabs import BLANK, Tabs


@pytest.fixture(scope="session")
def tabs():
    path = find_chromium()
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        browser = playwright.chromium.launch(executable_path=path, args=OPTIONS)
        yield Tabs(browser, patch)
        browser.close()


@pytest.fixture
def server(request):
    """A test that stops its server, or uses up a limit on the address, is marked `own_server`."""
    if request.node.get_closest_marker("own_server"):
        return request.getfixturevalue("make_server")().start()
    return request.getfixturevalue("shared_server")


@pytest.fixture
def open_page(tabs, server):
    """`open_page(path, scripts=False, phone=True)`: a new visitor, with cookies of their own.

    With no path, the page is blank. Other keywords go to Playwright's `new_context`. The site is on
    plain http under a name that is not localhost, as in a classroom. A console error fails the
    test, unless it contains one of the strings in `expected_errors`, such as "422" for a refusal
    that the test asks for.
    """
    errors = []

    def open_(path=None, *, scripts=True, phone=False, expected_errors=(), **options):
        def note(text):
            if not any(expected in text for expected in expected_errors):
                errors.append(text)

        def note_message(message):
            # The blank page names no icon, so the browser guesses at one.
            if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
                note(message.text)

        defaults = {"base_url": site_url(server), "java_script_enabled": scripts}
        page = tabs.take(**defaults | (PHONE if phone else {}) | options)
        if not path and page.url == "about:blank":
            page.goto(BLANK)
        for event, listener in (
            ("console", note_message),
            ("weberror", lambda failure: note(str(failure.error))),
        ):
            page.context.on(event, listener)
            ending.callback(page.context.remove_listener, event, listener)
        if path:
            page.goto(path)
        return page

    with ExitStack() as ending:
        ending.callback(tabs.give_back)
        yield open_
    assert not errors
