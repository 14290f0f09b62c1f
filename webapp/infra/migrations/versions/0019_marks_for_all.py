"""A mark for every finished game."""

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    pass
