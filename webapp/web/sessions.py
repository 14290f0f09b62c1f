"""Flask-Session over our own tables, and the player that it yields.

A session is a row in `sessions`, and a row in `games` for each of its serialized boards.
Flask-Session's own backends save after the view, where racing requests overwrite each other. Here
a use case writes under the session's lock, and saving afterwards only sends the cookie.
"""

from functools import lru_cache
from typing import Any, cast

import flask
from flask import Flask, Request, Response
from flask_session.base import ServerSideSession, ServerSideSessionInterface
from werkzeug.http import dump_cookie, parse_cookie
from werkzeug.local import LocalProxy

from webapp.errors import Unavailable
from webapp.infra import clock
from webapp.infra.site import Site
from webapp.players.player import RETENTION_DAYS, Player, session_id
from webapp.players.sessions import stored_values

COOKIE_NAME = "burrow"
# Flask opens the session before it routes, so these go by path.
_SESSIONLESS = ("/static/", "/healthz")
_READ_UNDER_LOCK = "/moves"
"""A move's first act is to lock its session and read it. Reading it twice costs a tenth more."""


class PlayerSession(ServerSideSession):
    sid: str
    player: Player
    outage: Unavailable | None = None
    """Why the session could not be read. Flask has no way to answer from `open_session`."""


def current_request() -> Request:
    """`flask.request` itself. Each use of that proxy is a lookup, which adds up in a move."""
    return cast("LocalProxy[Request]", flask.request)._get_current_object()


def current_player() -> Player:
    return cast(PlayerSession, flask.session).player


def current_site() -> Site:
    return cast(Site, flask.current_app.extensions["burrow"])


class PlayerSessionInterface(ServerSideSessionInterface):
    session_class = PlayerSession

    def __init__(self, app: Flask, site: Site) -> None:
        super().__init__(app, permanent=False)
        self._site = site
        app.config.update(SESSION_COOKIE_NAME=COOKIE_NAME, SESSION_REFRESH_EACH_REQUEST=False)

    def open_session(self, app: Flask, request: Request) -> Any:
        if request.path.startswith(_SESSIONLESS):
            return None
        session = self._open(app, request)
        session.player = Player(self._site, session.sid, request.remote_addr or "", dict(session))
        return session

    def save_session(self, app: Flask, session: Any, response: Response) -> None:
        if session.player.renewed:
            request = current_request()
            cookie = _cookie(session.player.token, request.script_root, request.is_secure)
            response.headers.add("Set-Cookie", cookie)

    def _open(self, app: Flask, request: Request) -> PlayerSession:
        if request.method == "POST" and request.path.endswith(_READ_UNDER_LOCK):
            return PlayerSession(sid=parse_cookie(request.environ).get(COOKIE_NAME, ""))
        try:
            return cast(PlayerSession, super().open_session(app, request))
        except Unavailable as outage:
            session = PlayerSession(sid="")
            session.outage = outage
            return session

    def _get_store_id(self, sid: str) -> str:
        return session_id(sid)

    def _retrieve_session_data(self, store_id: str) -> dict[str, Any] | None:
        return stored_values(self._site, store_id)

    def _delete_session(self, store_id: str) -> None:
        raise RuntimeError("A session ends only by expiring.")

    def _upsert_session(self, session_lifetime: Any, session: Any, store_id: str) -> None:
        raise RuntimeError("A session changes only inside a use case's transaction.")


# Every move sends its cookie again.
@lru_cache(maxsize=1024)
def _cookie(token: str, path: str, secure: bool) -> str:
    return dump_cookie(
        COOKIE_NAME,
        token,
        max_age=RETENTION_DAYS * clock.DAY // clock.SECOND,
        sync_expires=False,
        path=path or "/",
        secure=secure,
        httponly=True,
        samesite="Lax",
    )
