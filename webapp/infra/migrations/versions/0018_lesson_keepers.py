"""The pass that keeps a seat's lessons, and what a waiting student said about theirs."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    def session(name: str, *, primary_key: bool = False) -> sa.Column[str]:
        owner = sa.ForeignKey("sessions.id", ondelete="CASCADE")
        return sa.Column(name, sa.Text, owner, nullable=False, primary_key=primary_key)

    op.create_table("lesson_keepers", session("session_id", primary_key=True), session("person_id"))
    op.create_index("ix_lesson_keepers_person", "lesson_keepers", ["person_id"])
    op.add_column(
        "arrivals", sa.Column("bring", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("arrivals", sa.Column("own_pass", sa.Boolean))
