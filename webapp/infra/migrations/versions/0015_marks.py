"""One table of marks, in place of those of rounds, assignments and challenges."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

_WANTED = """
    SELECT game_id FROM assigned_games
    UNION ALL
    SELECT game_id FROM attempts
    JOIN rounds ON rounds.id = round_id JOIN games ON games.id = game_id
    WHERE rounds.rank = 'reasoning' AND attempts.number = 1 AND status = 'won'
"""


def upgrade() -> None:
    marks = op.create_table(
        "marks",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("goes_with", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), index=True),
        sa.Column("accuracy", sa.Double),
        sa.Column("gambles", sa.Integer),
        sa.Column("skills", sa.Text),
        sa.Column("due_at", sa.BigInteger, index=True),
        sa.Column("failures", sa.Integer, nullable=False, server_default="0"),
        sa.Column("saved", sa.LargeBinary),
    )
    _copy_from_classes(marks)
    _copy_from_challenges()
    for table, columns in {
        "attempts": ["gambles"],
        "assigned_games": ["mark"],
        "work": ["marked", "gambles"],
        "challenge_entries": ["gambles"],
    }.items():
        with op.batch_alter_table(table) as batch:
            for column in columns:
                batch.drop_column(column)
    op.create_index("ix_challenge_entries_mark_id", "challenge_entries", ["mark_id"])
    op.create_index("ix_rounds_ends_at", "rounds", ["ends_at"])


def _copy_from_classes(marks: sa.Table) -> None:
    stored = sa.text("""
        SELECT id, mark FROM assigned_games JOIN games ON id = game_id WHERE mark IS NOT NULL
    """)
    rows = []
    for game_id, mark in op.get_bind().execute(stored):
        accuracy, gambles, skills = json.loads(mark)
        figures = {"accuracy": accuracy, "gambles": gambles, "skills": json.dumps(skills)}
        rows.append({"game_id": game_id, "goes_with": game_id, **figures})
    op.bulk_insert(marks, rows)
    op.execute("""
        INSERT INTO marks (game_id, goes_with, gambles, skills)
        SELECT id, id, gambles, '[]' FROM attempts JOIN games ON id = game_id
        WHERE gambles IS NOT NULL
    """)
    op.execute(f"""
        INSERT INTO marks (game_id, goes_with, due_at, saved)
        SELECT id, id, updated_at, saved FROM games
        WHERE status != 'playing' AND id IN ({_WANTED})
            AND NOT EXISTS (SELECT 1 FROM marks WHERE marks.game_id = games.id)
    """)


def _copy_from_challenges() -> None:
    """An entry's own id serves where its game is gone, or may have a class's mark as well."""
    op.add_column("challenge_entries", sa.Column("mark_id", sa.Text))
    op.execute("""
        UPDATE challenge_entries
        SET mark_id = CASE WHEN carried THEN id ELSE coalesce(game_id, id) END
    """)
    op.execute("""
        INSERT INTO marks (game_id, gambles, skills)
        SELECT mark_id, gambles, '[]' FROM challenge_entries WHERE gambles IS NOT NULL
    """)
    op.execute("""
        INSERT INTO marks (game_id, due_at, saved)
        SELECT mark_id, started_at, saved FROM challenge_entries
        WHERE gambles IS NULL AND status = 'won' AND saved IS NOT NULL
    """)
