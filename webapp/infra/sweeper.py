"""Deletes expired data, at start and then every hour, with no cron job."""

import logging
import threading
from collections.abc import Callable, Sequence

from sqlalchemy import Column, bindparam, delete, select

from webapp.infra import clock
from webapp.infra.believed_time import believed_now, note_the_clock
from webapp.infra.database import Database, DatabaseUnavailable, Transaction
from webapp.infra.settings import Settings

Sweep = Callable[[Transaction, Settings], int]
"""Deletes a little of what has expired, and says how much. Each package with such data has one.

It goes by `believed_now`, never by the clock.
"""

# Small transactions, so that moves get their turn in between.
_BATCH = 50
_PAUSE_SECONDS = 0.02

log = logging.getLogger(__name__)


def expired_rows(key: Column[str], expiry: Column[int]) -> Sweep:
    """It passes over rows that a request holds, since waiting for them could deadlock."""
    batch = select(key).where(expiry <= bindparam("now")).limit(_BATCH)
    statement = delete(key.table).where(key.in_(batch.with_for_update(skip_locked=True)))
    return lambda tx, _settings: tx.run(statement, now=believed_now(tx))


class Sweeper(threading.Thread):
    def __init__(self, database: Database, settings: Settings, sweeps: Sequence[Sweep]) -> None:
        super().__init__(name="sweeper", daemon=True)
        self._database = database
        self._settings = settings
        self._sweeps = sweeps
        self._stopping = threading.Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self.sweep()
            except DatabaseUnavailable as error:
                log.warning("Expired data will be cleaned up later: %s", error.cause)
            self._stopping.wait(clock.HOUR / clock.SECOND)

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def sweep(self) -> None:
        with self._database.write() as tx:
            note_the_clock(tx)
        for sweep in self._sweeps:
            while self._run(sweep) and not self._stopping.wait(_PAUSE_SECONDS):
                pass

    def _run(self, sweep: Sweep) -> int:
        with self._database.write() as tx:
            return sweep(tx, self._settings)
