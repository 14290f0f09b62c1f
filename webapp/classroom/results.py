"""Results across rounds. An ended round's totals are stored, so an old class reads no more."""

import hashlib
import threading
from typing import NamedTuple

from cachetools import LRUCache, cached

from webapp.classroom import ranking
from webapp.classroom.models import Class, Round, Student
from webapp.classroom.queries import attempts, rounds, seats, totals
from webapp.classroom.watching import attempts_in, gather
from webapp.games.ranking import Score, Standing
from webapp.players.player import Player
from webapp.players.transactions import reading

_ROWS_REMEMBERED = 10_000


class RoundResults(NamedTuple):
    round: Round
    students: list[Student]


class Leaderboards(NamedTuple):
    """As they stood when a round ended."""

    last: list[Standing[Score]]
    overall: list[Standing[Score]]
    overall_digest: str


def every_round(player: Player, class_: Class, now: int) -> list[RoundResults]:
    """The oldest first."""
    with reading(player) as tx:
        everyone, all_rounds = seats.of_class(tx, class_.id), rounds.after(tx, class_.id, 0)
    return [
        RoundResults(one, gather(everyone, one, attempts_in(player, one), now))
        for one in all_rounds
    ]


def turnouts(player: Player, class_: Class) -> list[tuple[Round, int]]:
    """Each round, the oldest first, with how many played it."""
    with reading(player) as tx:
        played = attempts.count_by_round(tx, class_.id)
        return [(one, played.get(one.id, 0)) for one in rounds.after(tx, class_.id, 0)]


def overall(player: Player, class_id: str, through: int) -> list[Standing[Score]]:
    """Over the rounds up to this number."""
    scores = scores_through(player, class_id, through)
    with reading(player) as tx:
        everyone = seats.of_class(tx, class_id)
    return ranking.in_order((seat, scores[seat.id]) for seat in everyone if seat.id in scores)


def scores_through(player: Player, class_id: str, number: int) -> dict[str, Score]:
    """By seat id: the latest stored totals, plus any rounds since."""
    with reading(player) as tx:
        stored, scores = totals.latest(tx, class_id, number)
        since = [one for one in rounds.after(tx, class_id, stored) if one.number <= number]
    for round_ in since:
        for attempt in attempts_in(player, round_):
            if attempt.number == 1:
                before = scores.get(attempt.seat_id, Score())
                scores[attempt.seat_id] = before.plus(ranking.score_of(attempt))
    return scores


# A whole class asks at once when a round ends. One request works it out while the others wait.
@cached(
    LRUCache(_ROWS_REMEMBERED, getsizeof=lambda boards: len(boards.overall) + 1),
    key=lambda _player, *rest: rest,
    condition=threading.Condition(),
)
def leaderboards(player: Player, class_id: str, ended: int, _version: object) -> Leaderboards:
    """`_version` must change with whatever else they show."""
    with reading(player) as tx:
        everyone, round_ = seats.of_class(tx, class_id), rounds.numbered(tx, class_id, ended)
    played = attempts_in(player, round_) if round_ else []
    last = ranking.standings(gather(everyone, round_, played, now=0))
    table = overall(player, class_id, ended)
    return Leaderboards(last, table, hashlib.sha256(repr(table).encode()).hexdigest())
