"""Assignments that ask for wins, and what a score needs."""

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    pass
