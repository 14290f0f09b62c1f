"""Waiting for the coach on a page that can do without its answer."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Event, Thread
from typing import Any, TypeVar

from webapp.infra.solver_pool import SolversBusy
from webapp.infra.turns import end_turn

Answer = TypeVar("Answer")

_under_way: dict[Hashable, tuple[list[Any], Event]] = {}


def within(seconds: float, work: Callable[[], Answer], *, name: Hashable = None) -> Answer:
    """Raises SolversBusy. The work goes on, so a later request finds what the coach remembers.

    Work of the same `name` that is still under way is waited for, and not begun again.
    """
    key = work if name is None else name
    own: tuple[list[Answer], Event] = [], Event()
    found: list[Answer]
    found, done = _under_way.setdefault(key, own)

    def ask() -> None:
        try:
            with suppress(SolversBusy):
                found.append(work())
        finally:
            del _under_way[key]
            done.set()

    end_turn()
    if found is own[0]:
        Thread(target=ask, daemon=True).start()
    done.wait(seconds)
    if not found:
        raise SolversBusy
    return found[0]
