"""Sessions as rows. Their games are in `games`, a row each, so a move rewrites only its own."""

import json
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update

from webapp.infra.database import Transaction
from webapp.players.player import StoredSession
from webapp.players.tables import sessions, sign_ins

_THIS = sessions.c.id == bindparam("session_id")
_person = sessions.alias("person")
_STORED = (
    select(*sessions.c["id", "data", "idle_from"], *_person.c["id", "data"])
    .outerjoin_from(sessions, sign_ins, sign_ins.c.browser_id == sessions.c.id)
    .outerjoin(_person, _person.c.id == sign_ins.c.person_id)
)
_FIND = _STORED.where(_THIS, sessions.c.idle_from.is_not(None))
_WITH_COOKIE = _STORED.where(sessions.c.cookie_hash == bindparam("cookie_hash"))
_SET_COOKIE = update(sessions).where(_THIS).values(cookie_hash=bindparam("cookie_hash"))
_INSERT = insert(sessions)
_SAVE = update(sessions).where(_THIS).values(data=bindparam("data"))
# Never earlier, or a clock that is behind would bring a deletion forward.
_NOTE_USE = (
    update(sessions)
    .where(_THIS, sessions.c.idle_from < bindparam("moment"))
    .values(idle_from=bindparam("moment"))
)
_SET_HOLDER = update(sessions).where(_THIS).values(holder_id=bindparam("holder_id"))
_HELD = select(sessions.c.id).where(sessions.c.holder_id == bindparam("holder_id")).order_by("id")
_LOCK_HELD = _HELD.with_for_update(key_share=True)
_LOCK_ONE_HELD = select(sessions.c.id).where(_THIS).with_for_update(key_share=True)
_DELETE = delete(sessions).where(_THIS)


def find(tx: Transaction, session_id: str) -> StoredSession | None:
    """A browser's session or a pass's, never a held one."""
    return _stored(tx.row(_FIND, session_id=session_id))


def with_cookie(tx: Transaction, cookie_hash: str) -> StoredSession | None:
    return _stored(tx.row(_WITH_COOKIE, cookie_hash=cookie_hash))


def set_cookie(tx: Transaction, session_id: str, cookie_hash: str) -> None:
    tx.run(_SET_COOKIE, session_id=session_id, cookie_hash=cookie_hash)


def held_by(tx: Transaction, holder_id: str, *, lock: bool = False) -> list[str]:
    """With `lock`, they can neither change hands nor be deleted meanwhile."""
    return [row[0] for row in tx.rows(_LOCK_HELD if lock else _HELD, holder_id=holder_id)]


def lock_held(tx: Transaction, session_id: str) -> None:
    """Whoever holds it."""
    tx.rows(_LOCK_ONE_HELD, session_id=session_id)


def add(tx: Transaction, session_id: str, idle_from: int, cookie_hash: str | None) -> StoredSession:
    row = {"id": session_id, "idle_from": idle_from, "cookie_hash": cookie_hash}
    tx.run(_INSERT, data="{}", holder_id=None, **row)
    return StoredSession(session_id, {}, idle_from, session_id, {})


def add_held(tx: Transaction, session_id: str, holder_id: str | None) -> None:
    tx.run(_INSERT, id=session_id, data="{}", idle_from=None, holder_id=holder_id, cookie_hash=None)


def save(tx: Transaction, session_id: str, data: str) -> None:
    tx.run(_SAVE, session_id=session_id, data=data)


def note_use(tx: Transaction, session_id: str, idle_from: int) -> None:
    tx.run(_NOTE_USE, session_id=session_id, moment=idle_from)


def set_holder(tx: Transaction, session_id: str, holder_id: str | None) -> None:
    """Gives a held session, and so its games, to a browser or to nobody."""
    tx.run(_SET_HOLDER, session_id=session_id, holder_id=holder_id)


def remove(tx: Transaction, session_id: str) -> None:
    """With all that it owns."""
    tx.run(_DELETE, session_id=session_id)


def _stored(row: tuple[Any, ...] | None) -> StoredSession | None:
    if row is None:
        return None
    id, data, idle_from, person_id, personal = row
    of_pass = _parse(personal) if person_id else {}
    return StoredSession(id, _parse(data), idle_from, person_id or id, of_pass)


def _parse(data: str) -> dict[str, Any]:
    """The games are in other rows, so damage here loses none."""
    try:
        values = json.loads(data)
    except ValueError:
        return {}
    return values if isinstance(values, dict) else {}
