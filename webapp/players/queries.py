"""Sessions as rows. Their games are in `games`, a row each, so a move rewrites only its own."""

import json
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from webapp.infra.database import Transaction
from webapp.players.tables import sessions


class StoredSession(NamedTuple):
    values: dict[str, Any]
    idle_from: int


_THIS = sessions.c.id == bindparam("session_id")
_FIND = select(sessions.c.data, sessions.c.idle_from).where(
    _THIS, sessions.c.idle_from.is_not(None)
)
_LOCK = _FIND.with_for_update(key_share=True)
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


def find(tx: Transaction, session_id: str, *, lock: bool = False) -> StoredSession | None:
    """A browser's session, never a held one."""
    row = tx.row(_LOCK if lock else _FIND, session_id=session_id)
    return StoredSession(_parse(row[0]), row[1]) if row else None


def held_by(tx: Transaction, holder_id: str, *, lock: bool = False) -> list[str]:
    """With `lock`, they can neither change hands nor be deleted meanwhile."""
    return [row[0] for row in tx.rows(_LOCK_HELD if lock else _HELD, holder_id=holder_id)]


def lock_held(tx: Transaction, session_id: str) -> None:
    """Whoever holds it."""
    tx.rows(_LOCK_ONE_HELD, session_id=session_id)


def add(tx: Transaction, session_id: str, idle_from: int) -> StoredSession:
    tx.run(_INSERT, id=session_id, data="{}", idle_from=idle_from, holder_id=None)
    return StoredSession({}, idle_from)


def add_held(tx: Transaction, session_id: str, holder_id: str | None) -> None:
    tx.run(_INSERT, id=session_id, data="{}", idle_from=None, holder_id=holder_id)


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


def _parse(data: str) -> dict[str, Any]:
    """The games are in other rows, so damage here loses none."""
    try:
        values = json.loads(data)
    except ValueError:
        return {}
    return values if isinstance(values, dict) else {}
