"""The games that were left for a new board."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    owner = sa.ForeignKey("sessions.id", ondelete="CASCADE")
    op.create_table(
        "restarts",
        sa.Column("session_id", sa.Text, owner, primary_key=True),
        sa.Column("board_key", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("preset", sa.Text),
        sa.Column("deal", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
