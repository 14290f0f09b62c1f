"""A person at a browser, through WebDriver. Playwright drives only its own Firefox and WebKit."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

from tests.support.server import wait_until

SITE = "http://burrow.test"
"""Plain http and not localhost, as in a classroom. Each browser has the test's server as its
proxy, which serves this name and keeps the browser off the network."""

ENTER, LEFT, RIGHT, DOWN = "\ue007", "\ue012", "\ue014", "\ue015"
MAIN_BUTTON, RIGHT_BUTTON = 0, 2


class DriverError(Exception):
    pass


@contextmanager
def running(command, folder, pass_fds=(), **variables):
    """A program with `folder` as its home. It ends with all that it started."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"} | variables
    with (folder / "browser.log").open("a") as log:
        process = subprocess.Popen(
            command,
            env=environment,
            stdout=log,
            stderr=log,
            pass_fds=pass_fds,
            start_new_session=True,
        )
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Browser:
    def __init__(self, send):
        """`send(command, **parameters)` takes a command's name in Firefox's Marionette."""
        self.send = send

    def visit(self, path):
        self.send("Navigate", url=SITE + path)

    def evaluate(self, expression, *arguments):
        return self.send("ExecuteScript", script=f"return {expression}", args=arguments)

    def wait_for(self, expression, *arguments):
        def value():
            # A script fails if the page changes under it.
            with suppress(DriverError):
                return self.evaluate(
                    f"document.readyState == 'complete' && {expression}", *arguments
                )

        try:
            return wait_until(value)
        except AssertionError:
            page = self.evaluate("location + '\\n' + document.body.innerText")
            raise AssertionError(f"Never true: {expression} {arguments}, on {page}") from None

    def find(self, selector, words=""):
        """Waits for the first match that has these words."""
        matches = "[...document.querySelectorAll(arguments[0])]"
        having = "part => part.textContent.includes(arguments[1])"
        return self.wait_for(f"{matches}.find({having})", selector, words)

    def click(self, selector, words="", button=MAIN_BUTTON):
        part = self.find(selector, words)
        self.evaluate("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", part)
        self._perform(
            "pointer",
            {"type": "pointerMove", "origin": part, "x": 0, "y": 0, "duration": 0},
            {"type": "pointerDown", "button": button},
            {"type": "pointerUp", "button": button},
        )

    def press(self, *keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._perform("key", *strokes)

    def fill(self, selector, text):
        self.click(selector)
        self.press(*text.replace("\n", ENTER))

    def _perform(self, device, *actions):
        self.send("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])
