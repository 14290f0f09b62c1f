"""The language of a class's projector and printouts. Until now that was English."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("classes", sa.Column("language", sa.Text, nullable=False, server_default="en"))
