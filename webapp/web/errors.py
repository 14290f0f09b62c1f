"""Every failure becomes a page that matches the site, or `{"error": "…", "code": "…"}`."""

from flask import Flask, Response, current_app, make_response, render_template, request
from werkzeug.exceptions import BadHost, HTTPException, SecurityError

from webapp.errors import Unavailable, UserError
from webapp.sentences import Text, msg, paragraph
from webapp.web import cookies
from webapp.web.guards import FILE_TOO_LARGE, MAX_REQUEST_BYTES, is_upload
from webapp.web.responses import Json, json_response, status_of, wants_json, with_wait

_TITLES = {
    403: msg("Not allowed"),
    404: msg("Nothing down this hole"),
    409: msg("Not just now"),
    410: msg("This game cannot be opened"),
    413: msg("Too much to carry"),
    422: msg("That did not work"),
    429: msg("Slow down a little"),
    500: msg("The tunnel caved in"),
    503: msg("Back in a moment"),
}
# In place of Werkzeug's own errors.
_BAD_REQUEST = UserError(msg("That request could not be read."), code="bad_request")
_HTTP_ERRORS = {
    404: UserError(
        msg("There is no page at this address. Check that all of it was copied."),
        code="no_such_page",
    ),
    405: UserError(
        msg("This address cannot be used in that way. Go back to the page and use its buttons."),
        code="wrong_method",
    ),
    413: UserError(
        msg("That request is too large. The limit is {size} KB.", size=MAX_REQUEST_BYTES // 1024),
        code="too_large",
    ),
    500: UserError(
        msg("Something went wrong on our side. Your games are safe; please try again."),
        code="server_error",
    ),
}
_FOUND_BY_COOKIE = ("no_such_game", "no_such_puzzle", "not_seated")
_NO_COOKIE = msg(
    "This browser sent no cookie. If it blocks cookies, allow them for this site and start again."
)


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(UserError, error_response)
    for unusable_host in (BadHost, SecurityError):
        app.register_error_handler(unusable_host, _without_a_page)


def error_json(error: UserError) -> Json:
    return {"error": _words(error), "code": error.code}


def error_response(
    error: UserError, status: int | None = None, template: str = "error.html"
) -> Response:
    status = status or status_of(error)
    if isinstance(error, Unavailable) and error.cause:
        current_app.logger.warning("The database is unavailable: %s", error.cause)
    if wants_json():
        return with_wait(json_response(error_json(error), status), error)
    title = _TITLES.get(status, _TITLES[422])
    html = render_template(template, title=title, error=_words(error))
    return with_wait(make_response(html, status), error)


def _words(error: UserError) -> Text:
    if error.code not in _FOUND_BY_COOKIE or cookies.tokens(request):
        return error.message
    # One of our own pages leads here only after it has set the cookie.
    if (request.referrer or "").startswith(request.host_url):
        return _NO_COOKIE
    return error.message if wants_json() else paragraph(error.message, _NO_COOKIE)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    ours = _HTTP_ERRORS.get(status, _BAD_REQUEST)
    if status == 413 and is_upload(request):
        ours = UserError(FILE_TOO_LARGE, code=ours.code)
    response = error_response(ours, status)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


def _without_a_page(_error: Exception) -> Response:
    """A page has links, and none can be made without a host."""
    if wants_json():
        return json_response(error_json(_BAD_REQUEST), 400)
    return Response(str(_BAD_REQUEST.message), 400, mimetype="text/plain")
