"""A finished game's time against the best that its player had before it."""

from typing import NamedTuple

from sqlalchemy import bindparam, case, func, select

from webapp.games.models import GameRow
from webapp.games.queries import SETS_A_TIME
from webapp.games.tables import games
from webapp.players.player import Player
from webapp.players.transactions import reading

_THIS = games.c.id == bindparam("game_id")
_TIMES = select(
    func.min(case((_THIS, games.c.elapsed))), func.min(case((~_THIS, games.c.elapsed)))
).where(
    SETS_A_TIME,
    games.c.game == bindparam("game"),
    games.c.preset == bindparam("preset"),
    games.c.deal == bindparam("deal"),
    games.c.updated_at <= bindparam("ended_at"),
)


class Times(NamedTuple):
    """Of one preset and level, in milliseconds, by the rule of the history's best times."""

    own: int | None = None
    """None if this game sets no time."""
    best_before: int | None = None

    @property
    def is_record(self) -> bool:
        return self.own is not None and (self.best_before is None or self.own < self.best_before)


def times_of(player: Player, row: GameRow) -> Times:
    """A class game is its seat's, and so has nothing to do with the person's records."""
    if row.preset is None or row.session_id != player.person_id:
        return Times()
    kind = {"game": row.game, "preset": row.preset, "deal": row.deal}
    with reading(player) as tx:
        times = tx.rows(
            _TIMES, player_id=player.id, game_id=row.id, ended_at=row.updated_at, **kind
        )
    return Times(*times[0])
