"""A bounded pool of processes for heavy thinking, so that it never holds up other people's moves.

These are plain child processes on pipes. Unlike multiprocessing's, they end by themselves when
the server is killed, and do not import the server's main module again.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar, TypeVarTuple, cast
from weakref import WeakValueDictionary

from webapp.errors import Unavailable
from webapp.infra.turns import end_turn
from webapp.sentences import msg

OWN_PLACES = 100
"""In each pool's queue, however full the others are."""
SPARE_PLACES = 150
"""Shared by a site's three pools. A waiting request holds a thread, so all the places together
must leave some of a server's 512 threads free for moves."""
MAX_WAITING_EACH = 20
"""So that one player who holds down Reload cannot fill the queue."""
MAX_WAITING_AT_AN_ADDRESS = 200
"""Those with no session share their address's places, since each request could be a new player."""
WAIT_SECONDS = 20
_DIED = (OSError, EOFError, pickle.UnpicklingError)

if sys.platform == "win32":
    _LOW_PRIORITY = subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 0  # Here the process lowers its own.

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
Process = subprocess.Popen[bytes]


class SolversBusy(Unavailable):
    """Too much heavy work is waiting already, or a solver process died."""

    def __init__(self) -> None:
        busy = msg("Burrow is busy working out other boards. Try again in a moment.")
        super().__init__(busy, code="solvers_busy")


class _Share:
    """One asker's part of the queue. They use one solver at a time, and leave the rest free.

    Their newest request goes first. That is the one that a player who reloads is waiting for, and
    it lets a visitor in ahead of a flood from their own address.
    """

    def __init__(self, places: int) -> None:
        self.places = threading.Semaphore(places)
        self._waiting: list[int] = []
        self._busy = False
        self._changed = threading.Condition()

    @contextmanager
    def solver(self) -> Iterator[None]:
        me = threading.get_ident()
        with self._changed:
            self._waiting.append(me)
            is_next = self._changed.wait_for(
                lambda: not self._busy and self._waiting[-1] == me, WAIT_SECONDS
            )
            self._waiting.remove(me)
            if not is_next:
                raise SolversBusy
            self._busy = True
        try:
            yield
        finally:
            with self._changed:
                self._busy = False
                self._changed.notify_all()


class SolverPool:
    def __init__(
        self, count: int, spare: threading.Semaphore | None = None, places_each: int | None = None
    ) -> None:
        self._count, self._places_each = count, places_each or MAX_WAITING_EACH
        self._shares: WeakValueDictionary[str, _Share] = WeakValueDictionary()
        self._places = (threading.Semaphore(OWN_PLACES), spare or threading.Semaphore(0))
        # None stands for a process that has not been needed yet.
        self._idle: queue.LifoQueue[Process | None] = queue.LifoQueue()
        for _ in range(count):
            self._idle.put(None)

    def run(self, asker: str, work: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        """Calls a module-level function, and raises what it raises. Never in a transaction."""
        end_turn()
        if not self._count:
            return work(*args)
        request = pickle.dumps((work, args))
        share = self._shares.setdefault(asker, _Share(self._places_each))
        with _taken(share.places), _taken(*self._places), share.solver():
            succeeded, answer = self._ask(request)
        if not succeeded:
            raise cast(Exception, answer)
        return cast(Result, answer)

    def close(self) -> None:
        while not self._idle.empty():
            if process := self._idle.get():
                _end(process)

    def _ask(self, request: bytes) -> tuple[bool, object]:
        try:
            process = self._idle.get(timeout=WAIT_SECONDS)
        except queue.Empty:
            raise SolversBusy from None
        try:
            if process is not None:
                # A killed process can look alive for a while, so only asking it tells.
                with suppress(*_DIED):
                    return _call(process, request)
                _end(process)
                process = None
            process = _start()
            return _call(process, request)
        except _DIED as error:
            if process is not None:
                _end(process)
            process = None
            raise SolversBusy from error
        finally:
            self._idle.put(process)


def site_pools(count: int) -> tuple[SolverPool, SolverPool, SolverPool]:
    """For hints, for deals, and for visitors with no cookie.

    Apart, so that a crowd's deals hold up no hint, and cookieless requests no player.
    """
    spare = threading.Semaphore(SPARE_PLACES)
    newcomers = SolverPool(min(count, 1), spare, MAX_WAITING_AT_AN_ADDRESS)
    return SolverPool(count, spare), SolverPool(count, spare), newcomers


@contextmanager
def _taken(*places: threading.Semaphore) -> Iterator[None]:
    """A place in the first of these that has one."""
    semaphore = next((one for one in places if one.acquire(blocking=False)), None)
    if semaphore is None:
        raise SolversBusy
    try:
        yield
    finally:
        semaphore.release()


def _call(process: Process, request: bytes) -> tuple[bool, object]:
    assert process.stdin and process.stdout
    process.stdin.write(request)
    process.stdin.flush()
    return cast(tuple[bool, object], pickle.load(process.stdout))


def _start() -> Process:
    home = str(Path(__file__).parents[2])
    path = os.pathsep.join(filter(None, (home, os.environ.get("PYTHONPATH"))))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "webapp.infra.solver_process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": path},
        creationflags=_LOW_PRIORITY,
    )


def _end(process: Process) -> None:
    process.kill()
    with suppress(OSError):
        process.communicate()
