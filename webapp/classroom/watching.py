"""Where each student stands in a round. Lists decode no game, so they are cheap enough to poll."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from webapp.classroom.models import Attempt, Class, Round, Seat, Student
from webapp.classroom.queries import attempts, seats
from webapp.classroom.seating import find_seat, no_such_student
from webapp.games import Game, loading
from webapp.infra import clock
from webapp.players.player import Player
from webapp.players.transactions import reading

STUCK_AFTER = 45 * clock.SECOND
"""With nothing new explored."""
QUIET_AFTER = 2 * clock.MINUTE
"""With no move at all."""


def students_in(player: Player, class_: Class, round_: Round | None, now: int) -> list[Student]:
    with reading(player) as tx:
        played = attempts.of_round(tx, round_.id) if round_ else []
        return gather(seats.of_class(tx, class_.id), round_, played, now)


def student_in(player: Player, round_: Round, seat_id: str, now: int) -> Student:
    with reading(player) as tx:
        seat = find_seat(tx, round_.class_id, seat_id)
        return gather([seat], round_, attempts.of_seat(tx, round_.id, seat_id), now)[0]


def game_of(player: Player, attempt: Attempt) -> Game:
    """A student's game, showing no more than the student sees. Raises BadSave."""
    with reading(player) as tx:
        if game := loading.find(tx, attempt.seat_id, attempt.game_id):
            return game
    raise no_such_student()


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
