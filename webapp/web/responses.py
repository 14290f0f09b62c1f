"""The form of every answer: HTML or JSON, security headers, compression."""

import gzip
import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import (
    Blueprint,
    Flask,
    Response,
    current_app,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header
from werkzeug.wrappers import Response as BaseResponse

from webapp.engine.errors import BadSave
from webapp.errors import Missing, NotAllowed, Refusal, TooMany, Unavailable, UserError, WrongTime
from webapp.sentences import Text, current_language

Json = dict[str, Any]

_STATUSES: dict[type, int] = {
    NotAllowed: 403,
    Missing: 404,
    WrongTime: 409,
    BadSave: 410,
    Refusal: 422,
    TooMany: 429,
    Unavailable: 503,
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# A policy means nothing on these, and would be a tenth of a first page load.
_NOT_DOCUMENTS = ("text/css", "text/javascript")
_SECRET_PATHS = ("host/", "screen/", "c/", "card/")
_WORTH_COMPRESSING = 1400


def install(app: Flask) -> None:
    app.after_request(_compress)
    app.wsgi_app = _with_safety_headers(app.wsgi_app)  # type: ignore[assignment]


def wants_json() -> bool:
    return _prefers_json(request.environ.get("HTTP_ACCEPT", ""))


def page(template: str, error: UserError | None = None, /, **values: object) -> Response:
    """With an `error`, the same page says what went wrong, and its forms keep what was sent."""
    if error is None:
        return make_response(render_template(template, sent=request.form, **values))
    if wants_json():
        raise error
    refused = {"error": error.message, "error_code": error.code, "sent": request.form}
    html = render_template(template, **refused | values)
    return with_wait(make_response(html, status_of(error)), error)


def json_response(value: object, status: int = 200) -> Response:
    return Response(_JSON.encode(value), status, content_type="application/json")


def accepted(url: str, answer: object, status: int = 200) -> BaseResponse:
    """The answer to an accepted post: on to a page, or JSON."""
    return json_response(answer, status) if wants_json() else redirect(url, 303)


def redirect_gets(blueprint: Blueprint, *rules: str, to: str) -> None:
    """A refused post leaves its address in the bar. Opening that again leads to the page `to`."""

    def back(**values: Any) -> BaseResponse:
        expects = current_app.url_map.is_endpoint_expecting
        return redirect(url_for(to, **{key: values[key] for key in values if expects(to, key)}))

    for rule in rules:
        blueprint.add_url_rule(rule, f"back from {rule}", back)


def attachment(filename: str, body: bytes | str, mimetype: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Response(body, mimetype=mimetype, headers=headers)


def status_of(error: UserError) -> int:
    return next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)


def with_wait(response: Response, error: UserError) -> Response:
    if error.wait_seconds:
        response.headers["Retry-After"] = str(error.wait_seconds)
    return response


def accepts_gzip() -> bool:
    return request.accept_encodings["gzip"] > 0


def _words(text: object) -> str:
    assert isinstance(text, Text), f"{type(text)} has no JSON form"
    return str(text)


_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_words)


@lru_cache(maxsize=64)
def _prefers_json(accept: str) -> bool:
    # A tie goes to JSON only where it is named, as in "application/json, */*".
    offers = parse_accept_header(accept, MIMEAccept)
    return offers.best_match(("text/html", "application/json")) == "application/json"


def _compress(response: Response) -> Response:
    body, headers = response.get_data(), response.headers
    if len(body) > _WORTH_COMPRESSING and "Content-Encoding" not in headers and accepts_gzip():
        # A page is a seventh smaller for a fifth of a millisecond. A move has no time to spare.
        level = 5 if response.mimetype == "text/html" else 1
        response.set_data(gzip.compress(body, compresslevel=level, mtime=0))
        headers.add("Content-Encoding", "gzip")
    return response


def _with_safety_headers(app: WSGIApplication) -> WSGIApplication:
    """Outside Flask, which would check and copy each of these constants several times."""

    def site(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], /, *error: Any) -> Any:
            added = _safety_headers(environ.get("PATH_INFO", ""), dict(headers))
            return start_response(status, headers + added, *error)

        return app(environ, start)

    return site


def _safety_headers(path: str, given: dict[str, str]) -> list[tuple[str, str]]:
    headers = [("X-Content-Type-Options", "nosniff")]
    if path.startswith("/static/") or given.get("Content-Type") == "image/png":
        # These hold no words, and a cache should keep one copy for everyone.
        headers.append(("Vary", "Accept, Accept-Encoding"))
    else:
        headers.append(("Vary", "Accept, Accept-Encoding, Accept-Language, Cookie"))
        headers.append(("Content-Language", current_language().tag))
    if "Cache-Control" not in given:
        # Back must fetch the board as it is now, and a shared computer must forget it.
        headers.append(("Cache-Control", "no-store"))
    if not given.get("Content-Type", "").startswith(_NOT_DOCUMENTS):
        headers.append(("Content-Security-Policy", _POLICY))
    if path.lstrip("/").startswith(_SECRET_PATHS):
        return [*headers, ("Referrer-Policy", "strict-origin"), ("X-Robots-Tag", "noindex")]
    # Not no-referrer, which would turn the Origin of our own posts into "null".
    return [*headers, ("Referrer-Policy", "same-origin")]
