"""Ranking, for all who compete. Ties share a place."""

import math
from collections.abc import Iterable
from typing import Generic, NamedTuple, Protocol, TypeVar

from webapp.engine.protocol import Status


class Score(NamedTuple):
    """Of one first attempt, or of several added up."""

    rounds: int = 0
    wins: int = 0
    unaided_wins: int = 0
    explored: float = 0.0
    """In whole boards."""
    gambles: int | None = None
    winning_time: int = 0
    unmarked: int = 0
    """Wins whose gambles count, but are not known yet. While there is one, `gambles` is None."""

    @property
    def order(self) -> tuple[float, ...]:
        """All that was done comes before what it cost, so that doing less never ranks higher."""
        done = self.wins, self.unaided_wins, round(self.explored, 9), self.rounds
        gambles = math.inf if self.unmarked else self.gambles or 0
        return *(-measure for measure in done), gambles, self.winning_time

    def plus(self, other: "Score") -> "Score":
        pairs = zip(self, other, strict=True)
        total = Score._make(b if a is None else a + (b or 0) for a, b in pairs)
        return total._replace(gambles=None) if total.unmarked else total


class Ordered(Protocol):
    @property
    def order(self) -> tuple[float, ...]:
        """The least comes first."""


AnyScore = TypeVar("AnyScore", bound=Ordered)


class Ranked(NamedTuple):
    """As much of a competitor as a leaderboard shows."""

    id: str
    name: str


class Standing(NamedTuple, Generic[AnyScore]):
    place: int
    who: Ranked
    score: AnyScore


def in_order(scored: Iterable[tuple[Ranked, AnyScore]]) -> list[Standing[AnyScore]]:
    """Those who tie stay in the order given."""
    table: list[Standing[AnyScore]] = []
    for place, (who, score) in enumerate(sorted(scored, key=lambda pair: pair[1].order), start=1):
        tied = table and table[-1].score.order == score.order
        table.append(Standing(table[-1].place if tied else place, who, score))
    return table


def score_of(
    status: Status,
    *,
    assisted: bool,
    explored: float,
    gambles: int | None,
    time: int,
    unmarked: bool,
) -> Score:
    won = status == "won"
    wins = int(won), int(won and not assisted)
    return Score(1, *wins, explored, gambles, time if won else 0, int(unmarked))


def whole_percent(share: float) -> int:
    """For screens and files alike. Only nothing is 0, and only all of it is 100."""
    return min(max(round(100 * share), 1), 99) if 0 < share < 1 else round(100 * share)
