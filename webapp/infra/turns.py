"""The requests of one crowd, such as a class, are served one at a time.

Python shares its time among all running threads, and SQLite's writers wait in one queue. So 500
students who start a round together would slow everyone. With turns, they count as one player.
"""

import threading
import time
from contextvars import ContextVar
from weakref import WeakValueDictionary

LONGEST_TURN_SECONDS = 0.2
"""Then the next request goes ahead, so that one which is stuck holds up nobody."""


class _Crowd:
    def __init__(self) -> None:
        self.queue = threading.Lock()
        self.turn_ended = threading.Event()
        self.turn_runs_out = 0.0


_crowds: WeakValueDictionary[str, _Crowd] = WeakValueDictionary()
# The crowd too, which keeps it in `_crowds`.
_turn: ContextVar[tuple[_Crowd, threading.Event] | None] = ContextVar("turn", default=None)


def wait_for_turn(name: str) -> None:
    """Only once the request's body is read, and never in a transaction."""
    crowd = _crowds.setdefault(name, _Crowd())
    with crowd.queue:
        crowd.turn_ended.wait(crowd.turn_runs_out - time.monotonic())
        crowd.turn_ended = threading.Event()
        crowd.turn_runs_out = time.monotonic() + LONGEST_TURN_SECONDS
        _turn.set((crowd, crowd.turn_ended))


def end_turn() -> None:
    """When the request ends, and before it waits for anything slow. It then goes on without one."""
    if turn := _turn.get():
        _turn.set(None)
        turn[1].set()
