"""Live pages ask again and again, and get 304 while nothing that they show has changed."""

import hashlib
import threading
from collections.abc import Callable

from cachetools import TTLCache
from flask import Blueprint, Flask, request
from werkzeug.wrappers import Response

from webapp.infra.turns import LONGEST_TURN_SECONDS, end_turn, wait_for_turn
from webapp.sentences import current_language
from webapp.web.responses import wants_json
from webapp.web.sessions import current_request, current_site

STALE_SECONDS = 1.5
"""While moves are queueing, an ETag that was right this recently is not checked again."""
_GIVE_WAY_SECONDS = 0.5
"""Any other poll waits for those moves, but no longer than this."""

_confirmed: TTLCache[tuple[str, str], bool] = TTLCache(10_000, STALE_SECONDS)
_lock = threading.Lock()


def install(app: Flask) -> None:
    app.before_request(_give_way_to_moves)
    app.add_template_global(only_live_part)
    app.teardown_request(lambda _error: end_turn())


def take_turns(blueprint: Blueprint, crowd: str) -> None:
    """For routes that a whole crowd asks for at once. `crowd` is the argument that names it."""

    @blueprint.before_request
    def wait() -> None:
        name = (request.view_args or {}).get(crowd)
        if name and request.method == "GET" and "HTTP_IF_NONE_MATCH" in request.environ:
            # A queue of their own, since they let moves go first and nobody's click should wait.
            wait_for_turn(f"{name} polls")
            current_site().database.wait_for_queue(LONGEST_TURN_SECONDS / 2)
        elif name:
            wait_for_turn(name)


def only_live_part() -> bool:
    """A page's script renews only that, so it asks for the page without its frame."""
    return request.environ.get("HTTP_PREFER") == "return=minimal"


def polled(state: object, answer: Callable[[str], Response], *, json: bool = False) -> Response:
    """`state` is all that the answer depends on. `answer` is given its ETag."""
    etag = etag_of(state, json=json or wants_json())
    seen = request.method != "POST" and request.if_none_match.contains_weak(etag[3:-1])
    response = Response(status=304) if seen else answer(etag)
    response.headers["ETag"] = etag
    with _lock:
        _confirmed[request.path, etag] = True
    return response


def etag_of(state: object, *, json: bool) -> str:
    version = repr((state, json, current_language().locale))
    return f'W/"{hashlib.blake2s(version.encode(), digest_size=12).hexdigest()}"'


def _give_way_to_moves() -> Response | None:
    """A dashboard costs as much as several moves, so a busy site draws every other one.

    A program may act on its answer and never ask again, so JSON is always exact.
    """
    sent = current_request()
    etag = sent.environ.get("HTTP_IF_NONE_MATCH")
    if etag and sent.method == "GET" and current_site().database.has_queue and not wants_json():
        with _lock:
            if (sent.path, etag) in _confirmed:
                return Response(status=304, headers={"ETag": etag})
        current_site().database.wait_for_queue(_GIVE_WAY_SECONDS)
    return None
