"""The stars of the trail's stops."""

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    pass
