"""Results across rounds. An ended round's totals are stored, so an old class reads no more."""

import hashlib
import threading
from typing import NamedTuple

from cachetools import LRUCache, cached

from webapp.classroom import ranking
from webapp.classroom.models import Class, Round, Student
from webapp.classroom.queries import attempts, rounds, seats, totals
from webapp.classroom.watching import gather
from webapp.games import marks
from webapp.games.ranking import Score, Standing
from webapp.infra import clock
from webapp.infra.database import Transaction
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


def wait_for_marks(player: Player, key: str) -> None:
    """Those of a class's rounds, by its host's or projector's key. By its code, of ended ones."""
    marks.wait(player.site, attempts.AWAITED, key=key, now=clock.now())


def every_round(player: Player, class_: Class, now: int) -> list[RoundResults]:
    """The oldest first."""
    with reading(player) as tx:
        everyone = seats.of_class(tx, class_.id)
        return [
            RoundResults(one, gather(everyone, one, attempts.of_round(tx, one.id), now))
            for one in rounds.after(tx, class_.id, 0)
        ]


def turnouts(player: Player, class_: Class) -> list[tuple[Round, int]]:
    """Each round, the oldest first, with how many played it."""
    with reading(player) as tx:
        played = attempts.count_by_round(tx, class_.id)
        return [(one, played.get(one.id, 0)) for one in rounds.after(tx, class_.id, 0)]


def overall(player: Player, class_id: str, through: int) -> list[Standing[Score]]:
    """Over the rounds up to this number."""
    with reading(player) as tx:
        scores, everyone = scores_through(tx, class_id, through), seats.of_class(tx, class_id)
    return ranking.in_order((seat, scores[seat.id]) for seat in everyone if seat.id in scores)


def scores_through(tx: Transaction, class_id: str, number: int) -> dict[str, Score]:
    """By seat id: the latest stored totals, plus any rounds since."""
    stored, scores = totals.latest(tx, class_id, number)
    since = [one for one in rounds.after(tx, class_id, stored) if one.number <= number]
    for round_ in since:
        for attempt in attempts.of_round(tx, round_.id):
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
        played = attempts.of_round(tx, round_.id) if round_ else []
    last = ranking.standings(gather(everyone, round_, played, now=0))
    table = overall(player, class_id, ended)
    return Leaderboards(last, table, hashlib.sha256(repr(table).encode()).hexdigest())
