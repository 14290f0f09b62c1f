"""Runs of mixed practice. An unanswered mixed puzzle becomes the first of its learner's run."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    owner = sa.ForeignKey("sessions.id", ondelete="CASCADE")
    op.create_table(
        "practice_runs",
        sa.Column("session_id", sa.Text, owner, nullable=False, primary_key=True),
        sa.Column("dealt", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("earlier_best", sa.Integer, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    with op.batch_alter_table("puzzles") as puzzles:
        puzzles.alter_column("number", existing_type=sa.Integer, nullable=True)
        puzzles.add_column(sa.Column("place", sa.Integer))
        puzzles.add_column(sa.Column("mistake_id", sa.Text))
        puzzles.add_column(sa.Column("game_id", sa.Text))
        puzzles.add_column(sa.Column("turn", sa.Integer))
        puzzles.create_foreign_key(
            "fk_puzzles_game", "games", ["game_id"], ["id"], ondelete="CASCADE"
        )
    op.create_index("ix_puzzles_game", "puzzles", ["game_id"])

    op.execute("UPDATE puzzles SET number = NULL WHERE answer IS NULL")
    op.execute("""
        UPDATE puzzles SET place = 1 WHERE id IN
        (SELECT min(id) FROM puzzles WHERE mixed AND answer IS NULL GROUP BY session_id)
    """)
    # A merge could leave a learner with several. The others become their lessons' own.
    op.execute("UPDATE puzzles SET mixed = false WHERE mixed AND answer IS NULL AND place IS NULL")
    op.execute("""
        INSERT INTO practice_runs (session_id, dealt, score, earlier_best, played_at)
        SELECT session_id, 1, 0, 0, 0 FROM puzzles WHERE place = 1
    """)
