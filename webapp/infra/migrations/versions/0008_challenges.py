"""Challenges, their rematches, and their entries."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    def owner(name: str, table: str) -> sa.Column[str]:
        key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
        return sa.Column(name, sa.Text, key, nullable=False)

    op.create_table(
        "challenge_series",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("maker_id", sa.Text, nullable=False, index=True),
        sa.Column("maker_name", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "challenges",
        sa.Column("id", sa.Text, primary_key=True),
        owner("series_id", "challenge_series"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("preset", sa.Text),
        sa.Column("deal", sa.Text),
        sa.Column("width", sa.Integer, nullable=False),
        sa.Column("height", sa.Integer, nullable=False),
        sa.Column("chosen", sa.Boolean, nullable=False),
        sa.Column("explored_at_start", sa.Double, nullable=False),
        sa.Column("start", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("series_id", "number", name="uq_challenges_number"),
    )
    op.create_table(
        "challenge_entries",
        sa.Column("id", sa.Text, primary_key=True),
        owner("challenge_id", "challenges"),
        sa.Column("session_id", sa.Text, nullable=False, index=True),
        sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="SET NULL"), index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("carried", sa.Boolean, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("gambles", sa.Integer),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("progress", sa.Double, nullable=False),
        sa.Column("elapsed", sa.BigInteger, nullable=False),
        sa.Column("assisted", sa.Boolean, nullable=False),
        sa.Column("seen", sa.Boolean, nullable=False),
        sa.Column("saved", sa.LargeBinary),
        sa.UniqueConstraint("challenge_id", "session_id", name="uq_challenge_entries_session"),
    )
