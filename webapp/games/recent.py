"""What the marks of a player's latest games show: a trend on one kind of board, and a weak idea.

Only first tries without help count, and only once their review is open.
"""

from typing import NamedTuple

from webapp.coach.scores import IdeaTally, weakest_idea
from webapp.games import marks, queries
from webapp.games.models import GameRow, Kind
from webapp.games.policy import policy_of
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.players.transactions import reading

GAMES_CHARTED = 20
GAMES_FOR_IDEAS = 30


class Marked(NamedTuple):
    row: GameRow
    mark: marks.Mark | None
    """None while it is being marked."""

    @property
    def accuracy(self) -> float | None:
        return self.mark.accuracy if self.mark else None


class Chart(NamedTuple):
    kind: Kind
    games: list[Marked]
    """The oldest first."""


class Weakest(NamedTuple):
    idea: IdeaTally | None
    """None with too little evidence."""
    games: int
    """How many marks it rests on."""
    unmarked: int


def chart(player: Player, kind: Kind | None) -> Chart | None:
    """With no `kind`, that of their latest game on a preset, or None if there is none."""
    with reading(player) as tx:
        if not (kind := kind or queries.latest_kind(tx, player.id)):
            return None
        return Chart(kind, _open(tx, queries.unaided_of(tx, player.id, kind, GAMES_CHARTED))[::-1])


def weakest(player: Player) -> Weakest:
    with reading(player) as tx:
        games = _open(tx, queries.unaided(tx, player.id, GAMES_FOR_IDEAS))
    ideas = [mark.ideas for _, mark in games if mark and mark.ideas is not None]
    return Weakest(weakest_idea(ideas), len(ideas), len(games) - len(ideas))


def _open(tx: Transaction, found: list[queries.WithFigures]) -> list[Marked]:
    return [
        Marked(row, marks.from_row(*figures))
        for row, figures in found
        if (policy := policy_of(tx, row)) and not policy.why_no_review(row.status)
    ]
