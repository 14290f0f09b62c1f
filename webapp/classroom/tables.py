"""The classroom's tables. `models` says what their columns mean."""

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
    Column("names_version", Integer, nullable=False),
    Column("question_id", Text),
    Column("last_assignment", Integer, nullable=False),
    Column("assignments_version", Integer, nullable=False),
    Column("language", Text, nullable=False),
    Column("time_zone", Text),
)

# The browsers that remember a class's host link.
hosts = Table(
    "hosts",
    metadata,
    owner_column("session_id", "sessions"),
    owner_column("class_id", "classes"),
    PrimaryKeyConstraint("session_id", "class_id"),
    Index("ix_hosts_class", "class_id"),
)

seats = Table(
    "seats",
    metadata,
    owner_column("id", "sessions", primary_key=True),
    owner_column("class_id", "classes"),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("code", Text, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False),
    UniqueConstraint("class_id", "name_key", name="uq_seats_name"),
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
    UniqueConstraint("session_id", name="uq_arrivals_session"),
    Index("ix_arrivals_class", "class_id"),
)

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

assignments = Table(
    "assignments",
    metadata,
    Column("id", Text, primary_key=True),
    owner_column("class_id", "classes"),
    Column("number", Integer, nullable=False),
    Column("title", Text),
    Column("lesson", Text),
    Column("board_code", Text),
    Column("boards", Integer, nullable=False),
    Column("named", Boolean, nullable=False),
    Column("same", Boolean, nullable=False),
    Column("guessable", Boolean, nullable=False),
    Column("hints", Boolean, nullable=False),
    Column("everyone", Boolean, nullable=False),
    Column("week", Integer),
    Column("opens_at", BigInteger, nullable=False),
    Column("deadline", BigInteger),
    Column("closed_at", BigInteger),
    Column("locks_class", Boolean, nullable=False),
    Column("catch_up", Boolean, nullable=False),
    UniqueConstraint("class_id", "number", name="uq_assignments_number"),
    Index("ix_assignments_opening", "class_id", "opens_at"),
    Index("ix_assignments_locking", "locks_class", "opens_at"),
    Index("ix_assignments_deadline", "class_id", "deadline"),
)

# Who has an assignment that is not for everyone.
assignees = Table(
    "assignees",
    metadata,
    owner_column("assignment_id", "assignments", primary_key=True),
    owner_column("seat_id", "seats", primary_key=True),
    Index("ix_assignees_seat", "seat_id"),
)

# What a seat's games in an assignment add up to, so that a markbook reads no game.
work = Table(
    "work",
    metadata,
    owner_column("assignment_id", "assignments", primary_key=True),
    owner_column("seat_id", "seats", primary_key=True),
    *(
        Column(name, Integer, nullable=False)
        for name in ("begun", "played", "won", "assisted", "moves")
    ),
    Index("ix_work_seat", "seat_id"),
)

assigned_games = Table(
    "assigned_games",
    metadata,
    owner_column("assignment_id", "assignments", primary_key=True),
    owner_column("seat_id", "seats", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("game_id", Text, nullable=False),
    Index("ix_assigned_games_seat", "seat_id"),
)

# A seat's `Records` as JSON. They follow from its marks.
skill_records = Table(
    "skill_records",
    metadata,
    owner_column("seat_id", "seats", primary_key=True),
    Column("records", Text, nullable=False),
)
