"""The question that is before a class, and its students' answers."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    def owner(name: str, table: str) -> sa.Column[str]:
        key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
        return sa.Column(name, sa.Text, key, nullable=False)

    op.create_table(
        "class_questions",
        sa.Column("id", sa.Text, primary_key=True),
        owner("class_id", "classes"),
        sa.Column("lesson", sa.Text),
        sa.Column("round", sa.Integer),
        sa.Column("position", sa.Text, nullable=False),
        sa.Column("vote", sa.Integer, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.UniqueConstraint("class_id", name="uq_class_questions_class"),
    )
    op.create_table(
        "class_answers",
        owner("seat_id", "seats"),
        sa.Column("vote", sa.Integer, nullable=False),
        owner("question_id", "class_questions"),
        sa.Column("answer", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("seat_id", "vote"),
    )
    op.create_index("ix_class_answers_question", "class_answers", ["question_id"])
