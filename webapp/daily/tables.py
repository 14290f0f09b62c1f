"""The table of daily games."""

from sqlalchemy import BigInteger, Column, Table, Text

from webapp.infra.tables import metadata, owner_column

daily_games = Table(
    "daily_games",
    metadata,
    owner_column("game_id", "games", primary_key=True),
    # The board's date. A game of another mode is here too, if it was the first try at that board.
    Column("day", Text, nullable=False, index=True),
    # A later win is too late for the streak. It is stored, since the player's zone can change.
    Column("counts_until", BigInteger, nullable=False),
)
