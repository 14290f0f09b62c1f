"""The tables of assignments. `models` says what their columns mean."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text, UniqueConstraint

from webapp.infra.tables import metadata, owner_column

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
    Column("wins", Integer),
    Column("check", Text),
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
    # A win is added to one of these once it has its mark.
    *(
        Column(name, Integer, nullable=False, server_default="0")
        for name in ("unaided_wins", "helped_wins", "lucky_wins")
    ),
    Index("ix_work_seat", "seat_id"),
)
MARKED_WINS = work.c.unaided_wins + work.c.helped_wins + work.c.lucky_wins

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

# A student with a row here keeps the assignment, whoever else it is for.
own_terms = Table(
    "own_terms",
    metadata,
    owner_column("assignment_id", "assignments", primary_key=True),
    owner_column("seat_id", "seats", primary_key=True),
    # When it had opened, if they began it before the host changed it.
    Column("opens_at", BigInteger),
    # The end of their extension.
    Column("deadline", BigInteger),
    # They finished all that was set before a change.
    Column("done", Boolean, nullable=False),
    Index("ix_own_terms_seat", "seat_id", "deadline"),
    sqlite_with_rowid=False,
)
