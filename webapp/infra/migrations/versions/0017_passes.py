"""Passes, the browsers that have entered one, and a cookie that can be replaced."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    def session(name: str, *, primary_key: bool = False) -> sa.Column[str]:
        owner = sa.ForeignKey("sessions.id", ondelete="CASCADE")
        return sa.Column(name, sa.Text, owner, nullable=False, primary_key=primary_key)

    op.add_column("sessions", sa.Column("cookie_hash", sa.Text))
    # Until now, a browser's id was the hash of its cookie.
    op.execute("UPDATE sessions SET cookie_hash = id WHERE idle_from IS NOT NULL")
    op.create_index("ix_sessions_cookie_hash", "sessions", ["cookie_hash"], unique=True)
    op.create_table(
        "passes",
        session("person_id", primary_key=True),
        sa.Column("code_hash", sa.Text, nullable=False, unique=True),
        sa.Column("made_at", sa.BigInteger, nullable=False),
    )
    op.create_table("sign_ins", session("browser_id", primary_key=True), session("person_id"))
    op.create_index("ix_sign_ins_person", "sign_ins", ["person_id"])
