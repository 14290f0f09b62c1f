"""A class's assignments and the work on them, and when each lesson was mastered."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("classes", sa.Column("question_id", sa.Text))
    for name in ("last_assignment", "assignments_version"):
        op.add_column("classes", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
