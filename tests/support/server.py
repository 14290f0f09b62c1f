"""A real `burrow serve` on loopback, and a small client for it."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import psutil

ROOT = Path(__file__).parents[2]
_QUICKLY = "from tests.support.quick_start import main; main()"
_NO_GRANIAN = f"import sys; sys.modules['granian'] = None; {_QUICKLY}"
WITH_GRANIAN = [sys.executable, "-c", _QUICKLY, "serve", "--port", "{port}"]
WITH_WAITRESS = [sys.executable, "-c", _NO_GRANIAN, "serve", "--port", "{port}"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return result


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("BURROW_")}


class Server:
    """`start` again after `stop` or `kill` gives the same port and data."""

    def __init__(self, environment, log, *options, command=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment, self.log = environment, log
        command = command or [sys.executable, "-m", "webapp", "serve", "--port", "{port}"]
        self.command = [part.replace("{port}", str(self.port)) for part in (*command, *options)]
        self.process = None

    def start(self, wait=True, own_terminal=False):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=ROOT,
                env=clean_environment() | self.environment,
                stdout=log,
                stderr=log,
                start_new_session=own_terminal,
            )
        if wait:
            wait_until(self.answers, 120)
        return self

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError, http.client.HTTPException):
            return Client(self.url).get("/healthz").status == 200
        return False

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def stop(self):
        if self.process.poll() is None:
            self.process.terminate()
            self.process.wait(40)

    def kill(self):
        family = self.family()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_until(lambda: not any(map(is_running, family)))

    def kill_if_running(self):
        if self.process and self.process.poll() is None:
            self.kill()


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    """Asks for JSON and keeps the cookie. Threads may share one."""

    def __init__(self, url, cookie=""):
        self.url, self.cookie = url, cookie

    def get(self, path, headers=None):
        return self.send("GET", path, None, headers)

    def post(self, path, headers=None, **fields):
        return self.send("POST", path, urlencode(fields), headers)

    def send(self, method, path, body, headers=None):
        headers = {
            "Accept": "application/json",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": self.cookie,
        } | (headers or {})
        connection = self.connect()
        try:
            connection.request(
                method, urlsplit(path)._replace(scheme="", netloc="").geturl(), body, headers
            )
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read().decode())
        finally:
            connection.close()
        for name, morsel in SimpleCookie(answer.headers.get("Set-Cookie", "")).items():
            self.cookie = f"{name}={morsel.value}"
        return answer

    def connect(self):
        return http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=60)
