"""The tables of sessions, passes, limits and safe repeats."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from webapp.infra.tables import metadata, owner_column

# A browser's session has a cookie, and is idle from the end of the day of its last use. A held one,
# such as a class seat, has neither: its games are played by whichever browser holds it now.
# A pass's session has no cookie either, and is used whenever one of its browsers is.
sessions = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("data", Text, nullable=False),
    Column("idle_from", BigInteger, index=True),
    Column("holder_id", Text, ForeignKey("sessions.id", ondelete="SET NULL"), index=True),
    Column("cookie_hash", Text, index=True, unique=True),
)

passes = Table(
    "passes",
    metadata,
    owner_column("person_id", "sessions", primary_key=True),
    Column("code_hash", Text, nullable=False, unique=True),
    Column("made_at", BigInteger, nullable=False),
)

# The browsers that have made or entered a pass.
sign_ins = Table(
    "sign_ins",
    metadata,
    owner_column("browser_id", "sessions", primary_key=True),
    owner_column("person_id", "sessions"),
    Index("ix_sign_ins_person", "person_id"),
)

counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("resets_at", BigInteger, nullable=False),
)

receipts = Table(
    "receipts",
    metadata,
    Column("scope", Text, primary_key=True),
    Column("request_key", Text, nullable=False),
    Column("result_id", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
