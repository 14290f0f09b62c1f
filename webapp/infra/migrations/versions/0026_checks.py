"""The short checks that open and close a unit."""

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    pass
