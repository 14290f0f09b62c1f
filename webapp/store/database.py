"""Connections and transactions, the same on SQLite and PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import Any

from sqlalchemy import URL, ClauseElement, Dialect, Engine, create_engine, event, exc
from sqlalchemy.engine.interfaces import DBAPIConnection, DBAPICursor
from sqlalchemy.sql.compiler import SQLCompiler

from webapp.settings import Settings, SetupError

SQLITE_FILE = "burrow.sqlite3"
LOCK_WAIT_SECONDS = 4
_POOL = {"pool_size": 4, "max_overflow": 12, "pool_timeout": 10, "pool_use_lifo": True}


class StoreUnavailable(Exception):
    """The database is down, locked or full. The transaction was not confirmed."""


class Transaction:
    """Runs Core statements on the driver's own cursor.

    Compiling once and skipping SQLAlchemy's result layer is several times quicker. So define
    statements at module level with `bindparam`, and use only plain column types.
    """

    def __init__(self, cursor: DBAPICursor, dialect: Dialect) -> None:
        self._cursor = cursor
        self._dialect = dialect

    def run(self, statement: ClauseElement, /, **values: object) -> int:
        """The number of rows changed."""
        sql, literals = _compile(statement, self._dialect)
        self._cursor.execute(sql, literals | values if literals else values)
        return self._cursor.rowcount

    def rows(self, statement: ClauseElement, /, **values: object) -> list[tuple[Any, ...]]:
        self.run(statement, **values)
        return list(self._cursor.fetchall())

    def row(self, statement: ClauseElement, /, **values: object) -> tuple[Any, ...] | None:
        rows = self.rows(statement, **values)
        return rows[0] if rows else None

    def value(self, statement: ClauseElement, /, **values: object) -> Any:
        row = self.row(statement, **values)
        return row[0] if row else None


class Database:
    def __init__(self, settings: Settings) -> None:
        self.is_sqlite = not settings.database_url
        self.engine = _sqlite(settings) if self.is_sqlite else _postgres(settings)
        self._driver = self.engine.dialect.loaded_dbapi
        # SQLite's waiting writers sleep and poll, so this process's threads queue here instead.
        self._writer = threading.Lock()

    def read(self) -> AbstractContextManager[Transaction]:
        """Each statement sees what was committed before it."""
        return self._connect(begin=None)

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """All or nothing. SQLite has one writer at a time; on PostgreSQL, lock rows."""
        if self.is_sqlite and not self._writer.acquire(timeout=LOCK_WAIT_SECONDS):
            raise StoreUnavailable("database is locked")
        try:
            with self._connect(begin="BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN") as tx:
                yield tx
        finally:
            if self.is_sqlite:
                self._writer.release()

    def close(self) -> None:
        """Closes idle connections. The next transaction opens a new one."""
        self.engine.dispose()

    @contextmanager
    def _connect(self, begin: str | None) -> Iterator[Transaction]:
        connection = None
        try:
            connection = self.engine.raw_connection()
            cursor = connection.cursor()
            if begin:
                cursor.execute(begin)
            yield Transaction(cursor, self.engine.dialect)
            if begin:
                connection.commit()
        except (self._driver.IntegrityError, self._driver.ProgrammingError):
            raise
        except (self._driver.Error, exc.SQLAlchemyError) as error:
            if connection is not None:
                connection.invalidate()
            raise StoreUnavailable(str(error).partition("\n")[0]) from error
        finally:
            if connection is not None:
                # Back in the pool, whatever was not committed is rolled back.
                connection.close()


@lru_cache(maxsize=1024)
def _compile(statement: ClauseElement, dialect: Dialect) -> tuple[str, dict[str, object]]:
    compiled = statement.compile(dialect=dialect)
    assert isinstance(compiled, SQLCompiler)
    binds = compiled.bind_names.items()
    return compiled.string, {name: bind.value for bind, name in binds if not bind.required}


def _sqlite(settings: Settings) -> Engine:
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"Cannot make the data folder {settings.data}: {error.strerror}. "
            "Choose another with --data or BURROW_DATA."
        ) from error
    engine = create_engine(
        URL.create("sqlite", database=str(settings.data / SQLITE_FILE)),
        paramstyle="named",
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
        **_POOL,
    )
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: DBAPIConnection, _record: object) -> None:
    # With WAL, NORMAL loses nothing when the process dies. A power cut can undo the last moments.
    for pragma in ("foreign_keys = ON", "synchronous = NORMAL", "secure_delete = ON"):
        connection.cursor().execute(f"PRAGMA {pragma}")


def _postgres(settings: Settings) -> Engine:
    try:
        engine = create_engine(
            settings.database_url,
            pool_pre_ping=True,
            connect_args={"autocommit": True, "connect_timeout": LOCK_WAIT_SECONDS},
            **_POOL,
        )
    except ImportError as error:
        raise SetupError(
            "PostgreSQL needs the psycopg driver. In Burrow's folder, run: "
            'pip install ".[postgres]"'
        ) from error
    except (ValueError, exc.ArgumentError):
        raise SetupError("BURROW_DATABASE_URL is not a valid PostgreSQL URL.") from None
    event.listen(engine, "connect", _configure_postgres)
    return engine


def _configure_postgres(connection: DBAPIConnection, _record: object) -> None:
    connection.cursor().execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
