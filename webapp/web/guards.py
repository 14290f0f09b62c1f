"""What every request must pass before a view sees it."""

from urllib.parse import urlsplit

from flask import Flask, request, session
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.routing import BaseConverter

from webapp.errors import NotAllowed, Refusal
from webapp.sentences import msg
from webapp.web.sessions import current_site

MAX_REQUEST_BYTES = 256 * 1024


class TokenConverter(BaseConverter):
    """`<token:name>` in a route: an id or secret of ours, so never text that could upset SQL."""

    regex = "[0-9A-Za-z_-]{1,64}"


def install(app: Flask) -> None:
    # One byte more, to tell a streamed body that is too long from one that just fits.
    app.config["MAX_CONTENT_LENGTH"] = app.config["MAX_FORM_MEMORY_SIZE"] = MAX_REQUEST_BYTES + 1
    app.url_map.converters["token"] = TokenConverter
    app.before_request(_guard)


def _guard() -> None:
    if (request.content_length or 0) > MAX_REQUEST_BYTES:
        raise RequestEntityTooLarge
    if request.method == "POST":
        if _is_cross_site():
            raise NotAllowed(
                msg(
                    "This form was sent from another site, so it was refused and nothing changed. "
                    "Open Burrow itself and try again."
                ),
                code="cross_site",
            )
        if len(request.get_data()) > MAX_REQUEST_BYTES:
            raise RequestEntityTooLarge
        if request.is_json:
            raise Refusal(
                msg("Send form fields, as a browser does, not a JSON body."), code="bad_request"
            )
    if outage := getattr(session, "outage", None):
        raise outage


def _is_cross_site() -> bool:
    """Plain http has no Sec-Fetch-Site, so Origin decides. A bot sends neither, and passes."""
    source = request.environ.get("HTTP_ORIGIN") or request.environ.get("HTTP_REFERER")
    if not source:
        return request.environ.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site")
    try:
        origin = urlsplit(source.lower())
    except ValueError:
        return True
    if request.is_secure and origin.scheme != "https":
        return True
    ours = (request.host.lower(), urlsplit(current_site().settings.public_url.lower()).netloc)
    return not origin.netloc or origin.netloc not in ours
