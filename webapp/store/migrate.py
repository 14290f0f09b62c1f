"""Brings a database up to date at start."""

import secrets
import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, insert, select

from webapp.settings import SetupError
from webapp.store.database import LOCK_WAIT_SECONDS, Database
from webapp.store.schema import site

_MIGRATION_LOCK = 0x627572726F77  # "burrow"
_SECRET = select(site.c.value).where(site.c.name == "secret")


def migrate(database: Database) -> bytes:
    """Safe when several processes start at once. Returns the site's secret."""
    config = Config()
    scripts = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    try:
        with database.engine.connect() as connection:
            _refuse_newer_data(connection, config)
            _lock(connection, database)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            secret = _keep_secret(connection)
            connection.commit()
    except exc.DBAPIError as error:
        place = database.engine.url.database if database.is_sqlite else "at BURROW_DATABASE_URL"
        raise SetupError(f"Cannot open the database {place}: {error.orig}") from None
    finally:
        database.close()
    return secret


def check_health(database: Database) -> None:
    """Raises StoreUnavailable unless the database answers."""
    with database.read() as tx:
        tx.row(_SECRET)


def _refuse_newer_data(connection: Connection, config: Config) -> None:
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in known:
        raise SetupError(
            f"This data comes from a newer version of Burrow (schema {revision}), and was left "
            "untouched. Upgrade Burrow, or restore a backup made by this version."
        )


def _lock(connection: Connection, database: Database) -> None:
    if database.is_sqlite:
        _use_wal(connection)
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("BEGIN")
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
