"""Waiting for the coach on a page that can do without its answer."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import TypeVar

from webapp.infra.solver_pool import SolversBusy
from webapp.infra.turns import end_turn

Answer = TypeVar("Answer")


def within(seconds: float, work: Callable[[], Answer]) -> Answer:
    """Raises SolversBusy. The work goes on, so a later request finds what the coach remembers."""
    found: list[Answer] = []

    def ask() -> None:
        with suppress(SolversBusy):
            found.append(work())

    end_turn()
    asking = Thread(target=ask, daemon=True)
    asking.start()
    asking.join(seconds)
    if not found:
        raise SolversBusy
    return found[0]
