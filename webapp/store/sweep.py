"""Deletes expired data, at start and then every hour, with no cron job."""

import logging
import threading

from sqlalchemy import Column, Delete, bindparam, delete, select

from webapp.infra import clock
from webapp.infra.database import Database, StoreUnavailable
from webapp.store import classes
from webapp.store.schema import counters, sessions

# Small transactions, so that moves get their turn in between.
_BATCH = 50
_PAUSE_SECONDS = 0.02


def _deleting_expired(key: Column[str], expiry: Column[int]) -> Delete:
    """It passes over rows that a request holds, since waiting for them could deadlock."""
    batch = select(key).where(expiry <= bindparam("now")).limit(_BATCH)
    return delete(key.table).where(key.in_(batch.with_for_update(skip_locked=True)))


_SESSIONS = _deleting_expired(sessions.c.id, sessions.c.expires_at)
_COUNTERS = _deleting_expired(counters.c.name, counters.c.resets_at)

log = logging.getLogger(__name__)


class Sweeper(threading.Thread):
    def __init__(self, database: Database, class_days: int) -> None:
        super().__init__(name="sweeper", daemon=True)
        self._database = database
        self._class_days = class_days
        self._stopping = threading.Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self.sweep()
            except StoreUnavailable as error:
                log.warning("Expired data will be cleaned up later: %s", error)
            self._stopping.wait(clock.HOUR / clock.SECOND)

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def sweep(self) -> None:
        while self._sweep_a_batch() and not self._stopping.wait(_PAUSE_SECONDS):
            pass

    def _sweep_a_batch(self) -> int:
        now = clock.now()
        with self._database.write() as tx:
            swept = tx.run(_COUNTERS, now=now) + tx.run(_SESSIONS, now=now)
        with self._database.write() as tx:
            return swept + classes.delete_an_idle_one(tx, now - self._class_days * clock.DAY)
