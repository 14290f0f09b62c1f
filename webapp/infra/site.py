"""What lives as long as the process."""

from collections.abc import Callable, Sequence
from functools import partial

from webapp.infra.chores import Chores
from webapp.infra.database import Database
from webapp.infra.migrate import check_health, migrate
from webapp.infra.settings import Settings
from webapp.infra.solver_pool import SolverPool
from webapp.infra.sweeper import Sweep, Sweeper


class Site:
    def __init__(
        self,
        settings: Settings,
        sweeps: Sequence[Sweep],
        chores: Sequence[Callable[["Site"], None]],
    ) -> None:
        self.settings = settings
        self.database = Database(settings)
        self.secret = migrate(self.database)
        self.solvers = SolverPool(settings.solvers)
        self.sweeper = Sweeper(self.database, settings, sweeps)
        self.sweeper.start()
        self.chores = Chores(*(partial(chore, self) for chore in chores))
        self.chores.start()

    def check_health(self) -> None:
        check_health(self.database)

    def close(self) -> None:
        self.sweeper.stop()
        self.chores.stop()
        self.solvers.close()
        self.database.close()
