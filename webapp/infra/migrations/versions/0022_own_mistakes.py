"""A learner's own mistakes, as puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    def owner(name: str, table: str, *, primary_key: bool = False) -> sa.Column[str]:
        key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
        return sa.Column(name, sa.Text, key, nullable=False, primary_key=primary_key)

    op.create_table(
        "own_mistakes",
        sa.Column("id", sa.Text, primary_key=True),
        owner("session_id", "sessions"),
        owner("game_id", "games"),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("lesson", sa.Text, nullable=False),
        sa.Column("puzzle", sa.Text, nullable=False),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("tried", sa.Integer, nullable=False),
        sa.Column("solved", sa.Integer, nullable=False),
    )
    op.create_index("ix_own_mistakes_session", "own_mistakes", ["session_id"])
    op.create_index("ix_own_mistakes_game", "own_mistakes", ["game_id"])
    op.create_table(
        "searched_games", owner("game_id", "games", primary_key=True), sqlite_with_rowid=False
    )
    op.create_table(
        "seated_games",
        owner("game_id", "games", primary_key=True),
        sa.Column("seat_id", sa.Text, sa.ForeignKey("sessions.id", ondelete="SET NULL")),
    )
    op.create_index("ix_seated_games_seat", "seated_games", ["seat_id"])
