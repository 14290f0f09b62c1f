"""A class's pages take turns, so that 500 students who start together hold up nobody else.

Python shares its time among all running threads. A thread that waits here takes none of it, and
holds no database connection.
"""

import threading
from weakref import WeakValueDictionary

from flask import g

from webapp.classroom.codes import read_code

LONGEST_WAIT_SECONDS = 30
"""After this a request goes ahead anyway."""

_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()


def wait_for_turn(class_code: str) -> None:
    """The turn lasts until the request ends. Never call this inside a transaction."""
    if "class_turn" not in g:
        turn = _turns.setdefault(read_code(class_code), threading.Semaphore())
        g.class_turn = turn if turn.acquire(timeout=LONGEST_WAIT_SECONDS) else None


def end_turn(_error: BaseException | None) -> None:
    if turn := g.pop("class_turn", None):
        turn.release()
