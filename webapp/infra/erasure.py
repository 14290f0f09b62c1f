"""Takes what was deleted or renamed out of SQLite's files, with no call in any use case.

`secure_delete` zeroes a deleted row, but two kinds of copy outlive it. The write-ahead log holds
older versions of its page, so the log is emptied. And a page that SQLite once rearranged may hold
the row in its unused space, so a table of names is written afresh: at once if it is small, and
otherwise at the next start.
"""

import sqlite3
from collections.abc import Callable, Iterable

# The words that people type are in columns called `title` or `school_id`, or ending in `name`.
_TYPED_COLUMNS = """
    SELECT owner.name, field.name
    FROM sqlite_master AS owner, pragma_table_info(owner.name) AS field
    WHERE owner.type = 'table' AND NOT field.pk
        AND (field.name IN ('title', 'school_id') OR field.name LIKE '%name')
"""
# These hold no words, and are too large to write afresh, but leave the log like the others.
_OTHER_TABLES = ("games", "sessions")
MOST_ROWS_WHILE_SERVING = 5000
MOST_BYTES_WHILE_SERVING = 2_000_000
# Moves wait while the log is emptied, so it gives up soon on a slow reader, such as a backup.
_READER_WAIT_MILLISECONDS = 100


def watch(connection: sqlite3.Connection, on_loss: Callable[[str], None]) -> None:
    """Has this connection report each table that loses a row or a name, by cascade too."""
    typed = connection.execute(_TYPED_COLUMNS).fetchall()
    events = {(table, f"DELETE ON {table}") for table in (*dict(typed), *_OTHER_TABLES)}
    for table, column in typed:
        events.add((table, f"UPDATE OF {column} ON {table} WHEN old.{column} != new.{column}"))
    connection.create_function("note_loss", 1, on_loss)
    for number, (table, event) in enumerate(events):
        connection.execute(
            f"CREATE TEMP TRIGGER loss_{number} AFTER {event} "
            f"BEGIN SELECT note_loss('{table}'); END"
        )


def tables_of_names(connection: sqlite3.Connection) -> set[str]:
    return {table for table, _ in connection.execute(_TYPED_COLUMNS)}


def is_small(connection: sqlite3.Connection, table: str) -> bool:
    """Whether moves can wait while it is written afresh."""
    columns = connection.execute("SELECT name FROM pragma_table_info(?)", [table])
    size = " + ".join(f'coalesce(length("{name}"), 0)' for (name,) in columns)
    sizes = f"SELECT {size} AS size FROM {table} LIMIT {MOST_ROWS_WHILE_SERVING + 1}"
    [(rows, total)] = connection.execute(f"SELECT count(*), total(size) FROM ({sizes})")
    return bool(rows <= MOST_ROWS_WHILE_SERVING and total <= MOST_BYTES_WHILE_SERVING)


def rewrite(connection: sqlite3.Connection, tables: Iterable[str]) -> None:
    """Needs a connection of its own, since it turns foreign keys off so that nothing cascades."""
    connection.execute("PRAGMA foreign_keys = OFF")
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for table in tables:
            connection.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
            connection.execute(f"DELETE FROM {table}")
            connection.execute(f"INSERT INTO {table} SELECT * FROM kept")
            connection.execute("DROP TABLE kept")


def empty_log(connection: sqlite3.Connection) -> bool:
    """False if a reader still needs it."""
    connection.execute(f"PRAGMA busy_timeout = {_READER_WAIT_MILLISECONDS}")
    [(blocked, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return not blocked
