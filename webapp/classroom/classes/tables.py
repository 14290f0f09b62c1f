"""The tables of classes. `Class` says what its columns mean."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from webapp.infra.tables import metadata, owner_column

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
    Column("names_version", Integer, nullable=False, key="results_version"),
    Column("question_id", Text),
    Column("last_assignment", Integer, nullable=False),
    Column("assignments_version", Integer, nullable=False),
    Column("language", Text, nullable=False),
    Column("time_zone", Text),
    Column("sort_by", Text, nullable=False, server_default="name"),
)

# The browsers that remember a class's host link.
hosts = Table(
    "hosts",
    metadata,
    owner_column("session_id", "sessions", primary_key=True),
    owner_column("class_id", "classes", primary_key=True),
    Index("ix_hosts_class", "class_id"),
)
