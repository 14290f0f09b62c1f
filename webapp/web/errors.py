"""Every failure becomes a page that matches the site, or `{"error": "…"}`."""

from flask import Flask, Response, current_app, make_response, render_template
from werkzeug.exceptions import HTTPException

from webapp.engine.errors import BadSave
from webapp.errors import Refusal
from webapp.infra.database import StoreUnavailable
from webapp.web.guards import MAX_REQUEST_BYTES
from webapp.web.responses import json_response, wants_json
from webapp.web.solvers import SolversBusy

_TITLES = {
    403: "Not allowed",
    404: "Nothing down this hole",
    409: "Not just now",
    410: "This game cannot be opened",
    413: "Too much to carry",
    422: "That did not work",
    429: "Slow down a little",
    500: "The tunnel caved in",
    503: "Back in a moment",
}
# In place of Werkzeug's stock descriptions.
_MESSAGES = {
    404: "There is no page at this address. Check that all of it was copied.",
    405: "This address cannot be used in that way. Go back to the page and use its buttons.",
    413: f"That request is too large. The limit is {MAX_REQUEST_BYTES // 1024} KB.",
    500: "Something went wrong on our side. Your games are safe; please try again.",
}


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Refusal, lambda error: error_response(str(error), 422))
    app.register_error_handler(BadSave, lambda error: error_response(str(error), 410))
    app.register_error_handler(StoreUnavailable, _store_unavailable)
    app.register_error_handler(SolversBusy, _solvers_busy)


def error_response(message: str, status: int, template: str = "error.html") -> Response:
    if wants_json():
        return json_response({"error": message}, status)
    title = _TITLES.get(status, _TITLES[422])
    return make_response(render_template(template, title=title, error=message), status)


def _http_error(error: HTTPException) -> Response:
    status, message = error.code or 500, error.description or ""
    if message == type(error).description:
        message = _MESSAGES.get(status, message)
    response = error_response(message, status)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


def _store_unavailable(error: StoreUnavailable) -> Response:
    current_app.logger.warning("The database is unavailable: %s", error)
    return _try_again(
        "Burrow cannot use its database just now, so that did not go through. "
        "Everything before it is safe. Try again in a moment."
    )


def _solvers_busy(_error: SolversBusy) -> Response:
    return _try_again("Burrow is busy working out other boards. Try again in a moment.")


def _try_again(message: str) -> Response:
    response = error_response(message, 503)
    response.headers["Retry-After"] = "2"
    return response
