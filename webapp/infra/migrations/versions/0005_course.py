"""Each learner's progress in the course, their puzzles, and a round's level."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    def owner() -> sa.Column[str]:
        key = sa.ForeignKey("sessions.id", ondelete="CASCADE")
        return sa.Column("session_id", sa.Text, key, nullable=False)

    op.add_column("rounds", sa.Column("deal", sa.Text))
    op.create_table(
        "lesson_progress",
        owner(),
        sa.Column("lesson", sa.Text, nullable=False),
        sa.Column("tried", sa.Integer, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
        sa.Column("first_tries", sa.Text, nullable=False),
        sa.Column("latest_tries", sa.Text, nullable=False),
        sa.Column("mastered_by", sa.Integer),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("session_id", "lesson"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "puzzles",
        sa.Column("id", sa.Text, primary_key=True),
        owner(),
        sa.Column("lesson", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("mixed", sa.Boolean, nullable=False),
        sa.Column("puzzle", sa.Text, nullable=False),
        sa.Column("answer", sa.Text),
        sa.Column("correct", sa.Boolean),
        sa.Column("answered_at", sa.BigInteger),
        sa.UniqueConstraint("session_id", "lesson", "number", name="uq_puzzles_number"),
    )
