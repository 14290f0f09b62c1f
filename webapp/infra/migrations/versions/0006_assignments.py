"""A class's assignments and the work on them, and when each lesson was mastered."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _owner(name: str, table: str, *, primary_key: bool = True) -> sa.Column[str]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Text, key, nullable=False, primary_key=primary_key)


def _for_each_seat(table: str, *columns: sa.schema.SchemaItem) -> None:
    owners = _owner("assignment_id", "assignments"), _owner("seat_id", "seats")
    op.create_table(table, *owners, *columns)
    op.create_index(f"ix_{table}_seat", table, ["seat_id"])


def upgrade() -> None:
    op.add_column("classes", sa.Column("question_id", sa.Text))
    for name in ("last_assignment", "assignments_version"):
        op.add_column("classes", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.add_column("lesson_progress", sa.Column("mastered_at", sa.BigInteger))
    # The nearest that is known. It comes before any deadline, which is all that it is held against.
    op.execute("UPDATE lesson_progress SET mastered_at = seen_at WHERE mastered_by IS NOT NULL")
    op.create_table(
        "assignments",
        sa.Column("id", sa.Text, primary_key=True),
        _owner("class_id", "classes", primary_key=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("title", sa.Text),
        sa.Column("lesson", sa.Text),
        sa.Column("board_code", sa.Text),
        sa.Column("boards", sa.Integer, nullable=False),
        *(
            sa.Column(name, sa.Boolean, nullable=False)
            for name in ("named", "same", "guessable", "hints", "everyone")
        ),
        sa.Column("week", sa.Integer),
        sa.Column("opens_at", sa.BigInteger, nullable=False),
        sa.Column("deadline", sa.BigInteger),
        sa.Column("closed_at", sa.BigInteger),
        sa.UniqueConstraint("class_id", "number", name="uq_assignments_number"),
    )
    op.create_index("ix_assignments_opening", "assignments", ["class_id", "opens_at"])
    op.create_index("ix_assignments_deadline", "assignments", ["class_id", "deadline"])
    _for_each_seat("assignees")
    counts = ("begun", "played", "won", "assisted", "moves", "marked", "gambles")
    _for_each_seat("work", *(sa.Column(name, sa.Integer, nullable=False) for name in counts))
    _for_each_seat(
        "assigned_games",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("game_id", sa.Text, nullable=False),
        sa.Column("mark", sa.Text),
    )
    op.create_table(
        "skill_records", _owner("seat_id", "seats"), sa.Column("records", sa.Text, nullable=False)
    )
