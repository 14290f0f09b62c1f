"""The form of every answer: HTML or JSON, security headers, compression."""

import gzip
import json
from functools import lru_cache

from flask import Flask, Response, redirect, request
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header
from werkzeug.wrappers import Response as BaseResponse

from webapp.sentences import Text

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# A policy means nothing on these, and would be a tenth of a first page load.
_NOT_DOCUMENTS = ("text/css", "text/javascript")
_SECRET_PATHS = ("/host/", "/screen/")
_WORTH_COMPRESSING = 1400


def install(app: Flask) -> None:
    app.after_request(_finish)


def wants_json() -> bool:
    return _prefers_json(request.environ.get("HTTP_ACCEPT", ""))


def json_response(value: object, status: int = 200) -> Response:
    text = json.dumps(value, separators=(",", ":"), default=_words)
    return Response(text, status, content_type="application/json")


def accepted(url: str, answer: object, status: int = 200) -> BaseResponse:
    """The answer to an accepted post: on to a page, or JSON."""
    return json_response(answer, status) if wants_json() else redirect(url, 303)


def accepts_gzip() -> bool:
    return request.accept_encodings["gzip"] > 0


def _words(text: object) -> str:
    assert isinstance(text, Text), f"{type(text)} has no JSON form"
    return str(text)


@lru_cache(maxsize=64)
def _prefers_json(accept: str) -> bool:
    # A tie goes to JSON only where it is named, as in "application/json, */*".
    offers = parse_accept_header(accept, MIMEAccept)
    return offers.best_match(("text/html", "application/json")) == "application/json"


def _finish(response: Response) -> Response:
    headers = response.headers
    if "Cache-Control" not in headers:
        # Back must fetch the board as it is now, and a shared computer must forget it.
        headers.add("Cache-Control", "no-store")
    headers.add("X-Content-Type-Options", "nosniff")
    headers.add("Vary", "Accept, Accept-Encoding")
    if not headers.get("Content-Type", "").startswith(_NOT_DOCUMENTS):
        headers.add("Content-Security-Policy", _POLICY)
    if request.path.startswith(_SECRET_PATHS):
        headers.add("Referrer-Policy", "strict-origin")
        headers.add("X-Robots-Tag", "noindex")
    else:
        # Not no-referrer, which would turn the Origin of our own posts into "null".
        headers.add("Referrer-Policy", "same-origin")
    body = response.get_data()
    if len(body) > _WORTH_COMPRESSING and "Content-Encoding" not in headers and accepts_gzip():
        response.set_data(gzip.compress(body, compresslevel=1, mtime=0))
        headers.add("Content-Encoding", "gzip")
    return response
