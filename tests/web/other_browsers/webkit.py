"""WebKit, the engine of Safari, through WebKitGTK's driver. It needs a display, so it gets Xvfb."""

import json
import os
from contextlib import contextmanager, suppress
from functools import partial

from tests.support.programs import find_program
from tests.support.server import Client, free_port, wait_until
from tests.web.other_browsers.webdriver import Browser, DriverError, running

_PATHS = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions"}


@contextmanager
def webkit(folder, server):
    program, port = find_program("WebKitWebDriver"), free_port()
    driver, proxy = Client(f"http://127.0.0.1:{port}"), f"127.0.0.1:{server.port}"
    wanted = {"proxy": {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}}
    with (
        _display(folder) as display,
        running(
            [program, f"--port={port}"],
            folder,
            DISPLAY=display,
            NO_AT_BRIDGE="1",
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
        ),
    ):
        wait_until(partial(_is_ready, driver))
        session = _post(driver, "/session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]

        def send(command, **parameters):
            return _post(driver, f"/session/{session}/{_PATHS[command]}", parameters)

        yield Browser(send)


@contextmanager
def _display(folder):
    program = find_program("Xvfb")
    reading, writing = os.pipe()
    command = [
        program,
        "-displayfd",
        str(writing),
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1280x900x24",
    ]
    with os.fdopen(reading) as announced, running(command, folder, pass_fds=[writing]):
        os.close(writing)
        yield f":{int(announced.readline())}"


def _is_ready(driver):
    with suppress(ConnectionRefusedError):
        return driver.get("/status").status == 200


def _post(driver, path, parameters):
    answer = driver.send("POST", path, json.dumps(parameters), {"Content-Type": "application/json"})
    if answer.status != 200:
        raise DriverError(answer.text)
    return answer.json["value"]
