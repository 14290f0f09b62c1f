"""Each request's language: the player's choice, then the browser's, then English."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint, Flask, after_this_request, current_app, request, url_for
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import HTTPException
from werkzeug.http import parse_accept_header, parse_cookie
from werkzeug.wrappers import Response

from webapp.infra.site import Site
from webapp.players.locales import read_language
from webapp.sentences import speak, speaking
from webapp.sentences.catalog import best_tag, language_of
from webapp.web import cookies
from webapp.web.guards import MAX_HEADER_CHARACTERS
from webapp.web.responses import accepted, wants_json
from webapp.web.sessions import current_player, current_request, current_site

COOKIE_NAME = "burrow_lang"
_DEEPEST_PATH = 12
# These lie in what was typed, so it is refused again. A paused round or a locked class may not be.
_FAULTS_OF_FIELDS = ("bad_field", "bad_board", "bad_link", "bad_name", "bad_roster")

blueprint = Blueprint("languages", __name__)


def install(app: Flask) -> None:
    cookie = _own_cookie(app.extensions["burrow"])
    app.wsgi_app = _in_readers_language(app.wsgi_app, cookie)  # type: ignore[method-assign,assignment]
    app.add_template_global(fields_to_repeat)
    app.register_blueprint(blueprint)


def answer_in(tag: str) -> None:
    """For the rest of this request, whoever reads it."""
    speak(language_of(tag))


def fields_to_repeat(error_code: str | None) -> list[tuple[str, str]]:
    """What the picker must post again to get this page back: a preview's, or a refused form's."""
    if "password" in request.form or (error_code and error_code not in _FAULTS_OF_FIELDS):
        return []
    return list(request.form.items(multi=True))


def sent_by_picker() -> bool:
    """Nobody pressed this form's own button, so it may be half filled in."""
    return current_player().only_looking


@blueprint.post("/language")
def choose() -> Response:
    tag = _switch()
    # A secret page sends no path in its Referer, so the picker names its page.
    back = _nearest_page(request.form.get("back") or request.referrer or "")
    return accepted(back, {"lang": tag})


@blueprint.before_app_request
def _switch_in_place() -> None:
    """To keep a page that answers a post, the picker posts to that page's own address."""
    request = current_request()
    if request.method != "POST" or wants_json() or request.blueprint in (None, blueprint.name):
        return
    if "lang" in request.form:
        answer_in(_switch())
        current_player().only_looking = True
        # Or a page that passes its fields on would pass this on too.
        fields = request.form.items(multi=True)
        request.form = ImmutableMultiDict(field for field in fields if field[0] != "lang")


def _switch() -> str:
    tag = read_language(request.form.get("lang", ""))

    @after_this_request
    def remember(response: Response) -> Response:
        response.set_cookie(
            _own_cookie(current_site()),
            tag,
            max_age=cookies.LIFETIME_SECONDS,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response

    return tag


def _own_cookie(site: Site) -> str:
    """Sites on one host share their cookies, whatever their ports."""
    return f"{COOKIE_NAME}_{cookies.suffix(site.secret)}"


def _in_readers_language(app: WSGIApplication, cookie: str) -> WSGIApplication:
    """Outside Flask, so that it covers every error page too."""

    def site(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with speaking(language_of(_chosen(environ, cookie) or _accepted(environ))):
            return app(environ, start_response)

    return site


def _chosen(environ: WSGIEnvironment, cookie: str) -> str | None:
    # Most never choose, and their moves need not pay for parsing.
    if COOKIE_NAME not in environ.get("HTTP_COOKIE", ""):
        return None
    sent = parse_cookie(environ)
    return best_tag([sent.get(cookie) or sent.get(COOKIE_NAME, "")])


def _accepted(environ: WSGIEnvironment) -> str | None:
    return _best_of_header(environ.get("HTTP_ACCEPT_LANGUAGE", "")[:MAX_HEADER_CHARACTERS])


@lru_cache(maxsize=64)
def _best_of_header(header: str) -> str | None:
    # Werkzeug's own `best_match` would answer "es-MX, en;q=0.5" in English.
    return best_tag(tag for tag, quality in parse_accept_header(header) if quality > 0)


def _nearest_page(address: str) -> str:
    """Built from our own routes, so it never leaves the site.

    A page that answered a post, such as /games/<id>/moves, gives way to the one above it.
    """
    try:
        _, _, path, query, _ = urlsplit(address)
    except ValueError:
        path = query = ""
    routes = current_app.create_url_adapter(current_request())
    assert routes is not None
    path = "/".join(path.removeprefix(request.script_root).split("/")[:_DEEPEST_PATH])
    while path:
        with suppress(HTTPException):
            endpoint, values = routes.match(path, "GET")
            page = url_for(endpoint, **values)
            return f"{page}?{quote(query, safe='%&=+,')}" if query else page
        path, query = path.rpartition("/")[0], ""
    return url_for("home.show")
