"""The migration that comes before a site is announced, and how it stops with the server."""

import multiprocessing
import signal
import sys
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

import click

from webapp.cli import stopping
from webapp.cli.language import terminal_language
from webapp.infra.settings import Settings, SetupError
from webapp.sentences import msg, speaking


def migrate_in_child(settings: Settings) -> str:
    """In a child, or this process would carry the database libraries for its whole life.

    It is one transaction, so to stop it at any moment loses nothing. Says where the data is.
    """
    handlers = {
        number: signal.signal(number, _stop)
        for number in (signal.SIGTERM, *stopping.terminal_signals())
    }
    try:
        with ProcessPoolExecutor(1, initializer=_leave_stopping_to_parent) as child:
            return child.submit(_migrate, settings).result()
    except BrokenExecutor:
        raise SetupError(
            msg(
                "The process that opens the data was killed, perhaps for lack of memory. "
                "Nothing was lost. Start Burrow again."
            )
        ) from None
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _stop(*_: object) -> None:
    for child in multiprocessing.active_children():
        child.kill()
    click.echo(msg("Stopped before the site opened. Nothing was lost."), err=True)
    sys.exit(0)


def _leave_stopping_to_parent() -> None:
    for number in (signal.SIGTERM, *stopping.terminal_signals()):
        signal.signal(number, signal.SIG_IGN)
    stopping.end_with_parent()


def _migrate(settings: Settings) -> str:
    from webapp.infra.data_place import data_place
    from webapp.infra.database import Database
    from webapp.infra.migrate import migrate

    with speaking(terminal_language()):
        migrate(Database(settings))
        return str(data_place(settings))
