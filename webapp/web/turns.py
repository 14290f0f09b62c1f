"""A crowd's pages take turns, and its polls give way to moves, so that it holds up nobody else.

Python shares its time among all running threads. A thread that waits here takes none of it, and
holds no database connection.
"""

import threading
from collections.abc import Iterable
from weakref import WeakValueDictionary
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from webapp.infra.site import Site

LONGEST_WAIT_SECONDS = 30
"""After this a request goes ahead anyway."""
TEACHERS_WAIT_SECONDS = 5
"""Less than a page waits for its poll's answer."""
_HELD = "burrow.turn"

_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_teachers = threading.Lock()


def install(app: Flask) -> None:
    app.wsgi_app = _taking_turns(app.wsgi_app, app.extensions["burrow"])  # type: ignore[method-assign,assignment]


def wait_for_turn(site: Site, environ: WSGIEnvironment, crowd: str) -> None:
    """The turn lasts until the request ends. Never call this inside a transaction."""
    if _HELD not in environ:
        turn = _turns.setdefault(crowd, threading.Semaphore())
        environ[_HELD] = turn if turn.acquire(timeout=LONGEST_WAIT_SECONDS) else None
        if _is_poll(environ):
            site.database.let_writers_go_first()


def _taking_turns(app: WSGIApplication, site: Site) -> WSGIApplication:
    """A class's routes wait outside Flask, before even their session is read."""

    def in_turn(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if path.startswith("/classes/"):
            wait_for_turn(site, environ, path.split("/")[2])
        elif path.startswith(("/host/", "/screen/")) and _is_poll(environ):
            _wait_with_other_teachers(site)
        try:
            return app(environ, start)
        finally:
            if turn := environ.pop(_HELD, None):
                turn.release()

    return in_turn


def _wait_with_other_teachers(site: Site) -> None:
    """A dashboard costs as much as a dozen moves, so the longer their queue, the fewer are drawn.

    The turn ends before the page begins, since one may wait for a solver.
    """
    if _teachers.acquire(timeout=TEACHERS_WAIT_SECONDS):
        try:
            site.database.let_writers_go_first()
        finally:
            _teachers.release()


def _is_poll(environ: WSGIEnvironment) -> bool:
    return "HTTP_IF_NONE_MATCH" in environ
