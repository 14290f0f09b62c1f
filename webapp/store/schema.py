"""The tables as they are today. A change here needs a migration; a test compares the two.

Times are milliseconds since 1970.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()


def _owner(name: str, table: str, *, nullable: bool = False) -> Column[str]:
    """A row's owner. Deleting the owner deletes the row."""
    owner = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Text, owner, nullable=nullable)


def _game_columns() -> list[Column[Any]]:
    return [
        Column("id", Text, primary_key=True),
        _owner("session_id", "sessions"),
        _owner("round_id", "rounds", nullable=True),
        Column("game", Text, nullable=False),
        Column("label", Text, nullable=False),
        Column("preset", Text),
        Column("deal", Text),
        Column("board_key", Text),
        Column("daily", Text),
        Column("practice", Boolean, nullable=False),
        Column("assisted", Boolean, nullable=False),
        Column("shows_odds", Boolean, nullable=False),
        Column("repeated", Boolean, nullable=False),
        Column("status", Text, nullable=False),
        Column("turn", Integer, nullable=False),
        Column("progress", Double, nullable=False),
        Column("elapsed", BigInteger, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("updated_at", BigInteger, nullable=False),
        Column("explored_at", BigInteger, nullable=False),
        Column("move_key", Text),
        # Last, so that SQLite reads the other columns without paging through it.
        Column("saved", LargeBinary, nullable=False),
    ]


site = Table(
    "site",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("data", Text, nullable=False),
    # Null for a seat's session, which lasts as long as its class.
    Column("expires_at", BigInteger, index=True),
)

boards = Table(
    "boards",
    metadata,
    *_game_columns(),
    Index("ix_boards_session", "session_id"),
    Index("ix_boards_round", "round_id"),
)

history = Table(
    "history",
    metadata,
    *_game_columns(),
    Index("ix_history_session", "session_id", "board_key"),
    Index("ix_history_round", "round_id"),
)

counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("resets_at", BigInteger, nullable=False),
)

classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("host_key", Text, nullable=False, unique=True),
    Column("screen_key", Text, nullable=False, unique=True),
    Column("locked", Boolean, nullable=False),
    Column("generated_names", Boolean, nullable=False),
    Column("show_leaderboard", Boolean, nullable=False),
    Column("active_at", BigInteger, nullable=False, index=True),
)

# The browsers that remember a class's host link.
hosts = Table(
    "hosts",
    metadata,
    _owner("session_id", "sessions"),
    _owner("class_id", "classes"),
    PrimaryKeyConstraint("session_id", "class_id"),
    Index("ix_hosts_class", "class_id"),
)

seats = Table(
    "seats",
    metadata,
    # A seat is a session of its own, which owns the student's class games.
    Column("id", Text, ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
    _owner("class_id", "classes"),
    # The browser that sits here now.
    Column("holder_id", Text, ForeignKey("sessions.id", ondelete="SET NULL"), index=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("code", Text, nullable=False, unique=True),
    Column("join_key", Text),
    Column("created_at", BigInteger, nullable=False),
    UniqueConstraint("class_id", "name_key", name="uq_seats_name"),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", Text, primary_key=True),
    _owner("class_id", "classes"),
    Column("number", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("guessable", Boolean, nullable=False),
    Column("hints", Boolean, nullable=False),
    Column("retries", Boolean, nullable=False),
    Column("homework", Boolean, nullable=False),
    Column("time_limit", BigInteger),
    Column("started_at", BigInteger),
    Column("paused_at", BigInteger),
    Column("resumed_at", BigInteger),
    Column("paused_for", BigInteger, nullable=False),
    Column("ends_at", BigInteger),
    Column("open_key", Text),
    Column("start", LargeBinary, nullable=False),
    UniqueConstraint("class_id", "number", name="uq_rounds_number"),
)

# The order of a seat's games in a round. The game itself is in `boards` or `history`.
attempts = Table(
    "attempts",
    metadata,
    _owner("round_id", "rounds"),
    _owner("seat_id", "seats"),
    Column("number", Integer, nullable=False),
    Column("game_id", Text, nullable=False),
    PrimaryKeyConstraint("round_id", "seat_id", "number"),
    Index("ix_attempts_seat", "seat_id"),
)
