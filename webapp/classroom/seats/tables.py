"""The tables of seats and the waiting list. `models` says what their columns mean."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text, UniqueConstraint

from webapp.infra.tables import metadata, owner_column

seats = Table(
    "seats",
    metadata,
    owner_column("id", "sessions", primary_key=True),
    owner_column("class_id", "classes"),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("code", Text, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False),
    Column("school_id", Text),
    Column("surname", Text),
    Column("place", Integer),
    Index("ix_seats_name", "class_id", "name_key"),
)

arrivals = Table(
    "arrivals",
    metadata,
    Column("id", Text, primary_key=True),
    owner_column("session_id", "sessions"),
    owner_column("class_id", "classes"),
    Column("number", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("had_seat", Boolean, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("bring", Boolean, nullable=False),
    Column("own_pass", Boolean),
    UniqueConstraint("session_id", name="uq_arrivals_session"),
    Index("ix_arrivals_class", "class_id"),
)
