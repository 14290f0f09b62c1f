"""What every request must pass before a view sees it."""

from urllib.parse import urlsplit

from flask import Flask, Request, session
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge
from werkzeug.routing import BaseConverter, RequestRedirect
from werkzeug.sansio.utils import get_host

from webapp.engine.text import quoted
from webapp.errors import NotAllowed, Refusal
from webapp.sentences import Grouped, msg
from webapp.web.sessions import current_request, current_site

MAX_REQUEST_BYTES = 256 * 1024
MAX_UPLOAD_BYTES = 1000 * 1024
"""For a form that takes a file, such as a workbook with the school's crest in it."""
FILE_TOO_LARGE = msg(
    "That file is too large: the limit is {size} KB. Save it as CSV, or paste the names.",
    size=Grouped(MAX_UPLOAD_BYTES // 1024),
)
MAX_FIELDS = 10_000
"""A roster's preview sends up to five for each line."""
MAX_HEADER_CHARACTERS = 1000
"""Of those that Werkzeug parses, which for some takes quadratic time. The rest is ignored."""
_PARSED_HEADERS = ("HTTP_ACCEPT", "HTTP_ACCEPT_ENCODING", "HTTP_IF_NONE_MATCH", "CONTENT_TYPE")
_uploads: dict[str | None, str] = {}


class TokenConverter(BaseConverter):
    """`<token:name>` in a route: an id or secret of ours, so never text that could upset SQL."""

    regex = "[0-9A-Za-z_-]{1,64}"


class LimitedRequest(Request):
    """Limits set here cost less than in the app's config, where each is looked up at each use."""

    # One byte more, to tell a streamed body that is too long from one that just fits.
    max_content_length = max_form_memory_size = MAX_REQUEST_BYTES + 1
    max_form_parts = 1000

    @property
    def want_form_data_parsed(self) -> bool:
        """`_guard` reads only a post's body, so no view may find itself waiting for another."""
        return self.method == "POST" and super().want_form_data_parsed

    @property
    def host(self) -> str:
        return self._host

    @host.setter
    def host(self, checked: str) -> None:
        """Werkzeug blanks a name with an underscore, such as `my_box`, which browsers accept."""
        sent = self.environ.get("HTTP_HOST", "")
        self._host = checked or sent[: len(get_host(self.scheme, sent.replace("_", "-")))]


def install(app: Flask) -> None:
    app.request_class = LimitedRequest
    app.url_map.converters["token"] = TokenConverter
    app.before_request(_guard)


def allow_upload(endpoint: str, field: str) -> None:
    """That view reads this file for itself. Any other file is read as a field of UTF-8 text."""
    _uploads[endpoint] = field


def is_upload(request: Request) -> bool:
    return request.endpoint in _uploads and request.mimetype == "multipart/form-data"


def _guard() -> None:
    request = current_request()
    for name in _PARSED_HEADERS:
        if len(request.environ.get(name, "")) > MAX_HEADER_CHARACTERS:
            request.environ[name] = request.environ[name][:MAX_HEADER_CHARACTERS]
    if isinstance(moved := request.routing_exception, RequestRedirect):
        # The router reads the host for itself, and so loses a name with an underscore.
        moved.new_url = urlsplit(moved.new_url)._replace(netloc=request.host).geturl()
    most = MAX_REQUEST_BYTES
    if is_upload(request):
        most = MAX_UPLOAD_BYTES
        request.max_content_length = request.max_form_memory_size = most + 1
    if (request.content_length or 0) > most:
        raise RequestEntityTooLarge
    if request.method == "POST":
        _read_body(request, most)
        if _is_cross_site(request):
            raise NotAllowed(
                msg(
                    "This form was sent from another site, so it was refused and nothing changed. "
                    "Open Burrow itself and try again."
                ),
                code="cross_site",
            )
        if request.is_json:
            raise Refusal(
                msg("Send form fields, as a browser does, not a JSON body."), code="bad_request"
            )
        if request.mimetype == "multipart/form-data":
            _read_files_as_fields(request)
    # The page that tells of an outage needs its styles.
    if (outage := getattr(session, "outage", None)) and request.endpoint != "static":
        raise outage


def _read_body(request: Request, most: int) -> None:
    """Before any view, so that no lock waits for a slow phone.

    Even if no view needs it, since the server drops a connection whose body was not read.
    """
    body = request.get_data()
    if len(body) > most:
        raise RequestEntityTooLarge
    if len(body) < (request.content_length or 0):
        # Granian passes on what came before the connection broke, and `1 12` must not become `1 1`.
        raise ClientDisconnected
    if body.count(b"&") >= MAX_FIELDS and request.mimetype != "multipart/form-data":
        # Or the error's page would parse them all.
        request.form = ImmutableMultiDict()
        too_many = msg("A form can have at most {most} fields.", most=Grouped(MAX_FIELDS))
        raise Refusal(too_many, code="bad_request")


def _read_files_as_fields(request: Request) -> None:
    fields = []
    for name, file in request.files.items(multi=True):
        if name == _uploads.get(request.endpoint):
            continue
        # A browser sends an empty, nameless file for an input in which none was chosen.
        if (data := file.read()) or file.filename:
            fields.append((name, _text_of(name, data)))
    request.form = ImmutableMultiDict([*fields, *request.form.items(multi=True)])


def _text_of(field: str, data: bytes) -> str:
    text = data.decode("utf-8-sig", "replace")
    if "\ufffd" in text or "\0" in text:
        raise Refusal(
            msg(
                "The file sent as {field} is not UTF-8 text. Save it as that, or paste its text.",
                field=quoted(field),
            )
        )
    return text


def _is_cross_site(request: Request) -> bool:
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
