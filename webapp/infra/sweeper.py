"""Clears away what has run out, at start and then every hour, with no cron job."""

import time
from collections.abc import Callable, Sequence

from sqlalchemy import Column, ColumnElement, bindparam, delete, select

from webapp.infra import clock
from webapp.infra.believed_time import believed_now, note_the_clock
from webapp.infra.database import Database, Transaction
from webapp.infra.retention import note_periods
from webapp.infra.settings import Settings
from webapp.infra.worker import IDLE_SECONDS, Steps, carrying_on

Cutoff = Callable[[Transaction, Settings], int | None]
"""The time up to which rows are due, or None. It goes by `believed_now`, never by the clock."""

CUTOFF: ColumnElement[int] = bindparam("cutoff")

# Small transactions, so that moves get their turn in between.
_PAUSE_SECONDS = 0.02


class Sweep:
    """The rows that are `due`, a condition on `CUTOFF`. Each is deleted, or given to `clear`."""

    def __init__(
        self,
        key: Column[str],
        due: ColumnElement[bool],
        cutoff: Cutoff = lambda tx, _settings: believed_now(tx),
        clear: Callable[[Transaction, str], object] | None = None,
        rows_at_once: int = 50,
    ) -> None:
        this = key == bindparam("key")
        remove = delete(key.table).where(this)
        self.find = select(key).where(due)
        # It passes over a row that a request holds, since waiting for it could deadlock.
        self.claim = self.find.where(this).with_for_update(of=key.table, skip_locked=True)
        self.cutoff = cutoff
        self.clear = clear or (lambda tx, value: tx.run(remove, key=value))
        self.rows_at_once = rows_at_once


class Sweeper:
    def __init__(self, database: Database, settings: Settings, sweeps: Sequence[Sweep]) -> None:
        self._database = database
        self._settings = settings
        self._sweeps = sweeps

    def hourly(self) -> Steps:
        """The worker's job."""
        with carrying_on():
            yield from self._steps()
        again_at = time.monotonic() + clock.HOUR / clock.SECOND
        while time.monotonic() < again_at:
            yield IDLE_SECONDS

    def sweep(self) -> None:
        """All of it at once, in the caller's thread."""
        list(self._steps())

    def _steps(self) -> Steps:
        with self._database.write() as tx:
            note_the_clock(tx)
            note_periods(tx, self._settings)
        for sweep in self._sweeps:
            with carrying_on():
                yield from self._run(sweep)
            yield 0

    def _run(self, sweep: Sweep) -> Steps:
        # The search holds no lock, since it may read years of kept work.
        with self._database.read() as tx:
            cutoff = sweep.cutoff(tx, self._settings)
            due = [] if cutoff is None else tx.rows(sweep.find, cutoff=cutoff)
        for first in range(0, len(due), sweep.rows_at_once):
            with self._database.write() as tx:
                for (key,) in due[first : first + sweep.rows_at_once]:
                    if tx.row(sweep.claim, key=key, cutoff=cutoff):
                        sweep.clear(tx, key)
            yield _PAUSE_SECONDS
