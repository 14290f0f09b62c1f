"""The trail's tables. `Record` says what the columns of `stars` mean."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from webapp.infra.tables import metadata, owner_column

stars = Table(
    "trail_stars",
    metadata,
    owner_column("session_id", "sessions", primary_key=True),
    Column("stop", Text, primary_key=True),
    Column("stars", Integer, nullable=False),
    Column("earned", Integer, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# A win that has three stars if its mark finds no gamble. The game may be deleted meanwhile.
claims = Table(
    "trail_claims",
    metadata,
    Column("game_id", Text, primary_key=True),
    owner_column("session_id", "sessions"),
    Column("stop", Text, nullable=False),
)
