"""The count of games that were left for a new board."""

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    pass
