"""The tables of rounds. `models` says what their columns mean."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    Table,
    Text,
    UniqueConstraint,
    false,
)

from webapp.infra.tables import metadata, owner_column

rounds = Table(
    "rounds",
    metadata,
    Column("id", Text, primary_key=True),
    owner_column("class_id", "classes"),
    Column("number", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("preset", Text),
    Column("drawn", Boolean, nullable=False),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("guessable", Boolean, nullable=False),
    Column("hints", Boolean, nullable=False),
    Column("retries", Boolean, nullable=False),
    Column("time_limit", BigInteger),
    Column("started_at", BigInteger),
    Column("paused_at", BigInteger),
    Column("resumed_at", BigInteger),
    Column("paused_for", BigInteger, nullable=False),
    Column("ends_at", BigInteger, index=True),
    Column("ended", Boolean, nullable=False),
    Column("rank", Text, nullable=False),
    Column("explored_at_start", Double, nullable=False),
    Column("hazards_key", Text, nullable=False),
    Column("start", LargeBinary, nullable=False),
    Column("deal", Text),
    Column("locks_class", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("class_id", "number", name="uq_rounds_number"),
)

# The order of a seat's games in a round.
attempts = Table(
    "attempts",
    metadata,
    owner_column("round_id", "rounds"),
    owner_column("seat_id", "seats"),
    Column("number", Integer, nullable=False),
    Column("game_id", Text, nullable=False),
    Column("started_at", BigInteger),
    PrimaryKeyConstraint("round_id", "seat_id", "number"),
    Index("ix_attempts_seat", "seat_id"),
)

# A seat's score over all rounds up to an ended one.
totals = Table(
    "totals",
    metadata,
    owner_column("class_id", "classes"),
    Column("round", Integer, nullable=False),
    owner_column("seat_id", "seats"),
    Column("rounds", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("unaided_wins", Integer, nullable=False),
    Column("explored", Double, nullable=False),
    Column("gambles", Integer),
    Column("winning_time", BigInteger, nullable=False),
    PrimaryKeyConstraint("class_id", "round", "seat_id"),
    Index("ix_totals_seat", "seat_id"),
)
