"""What lives as long as the process."""

from collections.abc import Callable, Sequence
from functools import partial

from webapp.infra.database import Database
from webapp.infra.migrate import check_health, migrate
from webapp.infra.settings import Settings
from webapp.infra.solver_pool import MAX_WAITING_AT_AN_ADDRESS, SolverPool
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
        # Apart, so that a crowd's deals hold up no hint, and cookieless requests no player.
        self.solvers, self.dealers = SolverPool(settings.solvers), SolverPool(settings.solvers)
        self.newcomers_solver = SolverPool(min(settings.solvers, 1), MAX_WAITING_AT_AN_ADDRESS)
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
