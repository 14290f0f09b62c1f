"""Connections and transactions, the same on SQLite and PostgreSQL."""

import logging
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar, cast

from sqlalchemy import URL, ClauseElement, Dialect, Engine, create_engine, event, exc
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.pool import PoolProxiedConnection
from sqlalchemy.sql.compiler import SQLCompiler

from webapp.errors import Unavailable
from webapp.infra import erasure
from webapp.infra.lock_file import LockFile
from webapp.infra.settings import SQLITE_FILE, Settings, SetupError
from webapp.sentences import msg

LOCK_FILE = "burrow.lock"
OLDEST_SQLITE = (3, 34)
LOCK_WAIT_SECONDS = 4
BATCH_SECONDS = 0.02
_BETWEEN_BATCHES_SECONDS = 0.01
_ERASE_AGAIN_SECONDS = 0.3
# After this, PostgreSQL and a web server each give up on the other, and locks are freed.
_SILENCE_SECONDS = 30
# No spare connection is closed, since opening it again at every small rush costs several moves.
_POOL = {"pool_size": 16, "max_overflow": 0, "pool_timeout": 10, "pool_use_lifo": True}
_SQLITE_PRAGMAS = (
    "foreign_keys = ON",
    # A commit is on the disk before it returns. On a Mac, only `fullfsync` passes the disk's cache.
    "synchronous = FULL",
    "fullfsync = ON",
    # Deleted rows are zeroed, and no temporary file holds a copy of them.
    "secure_delete = ON",
    "temp_store = MEMORY",
)
# Set in each transaction, since behind a pooler the next one may run on another connection.
BEGIN_ON_POSTGRES = (
    f"BEGIN; SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'; "
    f"SET LOCAL idle_in_transaction_session_timeout = '{_SILENCE_SECONDS}s'; "
    # Every value but `off` flushes before the answer, so a host's choice among those stays.
    "SELECT set_config('synchronous_commit', 'local', true) "
    "WHERE current_setting('synchronous_commit') = 'off'"
)

Item = TypeVar("Item")

log = logging.getLogger(__name__)


class DatabaseUnavailable(Unavailable):
    """The database is down, locked or full. The transaction was not confirmed."""

    def __init__(self, cause: str) -> None:
        apology = msg(
            "Burrow cannot use its database just now, so that did not go through. "
            "Everything before it is safe. Try again in a moment."
        )
        super().__init__(apology, code="database_unavailable")
        self.cause = cause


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
        self.settings = settings
        self.is_sqlite = not settings.database_url
        self.engine = _sqlite(settings) if self.is_sqlite else _postgres(settings)
        self._driver = self.engine.dialect.loaded_dbapi
        # SQLite's waiting writers sleep and poll, and each write empties the other connections'
        # caches. So this process's threads queue for one connection that does all the writing.
        self._writing = threading.Lock()
        # Only the head of the queue has a timeout, or each would lose its place to its own.
        self._queue = threading.Lock()
        self._began_at = 0.0
        self._writer: PoolProxiedConnection | None = None
        self._lock_file = LockFile(settings.data / LOCK_FILE)
        self._file = settings.data / SQLITE_FILE
        self._losses: set[str] = set()
        self._emptying_log = threading.Lock()

    @property
    def has_queue(self) -> bool:
        """Whether a write is waiting for SQLite's one writer."""
        return self._queue.locked()

    def wait_for_queue(self, seconds: float) -> None:
        """Until the writes that are waiting now have begun, or for at most that long."""
        if self._queue.acquire(timeout=seconds):
            self._queue.release()

    def read(self) -> AbstractContextManager[Transaction]:
        """Each statement sees what was committed before it."""
        return self._pooled(write=False)

    def write(self) -> AbstractContextManager[Transaction]:
        """All or nothing. SQLite has one writer at a time; on PostgreSQL, lock rows."""
        return self._sqlite_writer() if self.is_sqlite else self._pooled(write=True)

    def delete_in_batches(
        self, items: Iterable[Item], delete: Callable[[Transaction, Item], object]
    ) -> None:
        """Calls `delete` for each item, and again for as long as it returns a true value.

        Other writers get in between the calls, so each must be short and leave the data sound.
        """
        for pause in self.batches(items, delete):
            time.sleep(pause)

    def batches(
        self, items: Iterable[Item], delete: Callable[[Transaction, Item], object]
    ) -> Iterator[float]:
        """The same for the worker, which has other jobs to do during each pause."""
        waiting, losses = deque(items), set[str]()
        try:
            while waiting:
                with self._sqlite_writer(losses) if self.is_sqlite else self.write() as tx:
                    until = time.monotonic() + BATCH_SECONDS
                    while waiting:
                        if not delete(tx, waiting[0]):
                            waiting.popleft()
                        if time.monotonic() >= until:
                            break
                yield _BETWEEN_BATCHES_SECONDS if waiting else 0
        finally:
            if losses:
                self.erase(losses)

    @contextmanager
    def turn_to_write(self, patience: float) -> Iterator[None]:
        """On SQLite, every write and checkpoint needs this. `patience` is for other processes."""
        self._wait_to_write()
        try:
            with self._lock_file.held(patience):
                yield
        finally:
            self._writing.release()

    def erase(self, tables: Collection[str] | None = None) -> None:
        """Takes what these tables lost, or any table, out of SQLite's files.

        A long reader, such as a backup, needs the old pages. Then this returns after a few seconds,
        and the work is done as soon as that reader is.
        """
        eraser = threading.Thread(target=self._erase, args=[tables], name="eraser", daemon=True)
        eraser.start()
        eraser.join(LOCK_WAIT_SECONDS)
        if eraser.is_alive():
            log.warning("Deleted data will leave the disk once the database is free, and has room.")

    def close(self) -> None:
        """Closes idle connections. The next transaction opens a new one."""
        with self._writing:
            self._drop_writer()
            self._lock_file.close()
        self.engine.dispose()

    @contextmanager
    def _pooled(self, *, write: bool) -> Iterator[Transaction]:
        try:
            # The pool rolls back what was not committed, and drops a dead connection.
            with closing(self.engine.raw_connection()) as connection:
                cursor = connection.cursor()
                if write:
                    cursor.execute(BEGIN_ON_POSTGRES)
                yield Transaction(cursor, self.engine.dialect)
                if write:
                    connection.commit()
        except (self._driver.Error, exc.SQLAlchemyError) as error:
            raise self._explained(error) from None

    @contextmanager
    def _sqlite_writer(self, to_erase_later: set[str] | None = None) -> Iterator[Transaction]:
        try:
            with self.turn_to_write(LOCK_WAIT_SECONDS):
                losses = self._losses = set()
                try:
                    writer = self._writer or self._open_writer()
                    cursor = writer.cursor()
                    cursor.execute("BEGIN IMMEDIATE")
                    self._began_at = time.monotonic()
                    try:
                        yield Transaction(cursor, self.engine.dialect)
                    except BaseException:
                        writer.rollback()
                        raise
                    cursor.execute("COMMIT")
                except (sqlite3.Error, exc.SQLAlchemyError):
                    self._drop_writer()
                    raise
        except (sqlite3.Error, exc.SQLAlchemyError) as error:
            raise self._explained(error) from None
        if to_erase_later is not None:
            to_erase_later |= losses
        elif losses:
            self.erase(losses)

    def _open_writer(self) -> PoolProxiedConnection:
        self._writer = self.engine.raw_connection()
        connection = cast(sqlite3.Connection, self._writer.driver_connection)
        erasure.watch(connection, lambda table: self._losses.add(table))
        return self._writer

    def _erase(self, tables: Collection[str] | None) -> None:
        def rewrite(connection: sqlite3.Connection) -> bool:
            named = erasure.tables_of_names(connection)
            if tables is not None:
                named = {one for one in named & {*tables} if erasure.is_small(connection, one)}
            erasure.rewrite(connection, named)
            return True

        self._keep_trying(rewrite)
        # One at a time, or behind a long reader their waits would leave moves no turn.
        with self._emptying_log:
            self._keep_trying(erasure.empty_log)

    def _keep_trying(self, step: Callable[[sqlite3.Connection], bool]) -> None:
        while self._file.exists():
            with (
                suppress(DatabaseUnavailable, sqlite3.Error),
                self.turn_to_write(LOCK_WAIT_SECONDS),
                closing(sqlite3.connect(self._file, LOCK_WAIT_SECONDS)) as connection,
            ):
                _configure_sqlite(connection)
                if step(connection):
                    return
            time.sleep(_ERASE_AGAIN_SECONDS)

    def _wait_to_write(self) -> None:
        """A queue that is only long is no outage, so give up only once it has stopped moving."""
        asked_at = time.monotonic()
        with self._queue:
            if not _acquire(self._writing, max(asked_at, self._began_at) + LOCK_WAIT_SECONDS):
                raise DatabaseUnavailable("database is locked")

    def _drop_writer(self) -> None:
        if self._writer:
            self._writer.invalidate()
            self._writer = None

    def _explained(self, error: Exception) -> Exception:
        """An outage, unless our own SQL is at fault."""
        ours = isinstance(error, (self._driver.IntegrityError, self._driver.ProgrammingError))
        # PostgreSQL's later lines quote the row, which could put a seat code in the log.
        first_line = str(error).partition("\n")[0]
        return RuntimeError(first_line) if ours else DatabaseUnavailable(first_line)


def _acquire(lock: threading.Lock, deadline: float) -> bool:
    return lock.acquire(timeout=max(0, deadline - time.monotonic()))


@lru_cache(maxsize=1024)
def _compile(statement: ClauseElement, dialect: Dialect) -> tuple[str, dict[str, object]]:
    compiled = statement.compile(dialect=dialect)
    assert isinstance(compiled, SQLCompiler)
    binds = compiled.bind_names.items()
    return compiled.string, {name: bind.value for bind, name in binds if not bind.required}


def _sqlite(settings: Settings) -> Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SetupError(
            msg(
                "Burrow needs SQLite {oldest} or later, and this Python has SQLite {version}. "
                "Use a Python with a newer SQLite, or set BURROW_DATABASE_URL to use PostgreSQL.",
                oldest=".".join(map(str, OLDEST_SQLITE)),
                version=sqlite3.sqlite_version,
            )
        )
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            msg(
                "Cannot make the data folder {folder}: {cause}. "
                "Choose another with --data or BURROW_DATA.",
                folder=settings.data,
                cause=error.strerror,
            )
        ) from error
    engine = create_engine(
        URL.create("sqlite", database=str(settings.data / SQLITE_FILE)),
        paramstyle="named",
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
        **_POOL,
    )
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _record: object = None) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _postgres(settings: Settings) -> Engine:
    try:
        engine = create_engine(
            settings.database_url,
            connect_args={
                "autocommit": True,
                "client_encoding": "utf8",
                "connect_timeout": LOCK_WAIT_SECONDS,
                "keepalives_idle": _SILENCE_SECONDS,
                "tcp_user_timeout": _SILENCE_SECONDS * 1000,
            },
            **_POOL,
        )
    except ImportError as error:
        raise SetupError(
            msg(
                "PostgreSQL needs the psycopg driver. In Burrow's folder, run: {command}",
                command='pip install ".[postgres]"',
            )
        ) from error
    except (ValueError, exc.ArgumentError):
        raise SetupError(
            msg("{name} is not a valid PostgreSQL URL.", name=settings.database_variable)
        ) from None
    event.listen(engine, "connect", _configure_postgres)
    event.listen(engine, "checkout", _replace_if_closed)
    return engine


def _configure_postgres(connection: Any, _record: object) -> None:
    # A pooler such as PgBouncer greets us with a process id of its own making. It shares its
    # connections out, so nothing may be left on one: no prepared statement, and no setting.
    (process_id,) = connection.execute("SELECT pg_backend_pid()").fetchone()
    if process_id == connection.info.backend_pid:
        connection.execute(f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s'")
    else:
        connection.prepare_threshold = None


def _replace_if_closed(connection: Any, _record: object, _proxy: object) -> None:
    """Does a ping's job without its round trip."""
    try:
        # A server that closes a connection leaves a goodbye, and then the end of the stream.
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except connection.OperationalError:
        raise exc.DisconnectionError from None
