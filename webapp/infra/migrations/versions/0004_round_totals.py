"""Stored totals, rounds that stay ended, and what ranking needs to know of a round's board."""

import hashlib
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from webapp.engine import saved
from webapp.engine.errors import BadSave

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("gambles", sa.Integer))
    op.add_column("attempts", sa.Column("started_at", sa.BigInteger))
    for table, name, kind, default in (
        ("classes", "names_version", sa.Integer(), sa.text("0")),
        ("rounds", "ended", sa.Boolean(), sa.false()),
        ("rounds", "rank", sa.Text(), sa.text("'time'")),
        ("rounds", "explored_at_start", sa.Double(), sa.text("0")),
        ("rounds", "hazards_key", sa.Text(), sa.text("''")),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    _mark_ended()
    _read_boards()
    _read_starts()
    _add_totals()


def _mark_ended() -> None:
    """By what was stored, not by today's clock, which may be wrong."""
    op.execute("""
        UPDATE rounds SET ended = true WHERE ends_at IS NOT NULL AND paused_at IS NULL AND (
            number < (SELECT max(number) FROM rounds AS r WHERE r.class_id = rounds.class_id)
            OR ends_at <= (SELECT active_at FROM classes WHERE id = rounds.class_id)
            OR (time_limit IS NULL AND NOT homework)
        )
    """)


def _read_boards() -> None:
    connection = op.get_bind()
    find = sa.text("SELECT start FROM rounds WHERE id = :id")
    update = sa.text(
        "UPDATE rounds SET explored_at_start = :share, hazards_key = :key WHERE id = :id"
    )
    for round_id in connection.scalars(sa.text("SELECT id FROM rounds")).all():
        with suppress(BadSave):
            play = saved.load(bytes(connection.scalar(find, {"id": round_id})))
            places = [index for index, symbol in enumerate(play.layout.cells) if symbol in "*#"]
            text = f"{play.board.game} {play.layout.width} {places}"
            key = hashlib.sha256(text.encode()).hexdigest()[:24]
            connection.execute(update, {"share": play.view().progress, "key": key, "id": round_id})


def _read_starts() -> None:
    connection = op.get_bind()
    find = sa.text("SELECT saved FROM games WHERE id = :id")
    update = sa.text("""
        UPDATE attempts SET started_at = :at
        WHERE round_id = :round_id AND seat_id = :seat_id AND game_id = :id
    """)
    running = sa.text("""
        SELECT id, mode_key AS round_id, session_id AS seat_id FROM games
        WHERE mode = 'round' AND status = 'playing' AND turn > 0
    """)
    for game in connection.execute(running).mappings().all():
        with suppress(BadSave):
            play = saved.load(bytes(connection.scalar(find, {"id": game["id"]})))
            connection.execute(update, {"at": play.started_at, **game})


def _add_totals() -> None:
    """Empty. A class's first totals are stored when it next ends or opens a round."""

    def owner(name: str, table: str) -> sa.Column[str]:
        key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
        return sa.Column(name, sa.Text, key, nullable=False)

    counts = ("round", "rounds", "wins", "unaided_wins")
    op.create_table(
        "totals",
        owner("class_id", "classes"),
        owner("seat_id", "seats"),
        *(sa.Column(name, sa.Integer, nullable=False) for name in counts),
        sa.Column("explored", sa.Double, nullable=False),
        sa.Column("gambles", sa.Integer),
        sa.Column("winning_time", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("class_id", "round", "seat_id"),
    )
    op.create_index("ix_totals_seat", "totals", ["seat_id"])
