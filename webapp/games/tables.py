"""The tables of games. `GameRow` says what the columns of `games` mean."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from webapp.infra.tables import metadata, owner_column

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    owner_column("session_id", "sessions"),
    Column("mode", Text, nullable=False),
    Column("mode_key", Text),
    Column("game", Text, nullable=False),
    Column("preset", Text),
    Column("deal", Text),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("board_key", Text),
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
    # Last, so that SQLite reads the other columns without paging through it.
    Column("saved", LargeBinary, nullable=False),
    Index("ix_games_board", "session_id", "board_key"),
    Index("ix_games_status", "session_id", "status"),
    Index("ix_games_mode", "mode_key", "session_id"),
)

# A `Mark` of each finished game.
marks = Table(
    "marks",
    metadata,
    Column("game_id", Text, primary_key=True),
    # The same id, so that it is deleted with its game. Null if it must outlast that.
    Column("goes_with", Text, ForeignKey("games.id", ondelete="CASCADE"), index=True),
    Column("accuracy", Double),
    Column("gambles", Integer),
    Column("skills", Text),
    Column("ideas", Text),
    # Until it is made: its place among the hurried marks, or else in the backlog.
    Column("due_at", BigInteger, index=True),
    Column("waiting_since", BigInteger, index=True),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("retry_at", BigInteger),
    # Until then too, if it must outlast its game: a copy to review.
    Column("saved", LargeBinary),
)

# The boards of a browser's deleted games and class games, so that a replay is known for one.
known_boards = Table(
    "known_boards",
    metadata,
    owner_column("session_id", "sessions", primary_key=True),
    Column("board_key", Text, primary_key=True),
    sqlite_with_rowid=False,
)

# Games that went with an assignment that its host deleted, so that their players can be told.
withdrawn_games = Table(
    "withdrawn_games",
    metadata,
    owner_column("session_id", "sessions", primary_key=True),
    Column("game_id", Text, primary_key=True),
    sqlite_with_rowid=False,
)
