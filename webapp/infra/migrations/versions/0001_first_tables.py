"""Sessions, games and classes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table("site", _key("name"), *_required(sa.Text, "value"))
    op.create_table(
        "counters",
        _key("name"),
        *_required(sa.Integer, "count"),
        *_required(sa.BigInteger, "resets_at"),
    )
    op.create_table(
        "sessions",
        _key("id"),
        *_required(sa.Text, "data"),
        sa.Column("expires_at", sa.BigInteger, index=True),
    )
    _create_class_tables()
    _create_game_table("boards", "session_id")
    _create_game_table("history", "session_id", "board_key")
    if op.get_bind().dialect.name == "postgresql":
        # Compressing a large game at every move costs more than writing it as it is.
        op.execute("ALTER TABLE boards ALTER COLUMN saved SET STORAGE EXTERNAL")


def _create_class_tables() -> None:
    op.create_table(
        "classes",
        _key("id"),
        *_required(sa.Text, "code", "host_key", "screen_key", unique=True),
        *_required(sa.Text, "name"),
        *_required(sa.Boolean, "locked", "generated_names", "show_leaderboard"),
        *_required(sa.BigInteger, "active_at", index=True),
    )
    op.create_table(
        "hosts",
        _owner("session_id", "sessions"),
        _owner("class_id", "classes"),
        sa.PrimaryKeyConstraint("session_id", "class_id"),
        sa.Index("ix_hosts_class", "class_id"),
    )
    op.create_table(
        "seats",
        _owner("id", "sessions"),
        _owner("class_id", "classes"),
        sa.Column(
            "holder_id", sa.Text, sa.ForeignKey("sessions.id", ondelete="SET NULL"), index=True
        ),
        *_required(sa.Text, "name", "name_key"),
        *_required(sa.Text, "code", unique=True),
        *_optional(sa.Text, "join_key"),
        *_required(sa.BigInteger, "created_at"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("class_id", "name_key", name="uq_seats_name"),
    )
    op.create_table(
        "rounds",
        _key("id"),
        _owner("class_id", "classes"),
        *_required(sa.Integer, "number"),
        *_required(sa.Text, "game", "label"),
        *_required(sa.Boolean, "guessable", "hints", "retries", "homework"),
        *_optional(sa.BigInteger, "time_limit", "started_at", "paused_at", "resumed_at", "ends_at"),
        *_required(sa.BigInteger, "paused_for"),
        *_optional(sa.Text, "open_key"),
        *_required(sa.LargeBinary, "start"),
        sa.UniqueConstraint("class_id", "number", name="uq_rounds_number"),
    )
    op.create_table(
        "attempts",
        _owner("round_id", "rounds"),
        _owner("seat_id", "seats"),
        *_required(sa.Integer, "number"),
        *_required(sa.Text, "game_id"),
        sa.PrimaryKeyConstraint("round_id", "seat_id", "number"),
        sa.Index("ix_attempts_seat", "seat_id"),
    )


def _create_game_table(name: str, *session_index: str) -> None:
    op.create_table(
        name,
        _key("id"),
        _owner("session_id", "sessions"),
        _owner("round_id", "rounds", nullable=True),
        *_required(sa.Text, "game", "label", "status"),
        *_optional(sa.Text, "preset", "deal", "board_key", "daily", "move_key"),
        *_required(sa.Boolean, "practice", "assisted", "shows_odds", "repeated"),
        *_required(sa.Integer, "turn"),
        *_required(sa.Double, "progress"),
        *_required(sa.BigInteger, "elapsed", "created_at", "updated_at", "explored_at"),
        *_required(sa.LargeBinary, "saved"),
        sa.Index(f"ix_{name}_session", *session_index),
        sa.Index(f"ix_{name}_round", "round_id"),
    )


def _key(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=True)


def _owner(name: str, table: str, *, nullable: bool = False) -> sa.Column[str]:
    owner = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Text, owner, nullable=nullable)


def _required(kind: Any, *names: str, **options: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, **options) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]
