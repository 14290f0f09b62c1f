"""Assignments that ask for wins, and the running totals of a score."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"

_LUCKY = "(marks.gambles > 0 AND coalesce(marks.accuracy, 0) < 0.35)"
_KINDS = {
    "unaided_wins": f"NOT {_LUCKY} AND NOT games.assisted",
    "helped_wins": f"NOT {_LUCKY} AND games.assisted",
    "lucky_wins": _LUCKY,
}


def upgrade() -> None:
    op.add_column("assignments", sa.Column("wins", sa.Integer))
    op.add_column("lesson_progress", sa.Column("confirmed_at", sa.BigInteger))
    # Nobody had been asked for more than mastery.
    op.execute("UPDATE lesson_progress SET confirmed_at = mastered_at")
    for column, kind in _KINDS.items():
        op.add_column("work", sa.Column(column, sa.Integer, nullable=False, server_default="0"))
        # A win that still waits for its mark is counted when the worker makes it.
        op.execute(f"""
            UPDATE work SET {column} = (
                SELECT count(*) FROM assigned_games
                JOIN games ON games.id = assigned_games.game_id
                JOIN marks ON marks.game_id = games.id
                WHERE assigned_games.assignment_id = work.assignment_id
                    AND assigned_games.seat_id = work.seat_id
                    AND games.status = 'won' AND marks.gambles IS NOT NULL AND {kind}
            )
            WHERE won > 0
        """)
