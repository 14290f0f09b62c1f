"""Live pages ask again and again, and get 304 while nothing that they show has changed."""

import hashlib
from collections.abc import Callable

from flask import Blueprint, Flask, request
from werkzeug.wrappers import Response

from webapp.infra.turns import end_turn, wait_for_turn
from webapp.sentences import current_language
from webapp.web.responses import wants_json


def install(app: Flask) -> None:
    app.add_template_global(only_live_part)
    app.teardown_request(lambda _error: end_turn())


def take_turns(blueprint: Blueprint, crowd: str) -> None:
    """For routes that a whole crowd asks for at once. `crowd` is the argument that names it."""

    @blueprint.before_request
    def wait() -> None:
        if name := (request.view_args or {}).get(crowd):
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
    return response


def etag_of(state: object, *, json: bool) -> str:
    version = repr((state, json, current_language().locale))
    return f'W/"{hashlib.blake2s(version.encode(), digest_size=12).hexdigest()}"'
