"""The stars of the trail's stops."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    def session(*, primary_key: bool = False) -> sa.Column[str]:
        owner = sa.ForeignKey("sessions.id", ondelete="CASCADE")
        return sa.Column("session_id", sa.Text, owner, nullable=False, primary_key=primary_key)

    op.create_table(
        "trail_stars",
        session(primary_key=True),
        sa.Column("stop", sa.Text, primary_key=True),
        sa.Column("stars", sa.Integer, nullable=False),
        sa.Column("earned", sa.Integer, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "trail_claims",
        sa.Column("game_id", sa.Text, primary_key=True),
        session(),
        sa.Column("stop", sa.Text, nullable=False),
    )
