"""Live pages ask again and again, and get 304 while nothing that they show has changed."""

import hashlib
import threading
import time
from collections.abc import Callable, Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, request
from werkzeug.wrappers import Response

from webapp.sentences import current_language
from webapp.web.responses import wants_json

POLLS_AT_ONCE = 2
_SLOW_SECONDS = 0.25
"""A poll that takes longer may be waiting for a solver, so it is not counted."""


def install(app: Flask) -> None:
    app.add_template_global(only_live_part)
    app.wsgi_app = _putting_polls_off(app.wsgi_app)  # type: ignore[method-assign,assignment]


def only_live_part() -> bool:
    """A page's script renews only that, so it asks for the page without its frame."""
    return request.environ.get("HTTP_PREFER") == "return=minimal"


def polled(state: object, answer: Callable[[str], Response], *, json: bool = False) -> Response:
    """`state` is all that the answer depends on. `answer` is given its ETag."""
    etag = etag_of(state, json=json or wants_json())
    seen = request.method != "POST" and request.if_none_match.contains_weak(etag[3:-1])
    response = Response(status=304) if seen else answer(etag)
    response.headers["ETag"] = etag
    return response


def etag_of(state: object, *, json: bool) -> str:
    version = repr((state, json, current_language().locale))
    return f'W/"{hashlib.blake2s(version.encode(), digest_size=12).hexdigest()}"'


def _putting_polls_off(app: WSGIApplication) -> WSGIApplication:
    """Answers 204, which means "ask again", to a poll that can wait while others are under way.

    Python shares its time among all running threads, so a crowd's polls would slow every move.
    Only a page's script says that it can wait, and `poll.js` decides for how long.
    """
    began: dict[int, float] = {}

    def site(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_BURROW_CAN_WAIT" not in environ or environ["REQUEST_METHOD"] != "GET":
            return app(environ, start_response)
        now, thread = time.monotonic(), threading.get_ident()
        if sum(now - at < _SLOW_SECONDS for at in began.copy().values()) >= POLLS_AT_ONCE:
            start_response("204 No Content", [])
            return []
        began[thread] = now
        try:
            return app(environ, start_response)
        finally:
            del began[thread]

    return site
