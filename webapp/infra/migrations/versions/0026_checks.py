"""The short checks that open and close a unit."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.add_column("assignments", sa.Column("check", sa.Text))
    op.create_table(
        "check_puzzles",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("assignment_id", sa.Text, nullable=False),
        sa.Column("seat_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("lesson", sa.Text, nullable=False),
        sa.Column("puzzle", sa.Text, nullable=False),
        sa.Column("answer", sa.Text),
        sa.Column("correct", sa.Boolean),
        sa.Column("answered_at", sa.BigInteger),
        sa.ForeignKeyConstraint(
            ["assignment_id", "seat_id"], ["work.assignment_id", "work.seat_id"], ondelete="CASCADE"
        ),
        sa.UniqueConstraint("seat_id", "assignment_id", "number", name="uq_check_puzzles_number"),
    )
