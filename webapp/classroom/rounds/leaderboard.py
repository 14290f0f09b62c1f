"""Where each student stands in a round and over all rounds. Only first attempts count."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, NamedTuple

from cachetools import LRUCache, cached

from webapp.classroom.classes import queries as class_queries
from webapp.classroom.classes.models import Class
from webapp.classroom.rounds import queries
from webapp.classroom.rounds.models import Attempt, Round, Student
from webapp.classroom.seats import queries as seat_queries
from webapp.classroom.seats.models import Seat, name_order
from webapp.classroom.seats.service import find_seat, no_such_student
from webapp.errors import Unavailable
from webapp.games import marks
from webapp.games.game import Game, game_if_any
from webapp.games.ranking import AnyScore, Ranked, Score, Standing, in_order, score_of
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.infra.site import Site
from webapp.players.player import Player
from webapp.players.transactions import reading

STUCK_AFTER = 45 * clock.SECOND
"""With nothing new explored."""
QUIET_AFTER = 2 * clock.MINUTE
"""With no move at all."""
_ROWS_REMEMBERED = 10_000


class RoundResults(NamedTuple):
    round: Round
    students: list[Student]


class Leaderboards(NamedTuple):
    """As they stood when a round ended."""

    last: list[Standing[Score]]
    overall: list[Standing[Score]]
    overall_digest: str


def students_in(player: Player, class_: Class, round_: Round | None, now: int) -> list[Student]:
    """It decodes no game, so it is cheap enough to poll."""
    with reading(player) as tx:
        played = queries.attempts_in(tx, round_.id) if round_ else []
        return gather(seat_queries.of_class(tx, class_.id), round_, played, now)


def student_in(player: Player, round_: Round, seat_id: str, now: int) -> Student:
    with reading(player) as tx:
        seat = find_seat(tx, round_.class_id, seat_id)
        return gather([seat], round_, queries.attempts_of(tx, round_.id, seat_id), now)[0]


def gather(
    everyone: Iterable[Seat], round_: Round | None, played: Iterable[Attempt], now: int
) -> list[Student]:
    by_seat: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in played:
        by_seat[attempt.seat_id].append(attempt)
    return [
        Student(seat, own[0], own[-1], _alert(round_, own[-1], now))
        if round_ and (own := by_seat[seat.id])
        else Student(seat, None, None, None)
        for seat in everyone
    ]


def _alert(round_: Round, attempt: Attempt, now: int) -> Literal["stuck", "quiet"] | None:
    if attempt.status != "playing" or round_.phase(now) != "open":
        return None
    # Nobody is stuck for having sat through a pause.
    resumed_at = round_.resumed_at or 0
    if now - max(attempt.updated_at, resumed_at) >= QUIET_AFTER:
        return "quiet"
    return "stuck" if now - max(attempt.explored_at, resumed_at) >= STUCK_AFTER else None


def game_of(player: Player, attempt: Attempt) -> Game:
    """A student's game, showing no more than the student sees. Raises BadSave."""
    with reading(player) as tx:
        if game := game_if_any(tx, attempt.seat_id, attempt.game_id):
            return game
    raise no_such_student()


def wait_for_marks(player: Player, key: str) -> None:
    """A host's or projector's key waits for all the class's rounds, its code for ended ones."""
    marks.wait(player.site, queries.AWAITED, key=key, now=clock.now())


def standings(students: Iterable[Student]) -> list[Standing[Score]]:
    """Those who never began are out."""
    return rank_seats((one.seat, _score(one.first)) for one in students if one.first)


def rank_seats(scored: Iterable[tuple[Seat, AnyScore]]) -> list[Standing[AnyScore]]:
    by_name = sorted(scored, key=lambda pair: name_order(pair[0]))
    return in_order((Ranked(seat.id, seat.name), score) for seat, score in by_name)


def _score(first: Attempt) -> Score:
    return score_of(
        first.status,
        assisted=first.assisted,
        explored=first.progress,
        gambles=first.gambles,
        time=first.elapsed,
        unmarked=first.unmarked,
    )


def turnouts(player: Player, class_: Class) -> list[tuple[Round, int]]:
    """Each round, the oldest first, with how many played it."""
    with reading(player) as tx:
        played = queries.count_by_round(tx, class_.id)
        return [(one, played.get(one.id, 0)) for one in queries.after(tx, class_.id, 0)]


def overall(player: Player, class_id: str, through: int) -> list[Standing[Score]]:
    """Over the rounds up to this number."""
    with reading(player) as tx:
        scores = _scores_through(tx, class_id, through)
        everyone = seat_queries.of_class(tx, class_id)
    return rank_seats((seat, scores[seat.id]) for seat in everyone if seat.id in scores)


# A whole class asks at once when a round ends. One request works it out while the others wait.
@cached(
    LRUCache(_ROWS_REMEMBERED, getsizeof=lambda boards: len(boards.overall) + 1),
    key=lambda _player, *rest: rest,
    condition=threading.Condition(),
)
def leaderboards(player: Player, class_id: str, ended: int, _version: object) -> Leaderboards:
    """`_version` must change with whatever else they show."""
    with reading(player) as tx:
        everyone = seat_queries.of_class(tx, class_id)
        round_ = queries.numbered(tx, class_id, ended)
        played = queries.attempts_in(tx, round_.id) if round_ else []
    last = standings(gather(everyone, round_, played, now=0))
    table = overall(player, class_id, ended)
    return Leaderboards(last, table, hashlib.sha256(repr(table).encode()).hexdigest())


def store_totals(site: Site, ended: Round) -> None:
    """Totals save adding up old rounds. If they cannot be stored now, later ones include them."""
    with suppress(Unavailable):
        with site.database.read() as tx:
            scores = _scores_through(tx, ended.class_id, ended.number)
            if queries.has_totals(tx, ended) or any(score.unmarked for score in scores.values()):
                return
        with site.database.write() as tx:
            if class_queries.lock(tx, ended.class_id) and not queries.has_totals(tx, ended):
                for seat in seat_queries.of_class(tx, ended.class_id):
                    if seat.id in scores:
                        queries.add_total(tx, ended, seat.id, scores[seat.id])


def _scores_through(tx: Transaction, class_id: str, number: int) -> dict[str, Score]:
    """By seat id: the latest stored totals, plus any rounds since."""
    stored, scores = queries.latest_totals(tx, class_id, number)
    since = [one for one in queries.after(tx, class_id, stored) if one.number <= number]
    for round_ in since:
        for attempt in queries.attempts_in(tx, round_.id):
            if attempt.number == 1:
                before = scores.get(attempt.seat_id, Score())
                scores[attempt.seat_id] = before.plus(_score(attempt))
    return scores


def every_round(player: Player, class_: Class, now: int) -> list[RoundResults]:
    """The oldest first."""
    with reading(player) as tx:
        everyone = seat_queries.of_class(tx, class_.id)
        return [
            RoundResults(one, gather(everyone, one, queries.attempts_in(tx, one.id), now))
            for one in queries.after(tx, class_.id, 0)
        ]
