"""Flask-Session over our own tables, and the player that it yields.

A session is a row in `sessions` for its values, and a row in `games` for each serialized board.
Flask-Session's own backends save all of a session after the view, so racing requests overwrite each
other. This one saves only the values that changed, and a move writes its board before the answer.
"""

from types import SimpleNamespace
from typing import Any, cast

import flask
from flask import Flask, Request, Response
from flask_session.base import ServerSideSession, ServerSideSessionInterface
from werkzeug.datastructures import CallbackDict
from werkzeug.local import LocalProxy

from webapp.errors import Unavailable
from webapp.infra.site import Site
from webapp.players import sessions
from webapp.players.player import Player, StoredSession, session_id
from webapp.web import cookies


class _Found(dict[str, Any]):
    """A session's values, which carry the rest of its row through Flask-Session."""

    def __init__(self, stored: StoredSession) -> None:
        super().__init__(stored.values)
        self.stored = stored


class PlayerSession(ServerSideSession):
    """`flask.session`. The layers that know no Flask have this same object as `player.values`."""

    sid: str
    player: Player
    outage: Unavailable | None = None
    """Why the session could not be read. Flask has no way to answer from `open_session`."""

    def __init__(self, initial: Any = None, sid: str | None = None, permanent: Any = None) -> None:
        super().__init__(initial, sid, permanent)
        self.stored = initial.stored if isinstance(initial, _Found) else None

    def __bool__(self) -> bool:
        """Flask-Session deletes an empty session, but one with no values may still have boards."""
        return len(self) > 0 or self.player.renewed or not self.player.is_new

    @property
    def permanent(self) -> bool:
        """True unless a view says otherwise, so that no row need store it."""
        return bool(self.get("_permanent", True))

    @permanent.setter
    def permanent(self, value: bool) -> None:
        if value != self.permanent:
            self["_permanent"] = value

    # Flask-Session's own would store `_permanent` as False, and so end the cookie with the browser.
    clear = CallbackDict.clear


def current_request() -> Request:
    """`flask.request` itself. Each use of that proxy is a lookup, which adds up in a move."""
    return cast("LocalProxy[Request]", flask.request)._get_current_object()


def current_player() -> Player:
    return cast(PlayerSession, flask.session).player


def has_session() -> bool:
    """Whether the request came with one of this site's cookies."""
    return not current_player().is_new


def current_site() -> Site:
    return cast(Site, flask.current_app.extensions["burrow"])


class PlayerSessionInterface(ServerSideSessionInterface):
    session_class = PlayerSession

    def __init__(self, app: Flask, site: Site) -> None:
        super().__init__(app, permanent=False)
        self._site = site
        app.config.update(
            SESSION_COOKIE_NAME="burrow",
            SESSION_COOKIE_SAMESITE="Lax",
            SESSION_COOKIE_SECURE=None,
            PERMANENT_SESSION_LIFETIME=cookies.LIFETIME_SECONDS,
        )

    def open_session(self, app: Flask, request: Request) -> Any:
        token = None
        try:
            # Flask-Session reads one cookie, so it is shown each in turn, and lastly none.
            for token in (*cookies.tokens(request), None):
                shown: Any = SimpleNamespace(cookies={self.get_cookie_name(app): token})
                session = cast(PlayerSession, super().open_session(app, shown))
                if session.sid == token:
                    break
        except Unavailable as outage:
            session = PlayerSession(sid="")
            session.outage = outage
        session.player = Player(self._site, session.sid, request.remote_addr or "", session)
        session.player.is_new = session.sid != token
        if session.stored:
            session.player.become(session.stored)
        return session

    def save_session(self, app: Flask, session: Any, response: Response) -> None:
        request, old_token = current_request(), session.player.old_token
        if old_token and not session.player.token:
            for name in cookies.names_of(request, old_token):
                self._delete_cookie(app, response, name)
            return
        session.modified = session.player.renewed or session.player.has_unsaved_values

        def set_cookie(key: str, value: str, **settings: Any) -> None:
            # Flask-Session leaves out these two.
            settings["max_age"] = app.permanent_session_lifetime if session.permanent else None
            settings["partitioned"] = self.get_cookie_partitioned(app)
            if session.modified or _is_visit(request, response):
                sending = cookies.to_send(request, key, value, old_token)
                for name in cookies.names_of(request, old_token) - sending.keys():
                    self._delete_cookie(app, response, name)
                for name, token in sending.items():
                    response.set_cookie(name, token, **settings)

        # `responses.py` gives every answer its Vary.
        shown: Any = SimpleNamespace(set_cookie=set_cookie, vary=set())
        try:
            super().save_session(app, session, shown)
        except Unavailable as outage:
            # Flask calls no error handler this late, so the view's answer is replaced in place.
            apology = app.make_response(app.handle_user_exception(outage))
            response.status, response.headers = apology.status, apology.headers
            response.set_data(apology.get_data())

    def _delete_cookie(self, app: Flask, response: Response, name: str) -> None:
        response.delete_cookie(
            name,
            path=self.get_cookie_path(app),
            domain=self.get_cookie_domain(app),
            secure=self.get_cookie_secure(app),
            httponly=self.get_cookie_httponly(app),
            samesite=self.get_cookie_samesite(app),
            partitioned=self.get_cookie_partitioned(app),
        )

    def get_cookie_path(self, app: Flask) -> str:
        chosen = app.config["SESSION_COOKIE_PATH"]
        return chosen or current_request().script_root or super().get_cookie_path(app)

    def get_cookie_secure(self, app: Flask) -> bool:
        """Unless it is set, only on https, since a class is often on plain http."""
        chosen = app.config["SESSION_COOKIE_SECURE"]
        return current_request().is_secure if chosen is None else bool(chosen)

    def get_expiration_time(self, app: Flask, session: Any) -> None:
        """The cookie has Max-Age instead, which holds even where a clock is wrong."""

    def regenerate(self, session: ServerSideSession) -> None:
        """Flask-Session's own would delete the row, and the games with it."""
        if session:
            player = cast(PlayerSession, session).player
            sessions.regenerate(player)
            cast(PlayerSession, session).sid = player.token

    def _get_store_id(self, sid: str) -> str:
        return session_id(sid)

    def _retrieve_session_data(self, store_id: str) -> dict[str, Any] | None:
        stored = sessions.find(self._site, store_id)
        return _Found(stored) if stored else None

    def _upsert_session(self, session_lifetime: Any, session: Any, store_id: str) -> None:
        sessions.save_values(session.player)
        session.sid = session.player.token

    def _delete_session(self, store_id: str) -> None:
        sessions.delete(self._site, store_id)


def _is_visit(request: Request, response: Response) -> bool:
    """Not a poll, whose page was a visit, nor an answer that a cache may give to someone else.

    A slow visit cannot undo a post's new token, since a browser keeps that under its own name too.
    """
    is_poll = "HTTP_IF_NONE_MATCH" in request.environ
    return request.method == "GET" and not is_poll and "Cache-Control" not in response.headers
