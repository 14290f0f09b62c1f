"""A learner's own mistakes, as puzzles."""

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    pass
