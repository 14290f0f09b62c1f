"""What lives as long as the process."""

from collections.abc import Callable, Sequence
from functools import partial

from webapp.infra import postgres_note
from webapp.infra.database import Database
from webapp.infra.migrate import check_health, migrate
from webapp.infra.settings import Settings
from webapp.infra.solver_pool import site_pools
from webapp.infra.sweeper import Sweep, Sweeper
from webapp.infra.worker import Steps, Worker


class Site:
    def __init__(
        self,
        settings: Settings,
        sweeps: Sequence[Sweep],
        jobs: Sequence[Callable[["Site"], Steps | None]],
    ) -> None:
        self.settings = settings
        self.database = Database(settings)
        self.secret = migrate(self.database)
        postgres_note.write(settings, self.secret)
        self.solvers, self.dealers, self.newcomers_solver = site_pools(settings.solvers)
        self.sweeper = Sweeper(self.database, settings, sweeps)
        self.worker = Worker([self.sweeper.hourly, *(partial(job, self) for job in jobs)])
        self.worker.start()

    def check_health(self) -> None:
        check_health(self.database)

    def close(self) -> None:
        self.worker.stop()
        for pool in (self.solvers, self.dealers, self.newcomers_solver):
            pool.close()
        self.database.close()
