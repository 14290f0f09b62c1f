"""Flask-Session over our own tables.

A session is a row in `sessions`, and a row in `boards` for each unfinished game, so that a move
rewrites only its own board. Flask-Session saves after the view, where racing requests overwrite
each other. Here a view writes inside `session.write()`, under the session's lock, and saving
afterwards only sends the cookie.
"""

import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import Any, cast

from flask import Flask, Request, Response
from flask_session.base import ServerSideSession, ServerSideSessionInterface
from sqlalchemy import bindparam, delete, insert, select, update
from werkzeug.http import dump_cookie

from webapp.infra import clock
from webapp.infra.database import Database, StoreUnavailable, Transaction
from webapp.store.schema import sessions

RETENTION_DAYS = 180
COOKIE_NAME = "burrow"
# Flask opens the session before it routes, so these go by path.
_SESSIONLESS = ("/static/", "/healthz")
_LOCKS_AT_ONCE = "/moves"
"""A move's first act is `write()`, which reads the session. Reading it twice costs a tenth more."""

_THIS = sessions.c.id == bindparam("session_id")
_READ = select(sessions.c.data, sessions.c.expires_at).where(
    _THIS, sessions.c.expires_at > bindparam("now")
)
_LOCK = _READ.with_for_update(key_share=True)
_INSERT = insert(sessions)
_UPDATE = (
    update(sessions).where(_THIS).values(data=bindparam("data"), expires_at=bindparam("expires_at"))
)
_DELETE = delete(sessions).where(_THIS)


def _store_id(sid: str) -> str:
    """A hash, so that the database and its backups hold no cookie."""
    return hashlib.sha256(sid.encode(errors="replace")).hexdigest()[:32]


@lru_cache(maxsize=16)
def _cookie_attributes(path: str, secure: bool) -> str:
    """Every move renews the cookie, so its unchanging part is written once."""
    cookie = dump_cookie(
        COOKIE_NAME,
        max_age=RETENTION_DAYS * clock.DAY // clock.SECOND,
        sync_expires=False,
        path=path,
        secure=secure,
        httponly=True,
        samesite="Lax",
    )
    return cookie.partition("; ")[2]


def _parse(data: str) -> dict[str, Any]:
    """The session's own small values. Its games are in other rows, so damage here loses none."""
    try:
        values = json.loads(data)
    except ValueError:
        return {}
    return values if isinstance(values, dict) else {}


class BoardSession(ServerSideSession):
    database: Database
    sid: str
    cookie_path: str
    secure: bool
    renewed = False
    outage: StoreUnavailable | None = None
    """Why the session could not be read. Flask has no way to answer from `open_session`."""

    @property
    def id(self) -> str:
        """What rows that belong to this session call it."""
        return _store_id(self.sid)

    def read(self) -> AbstractContextManager[Transaction]:
        return self.database.read()

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """One of this player's changes at a time. It creates or renews the session as well."""
        now = clock.now()
        # Whole days, so that all but a day's first post can leave the row alone.
        expires_at = (now // clock.DAY + RETENTION_DAYS + 1) * clock.DAY
        with self.database.write() as tx:
            row = tx.row(_LOCK, session_id=self.id, now=now)
            if row is None:
                self.sid = secrets.token_urlsafe(32)
                row = "{}", expires_at
                tx.run(_INSERT, id=self.id, data=row[0], expires_at=expires_at)
            dict.clear(self)
            dict.update(self, _parse(row[0]))
            self.modified = False
            yield tx
            if self.modified or row[1] < expires_at:
                tx.run(_UPDATE, session_id=self.id, data=json.dumps(self), expires_at=expires_at)
        self.renewed = True

    def renew(self) -> None:
        """For an accepted post that has nothing else to store."""
        with self.write():
            pass


class SqlSessionInterface(ServerSideSessionInterface):
    session_class = BoardSession

    def __init__(self, app: Flask, database: Database) -> None:
        super().__init__(app, permanent=False)
        self._database = database
        app.config.update(SESSION_COOKIE_NAME=COOKIE_NAME, SESSION_REFRESH_EACH_REQUEST=False)

    def open_session(self, app: Flask, request: Request) -> Any:
        if request.path.startswith(_SESSIONLESS):
            return None
        session = self._open(app, request)
        session.database = self._database
        session.cookie_path = request.script_root or "/"
        session.secure = request.is_secure
        return session

    def save_session(self, app: Flask, session: Any, response: Response) -> None:
        if session.renewed:
            attributes = _cookie_attributes(session.cookie_path, session.secure)
            response.headers.add("Set-Cookie", f"{COOKIE_NAME}={session.sid}; {attributes}")

    def _open(self, app: Flask, request: Request) -> BoardSession:
        if request.method == "POST" and request.path.endswith(_LOCKS_AT_ONCE):
            return BoardSession(sid=request.cookies.get(COOKIE_NAME, ""))
        try:
            return cast(BoardSession, super().open_session(app, request))
        except StoreUnavailable as outage:
            session = BoardSession(sid="")
            session.outage = outage
            return session

    def _get_store_id(self, sid: str) -> str:
        return _store_id(sid)

    def _retrieve_session_data(self, store_id: str) -> dict[str, Any] | None:
        with self._database.read() as tx:
            row = tx.row(_READ, session_id=store_id, now=clock.now())
        return _parse(row[0]) if row else None

    def _delete_session(self, store_id: str) -> None:
        with self._database.write() as tx:
            tx.run(_DELETE, session_id=store_id)

    def _upsert_session(self, session_lifetime: Any, session: Any, store_id: str) -> None:
        raise RuntimeError("Change a session only inside `session.write()`.")
