"""The table of checks' puzzles. `CheckPuzzle` says what its columns mean.

They are apart from the course's puzzles, so that mastery and practice can give no answer away.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKeyConstraint,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from webapp.infra.tables import metadata

check_puzzles = Table(
    "check_puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("assignment_id", Text, nullable=False),
    Column("seat_id", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("lesson", Text, nullable=False),
    Column("puzzle", Text, nullable=False),
    Column("answer", Text),
    Column("correct", Boolean),
    Column("answered_at", BigInteger),
    ForeignKeyConstraint(
        ["assignment_id", "seat_id"], ["work.assignment_id", "work.seat_id"], ondelete="CASCADE"
    ),
    UniqueConstraint("seat_id", "assignment_id", "number", name="uq_check_puzzles_number"),
)
