"""Small jobs that no request does: each second, and once more when the site stops."""

import logging
import threading
from collections.abc import Callable

from webapp.infra.database import DatabaseUnavailable

_EVERY_SECONDS = 1

log = logging.getLogger(__name__)


class Chores(threading.Thread):
    def __init__(self, *chores: Callable[[], None]) -> None:
        super().__init__(name="chores", daemon=True)
        self._chores = chores
        self._stopping = threading.Event()

    def run(self) -> None:
        while not self._stopping.wait(_EVERY_SECONDS):
            self._do_all()
        self._do_all()

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def _do_all(self) -> None:
        for chore in self._chores:
            try:
                chore()
            except DatabaseUnavailable as error:
                log.warning("A background job will be tried again: %s", error.cause)
