"""The SQL of daily games."""

from sqlalchemy import bindparam, insert, select

from webapp.daily.tables import daily_games
from webapp.games.models import GameRow
from webapp.games.queries import SUMMARIES
from webapp.games.tables import games
from webapp.infra.database import Transaction

_INSERT = insert(daily_games)
_OF_DAY = SUMMARIES.join_from(games, daily_games).where(
    games.c.session_id == bindparam("player_id"), daily_games.c.day == bindparam("day")
)
_STREAK_WINS = (
    select(daily_games.c.day, games.c.created_at)
    .join_from(games, daily_games)
    .where(games.c.session_id == bindparam("player_id"), games.c.status == "won")
    .where(~games.c.practice, ~games.c.repeated, games.c.updated_at < daily_games.c.counts_until)
)
_STREAK_WIN = _STREAK_WINS.where(games.c.id == bindparam("game_id"))


def add(tx: Transaction, game_id: str, day: str, counts_until: int) -> None:
    tx.run(_INSERT, game_id=game_id, day=day, counts_until=counts_until)


def of_day(tx: Transaction, player_id: str, day: str) -> list[GameRow]:
    return list(map(GameRow._make, tx.rows(_OF_DAY, player_id=player_id, day=day)))


def streak_wins(tx: Transaction, player_id: str) -> list[tuple[str, int]]:
    """The board's date, and when the game began, for each first try that was won in time."""
    return tx.rows(_STREAK_WINS, player_id=player_id)


def is_streak_win(tx: Transaction, player_id: str, game_id: str) -> bool:
    return tx.row(_STREAK_WIN, player_id=player_id, game_id=game_id) is not None
