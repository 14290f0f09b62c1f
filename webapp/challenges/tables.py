"""The tables of challenges. `Challenge` and `Entry` say what their columns mean.

No column that holds a session's id is a foreign key: a result outlasts its player's session.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from webapp.infra.tables import NAMES_A_SESSION, metadata, owner_column

# A challenge with its rematches. They share a maker, a lock and a lifetime.
series = Table(
    "challenge_series",
    metadata,
    Column("id", Text, primary_key=True),
    Column("maker_id", Text, nullable=False, index=True, info=NAMES_A_SESSION),
    Column("maker_name", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("used_at", BigInteger, nullable=False, index=True),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    owner_column("series_id", "challenge_series"),
    Column("number", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("preset", Text),
    Column("deal", Text),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("chosen", Boolean, nullable=False),
    Column("explored_at_start", Double, nullable=False),
    # The saved game that everyone starts from.
    Column("start", LargeBinary, nullable=False),
    UniqueConstraint("series_id", "number", name="uq_challenges_number"),
)

entries = Table(
    "challenge_entries",
    metadata,
    Column("id", Text, primary_key=True),
    owner_column("challenge_id", "challenges"),
    Column("session_id", Text, nullable=False, index=True, info=NAMES_A_SESSION),
    Column("game_id", Text, ForeignKey("games.id", ondelete="SET NULL"), index=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("carried", Boolean, nullable=False),
    Column("removed", Boolean, nullable=False),
    # The game's id, which still names its mark once the game is deleted.
    Column("mark_id", Text, index=True),
    Column("status", Text, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("progress", Double, nullable=False),
    Column("elapsed", BigInteger, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("seen", Boolean, nullable=False),
    # A copy of the finished game, since its player may delete their own.
    Column("saved", LargeBinary),
    UniqueConstraint("challenge_id", "session_id", name="uq_challenge_entries_session"),
)
