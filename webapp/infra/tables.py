"""What every package's tables share. A change to any needs a migration; a test compares the two.

Times are milliseconds since 1970.
"""

from sqlalchemy import (
    Column,
    ColumnElement,
    Delete,
    ForeignKey,
    MetaData,
    Table,
    Text,
    select,
    tuple_,
)

metadata = MetaData()
_ROWS_IN_A_STEP = 20

NAMES_A_SESSION = {"names_a_session": True}
"""The `info` of a column that does so with no foreign key. That session is not swept as empty."""


def owner_column(name: str, table: str, *, primary_key: bool = False) -> Column[str]:
    """Deleting the owner deletes the row."""
    owner = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Text, owner, nullable=False, primary_key=primary_key)


def delete_some(table: Table, *which: ColumnElement[bool]) -> Delete:
    """A few of those rows, as one step of `Database.delete_in_batches`."""
    some = select(*table.primary_key).where(*which).limit(_ROWS_IN_A_STEP).correlate(None)
    return table.delete().where(tuple_(*table.primary_key).in_(some))


site = Table(
    "site",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
