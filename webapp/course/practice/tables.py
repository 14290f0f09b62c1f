"""Each learner's latest run. `Run` says what the columns mean. Its puzzles are in `puzzles`."""

from sqlalchemy import BigInteger, Column, Integer, Table

from webapp.infra.tables import metadata, owner_column

runs = Table(
    "practice_runs",
    metadata,
    owner_column("session_id", "sessions", primary_key=True),
    Column("dealt", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Column("earlier_best", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
