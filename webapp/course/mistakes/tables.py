"""The tables of own mistakes. `OwnMistake` says what the columns of the first mean."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from webapp.infra.tables import metadata, owner_column

own_mistakes = Table(
    "own_mistakes",
    metadata,
    Column("id", Text, primary_key=True),
    owner_column("session_id", "sessions"),
    owner_column("game_id", "games"),
    Column("turn", Integer, nullable=False),
    Column("lesson", Text, nullable=False),
    Column("puzzle", Text, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    Column("tried", Integer, nullable=False),
    Column("solved", Integer, nullable=False),
    Index("ix_own_mistakes_session", "session_id"),
    Index("ix_own_mistakes_game", "game_id"),
)

# The games that have given their puzzles, if any, so that none gives them twice.
searched_games = Table(
    "searched_games",
    metadata,
    owner_column("game_id", "games", primary_key=True),
    sqlite_with_rowid=False,
)

# A browser's own games that a seated student began. Their mistakes are the seat's, and are
# nobody's once the seat has gone.
seated_games = Table(
    "seated_games",
    metadata,
    owner_column("game_id", "games", primary_key=True),
    Column("seat_id", Text, ForeignKey("sessions.id", ondelete="SET NULL")),
    Index("ix_seated_games_seat", "seat_id"),
)
