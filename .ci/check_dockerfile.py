"""Follows the Dockerfile's steps with no Docker engine, and checks the site that they give.

A virtual environment stands in for the base image, and a scratch folder for its root. Run it as
root, since the steps change the user.
"""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parents[1]
PYTHON = "/usr/bin/python3"
"""The system's, since another user may be unable to read root's own."""

browser = build_opener(ProxyHandler({}))
browser.addheaders = [("Accept", "application/json")]


def instructions(file: Path) -> list[str]:
    return [line for line in file.read_text().splitlines() if line and not line.startswith("#")]


def copy_context(target: Path) -> None:
    everything, *rules = instructions(ROOT / ".dockerignore")
    assert everything == "*"
    target.mkdir()
    for rule in (rule[1:] for rule in rules if rule.startswith("!")):
        subprocess.run(["cp", "-r", *ROOT.glob(rule), target], check=True)


class Image:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.environment = {"PATH": f"{root}/base/bin:/usr/bin:/bin", "HOME": "/"}
        self.user = self.group = 0
        self.volumes: list[Path] = []
        self.commands: dict[str, list[str]] = {}
        for line in instructions(ROOT / "Dockerfile"):
            self.follow(*re.sub(r"/(source|data)\b", rf"{root}/\1", line).split(" ", 1))

    def follow(self, instruction: str, rest: str) -> None:
        match instruction:
            case "FROM":
                subprocess.run([PYTHON, "-m", "venv", self.root / "base"], check=True)
            case "COPY":
                copy_context(Path(rest.removeprefix(". ")))
            case "RUN":
                # With this machine's settings, which may say where pip finds its packages.
                environment = os.environ | {"PATH": self.environment["PATH"], "PIP_QUIET": "1"}
                subprocess.run(rest, shell=True, check=True, env=environment, user=self.user)
            case "USER":
                self.user, self.group = map(int, rest.split(":"))
            case "ENV":
                self.environment |= dict(pair.split("=") for pair in rest.split())
            case "VOLUME":
                self.volumes.append(Path(rest))
            case "EXPOSE":
                assert rest == self.environment["PORT"]
            case "CMD" | "HEALTHCHECK":
                self.commands[instruction] = json.loads(rest[rest.index("[") :])
            case _:
                raise ValueError(f"This check does not know {instruction}.")

    def start(self, command: list[str], **options: Any) -> subprocess.Popen[str]:
        user: dict[str, Any] = {"user": self.user, "group": self.group, "extra_groups": []}
        return subprocess.Popen(
            command, cwd="/", env=self.environment, text=True, **user, **options
        )

    def is_healthy(self) -> bool:
        return self.start(self.commands["HEALTHCHECK"], stderr=subprocess.DEVNULL).wait(30) == 0


def serve_one_request(image: Image, path: str, form: bytes | None = None) -> Any:
    """Starts the site, waits until it is healthy, and afterwards stops it as Docker would."""
    assert not image.is_healthy()
    with image.start(image.commands["CMD"], stdout=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 60
            while not image.is_healthy():
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            url = f"http://127.0.0.1:{image.environment['PORT']}{path}"
            with browser.open(url, form, timeout=30) as response:
                answer = json.load(response)
            server.send_signal(signal.SIGTERM)
            assert server.wait(30) == 0
        finally:
            server.kill()
    return answer


def check(image: Image) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        image.environment["PORT"] = str(probe.getsockname()[1])
    (volume,) = image.volumes
    # The site must need only what was installed.
    shutil.rmtree(image.root / "source")
    made = serve_one_request(image, "/classes", b"name=7B")
    assert (volume / "burrow.sqlite3").stat().st_uid == image.user != 0
    command = ["burrow", "classes", "--recover", made["code"]]
    printed = image.start(command, stdout=subprocess.PIPE).communicate()[0]
    (host,) = re.findall(r"/host/\w+", printed)
    assert serve_one_request(image, host)["code"] == made["code"]
    assert image.start(["python", "-c", "import psycopg"]).wait() == 0
    print("The Dockerfile's steps gave a site that is not root's, stops cleanly and keeps a class.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        check(Image(Path(folder)))
