"""Counts within a window of time, for rate limits that hold across processes."""

from sqlalchemy import bindparam, select, text

from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players.tables import counters

_OPEN = "counters.resets_at > :now AND counters.resets_at <= :latest"
# Both databases spell this upsert alike, but Core has a separate construct for each.
_ADD = text(f"""
    INSERT INTO counters (name, count, resets_at) VALUES (:name, 1, :resets_at)
    ON CONFLICT (name) DO UPDATE SET
        count = CASE WHEN {_OPEN} THEN counters.count + 1 ELSE 1 END,
        resets_at = CASE WHEN {_OPEN} THEN counters.resets_at ELSE :resets_at END
""")
_READ = select(counters.c.count, counters.c.resets_at).where(
    counters.c.name == bindparam("name"), counters.c.resets_at > bindparam("now")
)


def add(tx: Transaction, name: str, window: int, now: int) -> None:
    tx.run(_ADD, name=name, now=now, resets_at=now + window, latest=_latest_reset(window, now))


def any_lately(tx: Transaction, name: str, now: int) -> bool:
    """Whether anything was added in a window that is still open."""
    return tx.row(_READ, name=name, now=now) is not None


def wait_for(tx: Transaction, name: str, limit: int, now: int, window: int = clock.HOUR) -> int:
    """How long until there is room under the limit; 0 if there is now.

    `window` is the counter's, or more.
    """
    count, resets_at = tx.row(_READ, name=name, now=now) or (0, now)
    return resets_at - now if count >= limit and resets_at <= _latest_reset(window, now) else 0


def _latest_reset(window: int, now: int) -> int:
    """Any later one was stamped by a clock that was ahead. Racing requests differ a little."""
    return now + window + clock.MINUTE
