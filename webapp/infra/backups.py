"""Whole copies of a site's data: a backup, a restore, and the move to PostgreSQL."""

import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Connection, MetaData, delete, exc, insert, select

from webapp.infra import postgres_note
from webapp.infra.database import Database
from webapp.infra.migrate import migrate
from webapp.infra.retention import restart_periods
from webapp.infra.settings import SQLITE_FILE, Settings, SetupError
from webapp.sentences import Text, msg

_ROWS_AT_ONCE = 200
_NOT_USERS_DATA = ("alembic_version", "site", "counters", "receipts")


def back_up(settings: Settings, target: Path) -> None:
    """One moment's data, taken while people play. An older backup stays until this one is whole."""
    _need_sqlite(settings, "pg_dump")
    source = existing_file(settings)
    if target.exists() and target.samefile(source):
        raise SetupError(
            msg("{file} is the site's own database. Choose another file.", file=target)
        )
    if target.exists() and target.stat().st_size:
        _check_is_burrow(
            target,
            msg(
                "{file} is not a Burrow backup, or is damaged. It was not overwritten.", file=target
            ),
        )
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            partial = Path(scratch) / "backup"
            partial.touch(mode=0o600)
            _copy(source, partial)
            with closing(sqlite3.connect(partial)) as copy:
                # One self-contained file, which opens from a read-only disk too.
                copy.execute("PRAGMA journal_mode = DELETE")
            _put_in_place(partial, target)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(
            msg("Cannot write the backup to {file}: {cause}.", file=target, cause=_cause(error))
        ) from None


def restore(settings: Settings, backup: Path, *, overwrite: bool) -> None:
    _need_sqlite(settings, "pg_restore")
    _check_is_burrow(
        backup,
        msg("{file} is not a Burrow backup, or is damaged. Nothing was restored.", file=backup),
    )
    target = settings.data / SQLITE_FILE
    if target.exists() and not overwrite:
        raise SetupError(
            msg("{folder} already has a site. Add --replace to overwrite it.", folder=settings.data)
        )
    if target.exists() and _in_use(target):
        raise SetupError(
            msg("The site in {folder} is running. Stop it, then restore.", folder=settings.data)
        )
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=settings.data) as scratch:
            # Opened on the side first, so that a backup from a newer version replaces nothing.
            trial = Path(scratch) / SQLITE_FILE
            _copy(backup, trial)
            with closing(Database(replace(settings, data=trial.parent))) as database:
                migrate(database)
                restart_periods(database)
            # The old log must go too, or SQLite would replay it over the restored data.
            for suffix in ("-wal", "-shm"):
                Path(f"{target}{suffix}").unlink(missing_ok=True)
            _put_in_place(trial, target)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(
            msg("Cannot restore into {folder}: {cause}.", folder=settings.data, cause=_cause(error))
        ) from None


def move_to_postgres(settings: Settings) -> int:
    """Copies every row in one transaction, and says how many. The SQLite file stays."""
    if not settings.database_url:
        raise SetupError(msg("Set BURROW_DATABASE_URL to the PostgreSQL database to move to."))
    if _in_use(existing_file(settings)):
        raise SetupError(
            msg("The site in {folder} is running. Stop it, then move it.", folder=settings.data)
        )
    source, target = Database(replace(settings, database_url="")), Database(settings)
    secret = migrate(source)
    migrate(target)
    try:
        with source.engine.connect() as reading, target.engine.connect() as writing:
            reading.exec_driver_sql("BEGIN")
            writing.exec_driver_sql("BEGIN")
            rows = _copy_rows(reading, writing)
            writing.commit()
    except exc.DBAPIError as error:
        raise SetupError(
            msg("The move failed, and nothing was copied: {cause}", cause=str(error.orig))
        ) from None
    finally:
        source.close()
        target.close()
    postgres_note.write(settings, secret)
    return rows


def _copy_rows(reading: Connection, writing: Connection) -> int:
    schema = MetaData()
    schema.reflect(reading)
    for table in schema.sorted_tables:
        if table.name not in _NOT_USERS_DATA and writing.execute(select(table).limit(1)).first():
            raise SetupError(msg("That PostgreSQL database already has a site. Use an empty one."))
    schema.remove(schema.tables["alembic_version"])
    copied = 0
    for table in schema.sorted_tables:
        writing.execute(delete(table))
        # A row may point into its own table, as a seat's session does at its browser's.
        pointing = [key.parent.is_not(None) for key in table.foreign_keys if key.references(table)]
        in_order = reading.execute(select(table).order_by(*pointing))
        for rows in in_order.mappings().partitions(_ROWS_AT_ONCE):
            writing.execute(insert(table), [dict(row) for row in rows])
            copied += len(rows)
    return copied


def _need_sqlite(settings: Settings, tool: str) -> None:
    if settings.database_url:
        raise SetupError(
            msg(
                "{name} is set, so this site is on PostgreSQL. Use {tool}.",
                name=settings.database_variable,
                tool=tool,
            )
        )


def existing_file(settings: Settings) -> Path:
    path = settings.data / SQLITE_FILE
    if not path.is_file():
        raise SetupError(
            msg("There is no site in {folder}. Name its folder with --data.", folder=settings.data)
        )
    return path


def _check_is_burrow(path: Path, otherwise: Text) -> None:
    try:
        with closing(_open_existing(path)) as database:
            database.execute("SELECT 1 FROM site, alembic_version")
            if database.execute("PRAGMA quick_check").fetchone() == ("ok",):
                return
    except sqlite3.Error:
        pass
    raise SetupError(otherwise)


def _in_use(path: Path) -> bool:
    """In WAL mode, any other open connection makes an exclusive lock fail."""
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _open_existing(path: Path) -> sqlite3.Connection:
    # Not `as_uri`, which makes a Windows share's server the URI's host, and SQLite refuses that.
    return sqlite3.connect(f"file:{quote(os.fsencode(path), safe='')}?mode=ro", uri=True)


def _copy(source: Path, target: Path) -> None:
    with closing(_open_existing(source)) as reading, closing(sqlite3.connect(target)) as writing:
        writing.execute("PRAGMA fullfsync = ON")
        reading.backup(writing)


def _put_in_place(file: Path, target: Path) -> None:
    """SQLite has flushed the file, but its new name is in the folder, which Windows cannot open."""
    file.replace(target)
    if sys.platform != "win32":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _cause(error: Exception) -> str:
    return os.strerror(error.errno) if isinstance(error, OSError) and error.errno else str(error)
