"""One table for games, one for safe repeats, no English in any row, and sessions with a holder."""

import json
import re
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from webapp.infra import clock

revision = "0002"
down_revision = "0001"

_KEPT = (
    "id, session_id, game, deal, board_key, practice, assisted, shows_odds, repeated, status, "
    "turn, progress, elapsed, created_at, updated_at, explored_at, saved"
)


def upgrade() -> None:
    _read_labels()
    _gather_receipts()
    _merge_games()
    _size_rounds()
    _move_holders()
    for table in ("boards", "history", "labels"):
        op.drop_table(table)


def _read_labels() -> None:
    """A table of what each label, such as "Expert, 30 × 16", says."""
    labels = op.create_table(
        "labels",
        sa.Column("label", sa.Text, primary_key=True),
        sa.Column("preset", sa.Text),
        sa.Column("drawn", sa.Boolean),
        sa.Column("width", sa.Integer),
        sa.Column("height", sa.Integer),
    )
    used = "SELECT label FROM boards UNION SELECT label FROM history UNION SELECT label FROM rounds"
    rows = []
    for label in op.get_bind().scalars(sa.text(used)).all():
        name, width, height = re.split(", | × ", label.lower())
        preset = None if name in ("custom", "drawn") else name
        sides = {"width": int(width), "height": int(height)}
        rows.append({"label": label, "preset": preset, "drawn": name == "drawn", **sides})
    op.bulk_insert(labels, rows)


def _gather_receipts() -> None:
    receipts = op.create_table(
        "receipts",
        sa.Column("scope", sa.Text, primary_key=True),
        sa.Column("request_key", sa.Text, nullable=False),
        sa.Column("result_id", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    expires_at = clock.now() + 181 * clock.DAY
    for found in (
        f"'move:' || id, move_key, id, {expires_at} FROM boards WHERE move_key IS NOT NULL",
        f"'move:' || id, move_key, id, {expires_at} FROM history WHERE move_key IS NOT NULL",
        f"""'round:' || class_id, open_key, id, {expires_at} FROM rounds AS r
            WHERE open_key IS NOT NULL
            AND number = (SELECT max(number) FROM rounds WHERE class_id = r.class_id)""",
        f"""'join:' || class_id || ':' || join_key, join_key, max(id), max(created_at) + 60000
            FROM seats WHERE join_key IS NOT NULL AND created_at > {clock.now() - clock.MINUTE}
            GROUP BY class_id, join_key""",
    ):
        op.get_bind().exec_driver_sql(f"INSERT INTO receipts SELECT {found}")

    rows, update = [], sa.text("UPDATE sessions SET data = :data WHERE id = :id")
    sessions = op.get_bind().execute(sa.text("SELECT id, data FROM sessions WHERE data != '{}'"))
    for session_id, data in sessions.all():
        # Damaged values were never read either.
        with suppress(ValueError, TypeError, AttributeError):
            values = json.loads(data)
            for kind in ("start", "class"):
                key, result_id = values.pop(f"last_{kind}", (None, None))
                if key:
                    row = f"{kind}:{session_id}", key, result_id, expires_at
                    rows.append(dict(zip(receipts.c.keys(), row, strict=True)))
            op.get_bind().execute(update, {"data": json.dumps(values), "id": session_id})
    op.bulk_insert(receipts, rows)


def _merge_games() -> None:
    def required(kind: type, *names: str) -> list[sa.Column[object]]:
        return [sa.Column(name, kind(), nullable=False) for name in names]

    owner = sa.ForeignKey("sessions.id", ondelete="CASCADE")
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("session_id", sa.Text, owner, nullable=False),
        *required(sa.Text, "mode", "game", "status"),
        *(sa.Column(name, sa.Text) for name in ("mode_key", "preset", "deal", "board_key")),
        *required(sa.Boolean, "practice", "assisted", "shows_odds", "repeated"),
        *required(sa.Integer, "width", "height", "turn"),
        *required(sa.Double, "progress"),
        *required(sa.BigInteger, "elapsed", "created_at", "updated_at", "explored_at"),
        *required(sa.LargeBinary, "saved"),
    )
    if op.get_bind().dialect.name == "postgresql":
        # Compressing a large game at every move costs more than writing it as it is.
        op.execute("ALTER TABLE games ALTER COLUMN saved SET STORAGE EXTERNAL")
    for table in ("boards", "history"):
        op.execute(f"""
            INSERT INTO games ({_KEPT}, preset, width, height, mode_key, mode)
            SELECT {_KEPT}, {table}.preset, width, height, coalesce(round_id, daily),
                CASE WHEN round_id IS NOT NULL THEN 'round'
                     WHEN daily IS NOT NULL THEN 'daily' ELSE 'solo' END
            FROM {table} JOIN labels USING (label)
        """)
    op.create_index("ix_games_board", "games", ["session_id", "board_key"])
    op.create_index("ix_games_status", "games", ["session_id", "status"])
    op.create_index("ix_games_mode", "games", ["mode_key", "session_id"])


def _size_rounds() -> None:
    added: dict[str, sa.types.TypeEngine[Any]] = {
        "preset": sa.Text(),
        "drawn": sa.Boolean(),
        "width": sa.Integer(),
        "height": sa.Integer(),
    }
    for name, kind in added.items():
        op.add_column("rounds", sa.Column(name, kind))
        op.execute(
            f"UPDATE rounds SET {name} = (SELECT {name} FROM labels WHERE label = rounds.label)"
        )
    with op.batch_alter_table("rounds") as rounds:
        for name in ("drawn", "width", "height"):
            rounds.alter_column(name, nullable=False)
        rounds.drop_column("label")
        rounds.drop_column("open_key")


def _move_holders() -> None:
    holder = sa.ForeignKey("sessions.id", ondelete="SET NULL", name="sessions_holder_id_fkey")
    with op.batch_alter_table("sessions") as sessions:
        sessions.add_column(sa.Column("holder_id", sa.Text, holder))
    op.execute("""
        UPDATE sessions SET holder_id = (SELECT holder_id FROM seats WHERE seats.id = sessions.id)
        WHERE expires_at IS NULL
    """)
    op.create_index("ix_sessions_holder_id", "sessions", ["holder_id"])
    op.drop_index("ix_seats_holder_id", "seats")
    with op.batch_alter_table("seats") as seats:
        seats.drop_column("holder_id")
        seats.drop_column("join_key")
