"""Brings a database up to date at start."""

import secrets
import time
from pathlib import Path

from sqlalchemy import Connection, exc, insert, inspect, select

from webapp.infra.database import BEGIN_ON_POSTGRES, LOCK_WAIT_SECONDS, Database
from webapp.infra.settings import SetupError
from webapp.infra.tables import site
from webapp.sentences import msg

_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x627572726F77  # "burrow"
_SECRET = select(site.c.value).where(site.c.name == "secret")


def migrate(database: Database) -> bytes:
    """Safe when several processes start at once. Returns the site's secret."""
    try:
        with database.engine.connect() as connection:
            outdated = _is_outdated(connection)
            _lock(connection, database)
            if outdated:
                _upgrade(connection)
            secret = _keep_secret(connection)
            connection.commit()
    except exc.DBAPIError as error:
        file, cause = database.engine.url.database, str(error.orig)
        raise SetupError(
            msg("Cannot open the database {file}: {cause}", file=file, cause=cause)
            if database.is_sqlite
            else msg("Cannot open the database at BURROW_DATABASE_URL: {cause}", cause=cause)
        ) from None
    finally:
        database.close()
    return secret


def check_health(database: Database) -> None:
    """Raises DatabaseUnavailable unless the database answers."""
    with database.read() as tx:
        tx.row(_SECRET)


def _is_outdated(connection: Connection) -> bool:
    """Refuses data that is newer. A migration's file name starts with its revision."""
    known = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
    if not inspect(connection).has_table("alembic_version"):
        return True
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision not in known:
        raise SetupError(
            msg(
                "This data comes from a newer version of Burrow (schema {revision}), and was left "
                "untouched. Upgrade Burrow, or restore a backup made by this version.",
                revision=revision,
            )
        )
    return bool(revision != known[-1])


def _upgrade(connection: Connection) -> None:
    # Imported only when there is work, since Alembic would hold its memory for good.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _lock(connection: Connection, database: Database) -> None:
    if database.is_sqlite:
        _use_wal(connection)
        # A migration alters a table by copying it, and dropping the old one must not cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(BEGIN_ON_POSTGRES)
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")


def _use_wal(connection: Connection) -> None:
    # SQLite does not wait for this lock as it does for others.
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            return
        except exc.OperationalError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _keep_secret(connection: Connection) -> bytes:
    secret = connection.scalar(_SECRET)
    if secret is None:
        secret = secrets.token_hex(32)
        connection.execute(insert(site).values(name="secret", value=secret))
    return bytes.fromhex(secret)
