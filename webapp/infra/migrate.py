"""Brings a database up to date at start."""

import logging
import math
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, exc, insert, inspect, select

from webapp.infra import postgres_note
from webapp.infra.database import BEGIN_ON_POSTGRES, LOCK_WAIT_SECONDS, Database
from webapp.infra.lock_file import when_free
from webapp.infra.settings import PLATFORM_VARIABLE, SetupError
from webapp.infra.tables import site
from webapp.sentences import msg

_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x627572726F77  # "burrow"
_SECRET = select(site.c.value).where(site.c.name == "secret")
# Or a statement would run on after Burrow is stopped. Servers before 14, or on Windows, lack this.
_END_WITH_CLIENT = """
    DO $$ BEGIN SET LOCAL client_connection_check_interval = '1s';
    EXCEPTION WHEN undefined_object OR invalid_parameter_value THEN NULL; END $$
"""

log = logging.getLogger(__name__)


def migrate(database: Database) -> bytes:
    """All or nothing, and safe when several processes start at once. Returns the site's secret."""
    with _explaining_failure(database), closing(database):
        secret = _bring_up_to_date(database)
        if database.is_sqlite:
            # The migration's connection has foreign keys off, so no request may be given it.
            database.close()
            # A crash, or an earlier version, may have left deleted text behind.
            database.erase()
    return secret


def check_up_to_date(database: Database) -> None:
    """For a command beside a running site, which must neither begin a site nor upgrade one."""
    with _explaining_failure(database), database.engine.connect() as connection:
        _check_is_this_site(database, connection)
        if not inspect(connection).has_table("alembic_version"):
            raise SetupError(msg("That database has no Burrow site in it."))
        if _steps_left(connection):
            raise SetupError(
                msg(
                    "This data comes from an older version of Burrow. Start the site with this "
                    "version, which upgrades it, and then run this again."
                )
            )


def check_health(database: Database) -> None:
    """Raises DatabaseUnavailable unless the database answers."""
    with database.read() as tx:
        tx.row(_SECRET)


@contextmanager
def _explaining_failure(database: Database) -> Iterator[None]:
    try:
        yield
    except (exc.DBAPIError, sqlite3.Error) as error:
        file, cause = database.engine.url.database, str(getattr(error, "orig", error))
        name = database.settings.database_variable
        raise SetupError(
            msg("Cannot open the database {file}: {cause}", file=file, cause=cause)
            if database.is_sqlite
            else msg("Cannot open the database at {name}: {cause}", name=name, cause=cause)
        ) from None


def _check_is_this_site(database: Database, connection: Connection) -> None:
    """Only for DATABASE_URL, since another program may have set it."""
    if database.settings.database_variable != PLATFORM_VARIABLE:
        return
    tables = set(inspect(connection).get_table_names())
    if tables and not tables >= {"alembic_version", "site", "sessions", "games"}:
        raise SetupError(
            msg(
                "The database at DATABASE_URL has another program's tables, and was left "
                "untouched. Unset that variable, or name Burrow's database in BURROW_DATABASE_URL."
            )
        )
    secret = connection.scalar(_SECRET) if tables else None
    postgres_note.check(database.settings, bytes.fromhex(secret or ""))


def _bring_up_to_date(database: Database) -> bytes:
    # Another process may be migrating, for however long that takes.
    turn = database.turn_to_write(math.inf) if database.is_sqlite else nullcontext()
    with turn, database.engine.connect() as connection:
        _check_is_this_site(database, connection)
        has_data = inspect(connection).has_table("alembic_version")
        if upgrading := has_data and bool(_steps_left(connection)):
            log.warning(
                msg(
                    "Upgrading the data for this version of Burrow. A large site may take some "
                    "minutes. If you stop it, nothing is lost, and the next start begins again."
                )
            )
        if database.is_sqlite:
            _begin_on_sqlite(connection, compact=upgrading)
        else:
            _begin_on_postgres(connection)
        steps = _steps_left(connection)
        for number, revision in enumerate(steps, 1):
            if upgrading:
                log.warning(msg("Step {number} of {steps}...", number=number, steps=len(steps)))
            _upgrade(connection, revision)
        secret = _keep_secret(connection)
        connection.commit()
    if upgrading:
        log.warning(msg("The data is up to date."))
    return secret


def _steps_left(connection: Connection) -> list[str]:
    """Refuses data that is newer. A migration's file name starts with its revision."""
    known = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
    if not inspect(connection).has_table("alembic_version"):
        return known
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision not in known:
        raise SetupError(
            msg(
                "This data comes from a newer version of Burrow (schema {revision}), and was left "
                "untouched. Upgrade Burrow, or restore a backup made by this version.",
                revision=revision,
            )
        )
    return known[known.index(revision) + 1 :]


def _upgrade(connection: Connection, revision: str) -> None:
    # Imported only when there is work, since Alembic would hold its memory for good.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def _begin_on_sqlite(connection: Connection, *, compact: bool) -> None:
    driver = cast(sqlite3.Connection, connection.connection.driver_connection)
    # SQLite does not wait for this lock as it does for others.
    when_free(lambda: driver.execute("PRAGMA journal_mode = WAL").fetchall(), LOCK_WAIT_SECONDS)
    # A copy of the whole database may not fit in memory.
    driver.execute("PRAGMA temp_store = FILE")
    if compact:
        # It drops all that was ever deleted. It comes first, so that a stopped upgrade repeats it.
        driver.execute("VACUUM")
    # A migration alters a table by copying it, and dropping the old one must not cascade.
    driver.execute("PRAGMA foreign_keys = OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _begin_on_postgres(connection: Connection) -> None:
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding != "UTF8":
        raise SetupError(
            msg(
                "The PostgreSQL database has the encoding {encoding}, and Burrow needs UTF-8 to "
                "store every name. Make a new one with: {command}",
                encoding=encoding,
                command="createdb --encoding=UTF8 --locale=C --template=template0 NAME",
            )
        )
    connection.exec_driver_sql(BEGIN_ON_POSTGRES)
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    connection.exec_driver_sql(_END_WITH_CLIENT)
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")


def _keep_secret(connection: Connection) -> bytes:
    secret = connection.scalar(_SECRET)
    if secret is None:
        secret = secrets.token_hex(32)
        connection.execute(insert(site).values(name="secret", value=secret))
    return bytes.fromhex(secret)
