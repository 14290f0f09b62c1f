"""A round that had a deadline becomes an ordinary one, whose `ends_at` is that deadline."""

from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    with op.batch_alter_table("rounds") as rounds:
        rounds.drop_column("homework")
