"""The one way to make a request safe to repeat.

A scope, such as one game's moves, keeps a receipt for its last request: the client's key, and the
id of what the request made. It is part of the request's transaction, so a refusal leaves none.
"""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import bindparam, delete, select, text

from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players.tables import receipts

Result = TypeVar("Result")

_KEPT_FOR = 181 * clock.DAY
_THIS = receipts.c.scope == bindparam("scope")
_RESULT = select(receipts.c.result_id).where(_THIS)
_KEY = select(receipts.c.request_key).where(_THIS)
_DELETE = delete(receipts).where(_THIS)
# Both databases spell this upsert alike, but Core has a separate construct for each.
_WRITE_IF_NEW = text("""
    INSERT INTO receipts (scope, request_key, result_id, expires_at)
    VALUES (:scope, :key, :result_id, :expires_at)
    ON CONFLICT (scope) DO UPDATE
    SET request_key = :key, result_id = :result_id, expires_at = :expires_at
    WHERE receipts.request_key != :key OR receipts.expires_at <= :now
        OR receipts.expires_at > :latest
""")


def earlier_result(
    tx: Transaction,
    scope: str,
    key: str | None,
    *,
    new_id: str,
    find: Callable[[str], Result | None],
    kept_for: int = _KEPT_FOR,
) -> Result | None:
    """If this repeats the scope's last request, what `find` gives for the id that that one made.

    None means that the caller goes on to make `new_id`: the request is new, or its result is gone.
    """
    if key is None:
        tx.run(_DELETE, scope=scope)
        return None
    if write(tx, scope, key, new_id, kept_for):
        return None
    earlier = find(tx.value(_RESULT, scope=scope))
    if earlier is None:
        tx.run(_DELETE, scope=scope)
        write(tx, scope, key, new_id, kept_for)
    return earlier


def write(tx: Transaction, scope: str, key: str, result_id: str, kept_for: int = _KEPT_FOR) -> bool:
    """False if the scope has a receipt with this key already."""
    now = clock.now()
    receipt = {"scope": scope, "key": key, "result_id": result_id, "expires_at": now + kept_for}
    # A receipt that would last much longer than a new one was stamped by a clock that was ahead.
    return bool(tx.run(_WRITE_IF_NEW, now=now, latest=now + 2 * kept_for, **receipt))


def last_key(tx: Transaction, scope: str) -> str | None:
    row = tx.row(_KEY, scope=scope)
    return row[0] if row else None
