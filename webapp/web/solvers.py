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
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from webapp.engine.board import Board, Dealt, layout_of
from webapp.engine.grid import Layout
from webapp.engine.playthrough import Playthrough, begin
from webapp.errors import Refusal

MAX_WAITING = 100
"""Below the server's thread count, so that some threads are always free for moves."""
MAX_WAITING_EACH = 20
"""So that one player who holds down Reload cannot fill the queue."""
WAIT_SECONDS = 20

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Process = subprocess.Popen[bytes]


class SolversBusy(Exception):
    """Too much heavy work is waiting already, or a solver process died."""


def remembered(size: int, work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Like `lru_cache`, but it also remembers refusals, which are the costliest answers of all."""

    @lru_cache(maxsize=size)
    def outcome(*args: Any, **kwargs: Any) -> Result | Refusal:
        try:
            return work(*args, **kwargs)
        except Refusal as refusal:
            return copy(refusal)  # A copy holds no traceback.

    def recall(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        answer = outcome(*cast(Any, args), **cast(Any, kwargs))
        if isinstance(answer, Refusal):
            raise copy(answer)
        return answer

    return recall


class _Share:
    """One player's part of the queue. They use one solver at a time, and leave the rest free."""

    def __init__(self) -> None:
        self.places = threading.Semaphore(MAX_WAITING_EACH)
        self.turn = threading.Semaphore()


class Solvers:
    def __init__(self, count: int, asker: Callable[[], str]) -> None:
        """`asker` names the player on whose behalf the present thread works."""
        self._count = count
        self._asker = asker
        self._shares: WeakValueDictionary[str, _Share] = WeakValueDictionary()
        self._places = threading.BoundedSemaphore(MAX_WAITING)
        # None stands for a process that has not been needed yet.
        self._idle: queue.LifoQueue[Process | None] = queue.LifoQueue()
        for _ in range(count):
            self._idle.put(None)
        self._heavy_layout = remembered(64, self._deal)

    def begin(self, board: Board) -> Playthrough:
        return begin(board, self.layout(board))

    def layout(self, board: Board) -> Layout:
        """Raises NoFairBoard. Only a fair deal of a custom size can take long."""
        heavy = isinstance(board, Dealt) and board.deal == "fair" and board.preset is None
        return self._heavy_layout(board) if heavy and board.fixed else layout_of(board)

    def run(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Calls a module-level function, and raises what it raises. Never in a transaction."""
        if not self._count:
            return work(*args, **kwargs)
        request = pickle.dumps((work, args, kwargs))
        share = self._shares.setdefault(self._asker(), _Share())
        with _taken(share.places), _taken(self._places), _taken(share.turn, WAIT_SECONDS):
            succeeded, answer = self._ask(request)
        if not succeeded:
            raise cast(Exception, answer)
        return cast(Result, answer)

    def close(self) -> None:
        while not self._idle.empty():
            if process := self._idle.get():
                _end(process)

    def _deal(self, board: Board) -> Layout:
        return self.run(layout_of, board)

    def _ask(self, request: bytes) -> tuple[bool, object]:
        try:
            process = self._idle.get(timeout=WAIT_SECONDS)
        except queue.Empty:
            raise SolversBusy from None
        try:
            if process is None or process.poll() is not None:
                process = _start()
            assert process.stdin and process.stdout
            process.stdin.write(request)
            process.stdin.flush()
            return cast(tuple[bool, object], pickle.load(process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            if process is not None:
                _end(process)
            raise SolversBusy from error
        finally:
            self._idle.put(process)


@contextmanager
def _taken(semaphore: threading.Semaphore, wait: float = 0) -> Iterator[None]:
    if not semaphore.acquire(timeout=wait):
        raise SolversBusy
    try:
        yield
    finally:
        semaphore.release()


def _start() -> Process:
    home = str(Path(__file__).parents[2])
    path = os.pathsep.join(filter(None, (home, os.environ.get("PYTHONPATH"))))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "webapp.web.solver_process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": path},
    )


def _end(process: Process) -> None:
    process.kill()
    with suppress(OSError):
        process.communicate()
