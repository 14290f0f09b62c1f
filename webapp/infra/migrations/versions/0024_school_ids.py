"""A school's id for each student, and the order of a class's names."""

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    pass
