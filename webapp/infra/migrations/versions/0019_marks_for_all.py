"""A mark for every finished game, and the name of the master preset on boards of its size."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

_MASTER_SIDES = "game = 'gopher' AND width = 30 AND height = 20 AND preset IS NULL"
# Only the header of a saved game says how many gophers were dealt.
_MASTER_GOPHERS = re.compile(rb'"dealt": ?\[130,')


def upgrade() -> None:
    op.add_column("marks", sa.Column("ideas", sa.Text))
    op.add_column("marks", sa.Column("waiting_since", sa.BigInteger))
    op.add_column("marks", sa.Column("retry_at", sa.BigInteger))
    # The marks that there are lack their ideas.
    op.execute("""
        UPDATE marks SET waiting_since = (SELECT updated_at FROM games WHERE id = marks.game_id)
        WHERE due_at IS NULL
    """)
    op.execute("""
        INSERT INTO marks (game_id, goes_with, waiting_since)
        SELECT id, id, updated_at FROM games
        WHERE status != 'playing'
            AND NOT EXISTS (SELECT 1 FROM marks WHERE marks.game_id = games.id)
    """)
    op.create_index("ix_marks_waiting_since", "marks", ["waiting_since"])
    op.create_index("ix_daily_games_day", "daily_games", ["day"])
    for table, saved in (("games", "saved"), ("rounds", "start"), ("challenges", "start")):
        _name_master_boards(table, saved)


def _name_master_boards(table: str, saved: str) -> None:
    database = op.get_bind()
    found = sa.text(f"SELECT id, {saved} FROM {table} WHERE {_MASTER_SIDES}")
    rename = sa.text(f"UPDATE {table} SET preset = 'master' WHERE id = :id")
    for row_id in [id_ for id_, game in database.execute(found) if _MASTER_GOPHERS.search(game)]:
        database.execute(rename, {"id": row_id})
