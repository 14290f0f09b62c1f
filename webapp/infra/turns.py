"""The requests of one crowd, such as a class, are served one at a time.

Python shares its time among all running threads, and SQLite's writers wait in one queue. So 500
students who start a round together would slow everyone. With turns, they count as one player.
"""

import threading
from contextvars import ContextVar
from weakref import WeakValueDictionary

LONGEST_WAIT_SECONDS = 30
"""After this a request goes ahead anyway."""

_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_held: ContextVar[threading.Semaphore | None] = ContextVar("turn", default=None)


def wait_for_turn(crowd: str) -> None:
    """Only once the request's body is read, and never in a transaction."""
    end_turn()
    turn = _turns.setdefault(crowd, threading.Semaphore())
    if turn.acquire(timeout=LONGEST_WAIT_SECONDS):
        _held.set(turn)


def end_turn() -> None:
    """When the request ends, and before it waits for anything slow. It then goes on without one."""
    if turn := _held.get():
        _held.set(None)
        turn.release()
