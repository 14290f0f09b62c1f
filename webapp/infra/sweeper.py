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


class Sweep:
    """The rows that are `due`, a condition on `CUTOFF`.

    Each is deleted, or given to `clear` for as long as that returns a true value.
    """

    def __init__(
        self,
        key: Column[str],
        due: ColumnElement[bool],
        cutoff: Cutoff = lambda tx, _settings: believed_now(tx),
        clear: Callable[[Transaction, str], object] | None = None,
    ) -> None:
        this = key == bindparam("key")
        remove = delete(key.table).where(this)
        self.find = select(key).where(due)
        # It passes over a row that a request holds, since waiting for it could deadlock.
        self.claim = self.find.where(this).with_for_update(of=key.table, skip_locked=True)
        self.cutoff = cutoff
        self.clear = clear or (lambda tx, value: tx.run(remove, key=value))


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

        def clear(tx: Transaction, key: str) -> object:
            return tx.row(sweep.claim, key=key, cutoff=cutoff) and sweep.clear(tx, key)

        yield from self._database.batches((key for (key,) in due), clear)
