"""The SQL of daily games."""

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Tuple,
    and_,
    bindparam,
    case,
    distinct,
    func,
    insert,
    select,
    tuple_,
)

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


def _rank(tries: FromClause) -> Tuple:
    """The least comes first: wins with no help by time, other wins by time, losses by progress."""
    won = tries.c.status == "won"
    kind = case((won & ~tries.c.assisted, 0), (won, 1), else_=2)
    return tuple_(kind, case((won, tries.c.elapsed), else_=-tries.c.progress))


def _people(*conditions: ColumnElement[bool]) -> ColumnElement[int]:
    """Not games, since two tabs or a merge can leave one person with two."""
    return func.count(distinct(case((and_(*conditions), games.c.session_id))))


_own = games.alias()
_FIRST = (games.c.status != "playing") & ~games.c.repeated
_FIGURES = (
    select(
        func.count(distinct(games.c.session_id)),
        _people(_FIRST, games.c.status == "won"),
        _people(_FIRST),
        _people(_FIRST, _rank(games) < _rank(_own)),
        _people(_FIRST, _rank(games) == _rank(_own)),
    )
    .select_from(daily_games.join(games).join(_own, _own.c.game == games.c.game))
    .where(_own.c.id == bindparam("game_id"), daily_games.c.day == bindparam("day"))
    .where(~games.c.practice, (games.c.turn > 0) | games.c.assisted | (games.c.status != "playing"))
)


def add(tx: Transaction, game_id: str, day: str, counts_until: int) -> None:
    tx.run(_INSERT, game_id=game_id, day=day, counts_until=counts_until)


def of_day(tx: Transaction, player_id: str, day: str) -> list[GameRow]:
    return list(map(GameRow._make, tx.rows(_OF_DAY, player_id=player_id, day=day)))


def streak_wins(tx: Transaction, player_id: str) -> list[tuple[str, int]]:
    """The board's date, and when the game began, for each first try that was won in time."""
    return tx.rows(_STREAK_WINS, player_id=player_id)


def is_streak_win(tx: Transaction, player_id: str, game_id: str) -> bool:
    return tx.row(_STREAK_WIN, player_id=player_id, game_id=game_id) is not None


def figures(tx: Transaction, day: str, game_id: str) -> tuple[int, int, int, int, int]:
    """How many played that game's board, won it, finished it, did better, and did just as well."""
    played, won, finished, ahead, level = tx.rows(_FIGURES, day=day, game_id=game_id)[0]
    return played, won, finished, ahead, level
