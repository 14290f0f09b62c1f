"""A table of the boards that a browser has had, and dealt boards keyed by their layout."""

import hashlib
import struct
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_BATCH = sa.text("""
    SELECT id, game, width, saved FROM games
    WHERE id > :after AND deal IS NOT NULL AND board_key IS NOT NULL ORDER BY id LIMIT 500
""")
_SET_KEY = sa.text("UPDATE games SET board_key = :key WHERE id = :id")
# How a saved game begins: the lengths of its header and its layout, which follow this.
_LENGTHS = struct.Struct(">5xII8x")


def upgrade() -> None:
    owner = sa.ForeignKey("sessions.id", ondelete="CASCADE")
    op.create_table(
        "known_boards",
        sa.Column("session_id", sa.Text, owner, primary_key=True),
        sa.Column("board_key", sa.Text, primary_key=True),
        sqlite_with_rowid=False,
    )
    database, after = op.get_bind(), ""
    while rows := database.execute(_BATCH, {"after": after}).all():
        for game_id, game, width, saved in rows:
            # A damaged game keeps its old key.
            with suppress(struct.error, ValueError):
                database.execute(_SET_KEY, {"id": game_id, "key": _key(game, width, saved)})
        after = rows[-1].id


def _key(game: str, width: int, saved: bytes) -> str:
    header_size, layout_size = _LENGTHS.unpack_from(saved)
    cells = saved[_LENGTHS.size + header_size :][:layout_size].decode("ascii")
    return hashlib.sha256(f"{game} {width} {cells}".encode()).hexdigest()[:24]
