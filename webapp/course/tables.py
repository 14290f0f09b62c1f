"""The course's tables. `Progress` and `PuzzleRow` say what their columns mean."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from webapp.infra.tables import metadata, owner_column

progress = Table(
    "lesson_progress",
    metadata,
    owner_column("session_id", "sessions", primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("tried", Integer, nullable=False),
    Column("solved", Integer, nullable=False),
    Column("first_tries", Text, nullable=False),
    Column("latest_tries", Text, nullable=False),
    Column("mastered_by", Integer),
    Column("seen_at", BigInteger, nullable=False),
    Column("mastered_at", BigInteger),
    Column("confirmed_at", BigInteger),
    sqlite_with_rowid=False,
)

puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    owner_column("session_id", "sessions"),
    Column("lesson", Text, nullable=False),
    Column("number", Integer),
    Column("mixed", Boolean, nullable=False),
    Column("puzzle", Text, nullable=False),
    Column("answer", Text),
    Column("correct", Boolean),
    Column("answered_at", BigInteger),
    Column("place", Integer),
    Column("mistake_id", Text),
    Column("game_id", Text, ForeignKey("games.id", name="fk_puzzles_game", ondelete="CASCADE")),
    Column("turn", Integer),
    UniqueConstraint("session_id", "lesson", "number", name="uq_puzzles_number"),
    Index("ix_puzzles_game", "game_id"),
)

# A seat, and the pass that gets a copy of each lesson that the seat masters.
keepers = Table(
    "lesson_keepers",
    metadata,
    owner_column("session_id", "sessions", primary_key=True),
    owner_column("person_id", "sessions"),
    Index("ix_lesson_keepers_person", "person_id"),
)
