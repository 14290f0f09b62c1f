"""The one thread for work that no request does. Its jobs take turns, a short step at a time.

Each job finds its work by a query, so a restart loses none.
"""

import logging
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

from webapp.infra.database import DatabaseUnavailable

IDLE_SECONDS = 1.0

Steps = Iterator[float]
"""A long job yields between its steps, with the seconds for which the worker may rest."""
Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Worker(threading.Thread):
    def __init__(self, jobs: Iterable[Callable[[], Steps | None]]) -> None:
        super().__init__(name="worker", daemon=True)
        self._jobs = list(map(_again_and_again, jobs))
        self._woken = threading.Event()
        self._stopping = False

    def run(self) -> None:
        while not self._stopping:
            self._woken.wait(min(next(job) for job in self._jobs))
            self._woken.clear()
        # So that a job which is partway through tidies up while the database is still open.
        for job in self._jobs:
            job.close()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        self.join()

    def wait_for(self, call: Callable[[], Result]) -> Generator[float, None, Result]:
        """For a job to `yield from`, so that a slow call holds up no other job, nor stopping."""
        outcome: Future[Result] = Future()

        def make_call() -> None:
            try:
                outcome.set_result(call())
            except Exception as error:
                outcome.set_exception(error)
            self.wake()

        threading.Thread(target=make_call, daemon=True).start()
        yield 0
        while not outcome.done():
            yield IDLE_SECONDS
        return outcome.result()


@contextmanager
def carrying_on() -> Iterator[None]:
    """Logs a failure, so that the work behind it still gets done."""
    try:
        yield
    except DatabaseUnavailable as error:
        log.warning("A background job will be tried again: %s", error.cause)
    except Exception:
        log.exception("A background job failed, and will be tried again.")


def _again_and_again(job: Callable[[], Steps | None]) -> Generator[float, None, None]:
    while True:
        with carrying_on():
            yield from job() or ()
        yield IDLE_SECONDS
