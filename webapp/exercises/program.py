"""A student's program as a child process, which can neither hang its caller nor outlive it.

This is no sandbox: the program may do whatever its user may. Each pipe has a thread, since
Windows cannot wait on a pipe with a deadline.
"""

import os
import queue
import re
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self

import psutil

from webapp.errors import Refusal
from webapp.sentences import Text, msg

MOST_BYTES = 2_000_000
"""Of standard output, in one run."""

_MARK = "BURROW_RUN"
"""A variable that descendants inherit, and so are known by even after they leave the group."""
_CHUNK_BYTES = 65_536
_KEPT_ERROR_BYTES = 4_000
_SWEEPS = 20
_DRAIN_SECONDS = 2
_SCRIPT = re.compile(r"[^-].{0,200}\.(py|js|mjs|ts|rb|pl|php|lua|sh|go|java|jar)")
_ESCAPES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])")


class CannotStart(Refusal):
    """The command names nothing that can be run."""


class Silence(Exception):
    """The deadline passed before a whole line came."""


class Flood(Exception):
    """The program printed more than its limit."""


def printable(text: str) -> str:
    """One line of a program's output, with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() else "\ufffd" for c in text.expandtabs(4))


def how_it_ended(status: int) -> Text:
    """For a status from `Program.wait`."""
    if status < 0:
        name = signal.strsignal(-status) or -status
        return msg("The program was killed by a signal: {name}.", name=name)
    return msg("The program ended with exit status {status}.", status=status)


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    """Makes SIGTERM and a closed terminal unwind as Ctrl-C does, so that each Program stops."""
    if sys.platform == "win32":
        other = signal.SIGBREAK
    else:
        other = signal.SIGHUP
    heeded = [one for one in (signal.SIGTERM, other) if signal.getsignal(one) != signal.SIG_IGN]
    before = {one: signal.signal(one, lambda number, _: sys.exit(128 + number)) for one in heeded}
    try:
        yield
    finally:
        for one, handler in before.items():
            signal.signal(one, handler)


class Program:
    """Runs from the start of its `with`. At the end, it and all that it started are gone."""

    def __init__(
        self, command: Sequence[str], *, most_bytes: int = MOST_BYTES, shows_errors: bool = False
    ) -> None:
        """With `shows_errors`, its standard error is this process's own, and none is kept."""
        self.command = command
        self.left_children = False
        """Whether a process that it started was still running when it ended."""
        self._most_bytes = most_bytes
        self._shows_errors = shows_errors
        self._printed = False
        self._mark = secrets.token_hex(8)
        self._input: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._output: queue.SimpleQueue[bytes | Flood | None] = queue.SimpleQueue()
        self._unread = bytearray()
        self._errors = b""
        self._ended = threading.Event()

    def __enter__(self) -> Self:
        self._older = set(psutil.pids())
        try:
            self._process = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if self._shows_errors else subprocess.PIPE,
                env=os.environ | {_MARK: self._mark},
                start_new_session=True,
            )
            threading.Thread(target=self._attend, daemon=True).start()
        except OSError as error:
            raise CannotStart(
                msg(
                    "{program} cannot be started: {reason}.",
                    program=printable(self.command[0]),
                    reason=error.strerror,
                )
            ) from error
        except BaseException:
            # Ctrl-C came while it was starting, and no `with` will stop it.
            self._sweep()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        try:
            self._ended.wait()
        except BaseException:
            self._sweep()
            raise

    def send(self, text: str) -> None:
        """Never waits, even for a program that reads nothing."""
        self._input.put(text.encode())

    def close_input(self) -> None:
        self._input.put(None)

    def read_line(self, deadline: float) -> str | None:
        """The next line, without its line end and colour codes, or None when the output is over.

        The deadline is by `time.monotonic`. Raises Silence or Flood.
        """
        searched = 0
        while (end := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            try:
                chunk = self._output.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                raise Silence from None
            if isinstance(chunk, bytes):
                self._unread += chunk
                continue
            self._output.put(chunk)
            if chunk is not None:
                raise Flood
            if not self._unread:
                return None
            self._unread += b"\n"
        line = _text(self._unread[:end])
        del self._unread[: end + 1]
        return line

    def wait(self, deadline: float) -> int | None:
        """Its exit status, negative for a signal, or None if it still runs at the deadline."""
        ended = self._ended.wait(max(deadline - time.monotonic(), 0))
        return self._process.returncode if ended else None

    def check_it_started(self) -> None:
        """Raises CannotStart if it has failed at once for lack of its script, as python3 does."""
        if self._process.returncode and not self._printed:
            for word in self.command[1:]:
                if _SCRIPT.fullmatch(word) and not Path(word).exists():
                    raise CannotStart(msg("There is no file {file}.", file=printable(word)))

    @property
    def unfinished_line(self) -> str:
        """What it has printed since the last line end, after a Silence or a Flood."""
        return _text(self._unread)

    def last_errors(self, count: int = 8) -> list[str]:
        """The last lines of its standard error, safe to print."""
        lines = _text(self._errors).splitlines()
        return [printable(line) for line in lines if line.strip()][-count:]

    def _attend(self) -> None:
        process = self._process
        jobs = {
            process.stdin: self._write,
            process.stdout: self._read_output,
            process.stderr: self._read_errors,
        }
        threads = [
            threading.Thread(target=job, args=[pipe], daemon=True)
            for pipe, job in jobs.items()
            if pipe
        ]
        try:
            for thread in threads:
                thread.start()
            process.wait()
            # A child that lives on would hold the pipes open.
            self.left_children = self._sweep(group=process.pid)
            self.close_input()
            for thread in threads:
                thread.join(_DRAIN_SECONDS)
        finally:
            self._output.put(None)
            self._ended.set()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (chunk := self._input.get()) is not None:
                pipe.write(chunk)
                pipe.flush()

    def _read_output(self, pipe: IO[bytes]) -> None:
        room = self._most_bytes
        with pipe:
            while chunk := os.read(pipe.fileno(), _CHUNK_BYTES):
                self._printed = True
                self._output.put(chunk[:room])
                room -= len(chunk)
                if room < 0:
                    self._output.put(Flood())
                    self._process.kill()
                    return

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), _CHUNK_BYTES):
                self._errors = (self._errors + chunk)[-_KEPT_ERROR_BYTES:]

    def _sweep(self, group: int | None = None) -> bool:
        """Kills whatever the program started, and says whether there was any."""
        found = False
        for sweep in range(_SWEEPS):
            marked, unsure = self._descendants()
            found = found or bool(marked)
            if sys.platform != "win32" and group and not sweep:
                with suppress(OSError):
                    os.killpg(group, signal.SIGKILL)
            for process in marked:
                with suppress(psutil.Error):
                    process.kill()
            if not marked and not (unsure and sweep < 2):
                break
            time.sleep(0.005)
        return found

    def _descendants(self) -> tuple[list[psutil.Process], bool]:
        """And whether one may be missing: in the middle of `exec`, a process has no variables."""
        marked, unsure = [], False
        for pid in set(psutil.pids()) - self._older:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                variables = process.environ()
                unsure = unsure or not variables
                if variables.get(_MARK) == self._mark:
                    marked += [process, *process.children(recursive=True)]
        return marked, unsure


def _text(output: bytes | bytearray) -> str:
    return _ESCAPES.sub("", output.decode(errors="replace")).strip("\r")
