"""What all class routes share: errors, polling, and the names that their templates use."""

import hashlib
from collections.abc import Callable
from typing import Any

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from werkzeug.wrappers import Response

from webapp.classroom import codes, lesson, ranking
from webapp.classroom.errors import Missing, WrongTime
from webapp.coach.catalog import COACHES
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.store.classes import Class
from webapp.web.errors import error_response
from webapp.web.responses import json_response, wants_json
from webapp.web.site import public_url

REFUSALS = (Refusal, WrongTime, Missing)

blueprint = Blueprint("classes", __name__)


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        COACHES=COACHES,
        ROUND_RULE=ranking.ROUND_RULE,
        OVERALL_RULE=ranking.OVERALL_RULE,
        STUCK_SECONDS=lesson.STUCK_AFTER // clock.SECOND,
        QUIET_MINUTES=lesson.QUIET_AFTER // clock.MINUTE,
        host_url=host_url,
        join_url=join_url,
    )
    state.app.jinja_env.filters.update(seat_code=codes.spaced)


@blueprint.app_errorhandler(WrongTime)
@blueprint.app_errorhandler(Missing)
def _refused(error: Exception) -> Response:
    return error_response(str(error), status_of(error))


@blueprint.after_app_request
def _keep_secrets_out_of_referers(response: Response) -> Response:
    if request.path.startswith(("/host/", "/screen/")):
        response.headers["Referrer-Policy"] = "strict-origin"
        response.headers["X-Robots-Tag"] = "noindex"
    return response


def status_of(error: Exception) -> int:
    return {WrongTime: 409, Missing: 404}.get(type(error), 422)


def host_url(class_: Class, endpoint: str, **values: Any) -> str:
    return url_for(endpoint, host_key=class_.host_key, **values)


def join_url(class_: Class) -> str:
    return public_url("join.form", code=class_.code)


def page(template: str, error: Exception | None = None, /, **context: object) -> Response:
    """With an `error`, the same page says what went wrong, and its forms keep what was sent."""
    if error and wants_json():
        raise error
    html = render_template(f"classes/{template}.html", error=error, sent=request.form, **context)
    return make_response(html, status_of(error) if error else 200)


def done(url: str, answer: object, status: int = 200) -> Response:
    """The answer to an accepted post."""
    return json_response(answer, status) if wants_json() else redirect(url, 303)


def polled(state: object, answer: Callable[[str], Response], *, json: bool = False) -> Response:
    """304 while `state`, all that the answer depends on, is what the client last saw."""
    etag = tag_of(state, json=json or wants_json())
    seen = request.method != "POST" and request.if_none_match.contains_weak(etag[3:-1])
    response = Response(status=304) if seen else answer(etag)
    response.headers["ETag"] = etag
    return response


def tag_of(state: object, *, json: bool) -> str:
    return f'W/"{hashlib.blake2s(repr((state, json)).encode(), digest_size=12).hexdigest()}"'
