"""A school's id for each student, and the order of a class's names."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.add_column("classes", sa.Column("sort_by", sa.Text, nullable=False, server_default="name"))
    with op.batch_alter_table("seats") as seats:
        seats.add_column(sa.Column("school_id", sa.Text))
        seats.add_column(sa.Column("surname", sa.Text))
        seats.add_column(sa.Column("place", sa.Integer))
        # Two students may share a name if their ids differ.
        seats.drop_constraint("uq_seats_name", type_="unique")
    op.create_index("ix_seats_name", "seats", ["class_id", "name_key"])
