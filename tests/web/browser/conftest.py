"""Fixtures for tests in a real browser: Chromium from PATH, against a real server."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.web.browser.pages import HOST, PHONE, site_url


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Browser tests need Chromium on PATH. On Debian: apt install chromium")
    with sync_playwright() as playwright:
        options = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=path, args=options)
        yield browser
        browser.close()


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
