"""A class's pages take turns, as do a challenge's, so that a crowd holds up nobody else.

Python shares its time among all running threads. A thread that waits here takes none of it, and
holds no database connection.
"""

import threading
from collections.abc import Callable, Iterable
from weakref import WeakValueDictionary
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

LONGEST_WAIT_SECONDS = 30
"""After this a request goes ahead anyway."""
_HELD = "burrow.turn"

_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()


def install(app: Flask) -> None:
    give_way = app.extensions["burrow"].database.let_writers_go_first
    app.wsgi_app = _taking_turns(app.wsgi_app, give_way)  # type: ignore[method-assign,assignment]


def _taking_turns(site: WSGIApplication, give_way: Callable[[], None]) -> WSGIApplication:
    """Students' routes wait outside Flask, before even their session is read."""

    def in_turn(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if path.startswith("/classes/"):
            wait_for_turn(environ, path.split("/")[2])
        # A challenge's polls give way later, once they have their turn.
        if "HTTP_IF_NONE_MATCH" in environ and not path.startswith(("/static/", "/c/")):
            give_way()
        try:
            return site(environ, start)
        finally:
            if turn := environ.pop(_HELD, None):
                turn.release()

    return in_turn


def wait_for_turn(environ: WSGIEnvironment, crowd: str) -> None:
    """The turn lasts until the request ends. Never call this inside a transaction."""
    if _HELD not in environ:
        turn = _turns.setdefault(crowd, threading.Semaphore())
        environ[_HELD] = turn if turn.acquire(timeout=LONGEST_WAIT_SECONDS) else None
