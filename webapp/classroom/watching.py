"""Where each student stands in a round. Lists decode no game, so they are cheap enough to poll."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from webapp.classroom.access import no_such_class
from webapp.classroom.models import Attempt, Class, Round, Seat, Student
from webapp.classroom.queries import attempts, polls, seats
from webapp.classroom.seating import find_seat, no_such_student
from webapp.classroom.waiting_list import Claim, claims
from webapp.games import Game, loading
from webapp.infra import clock
from webapp.players.player import Player
from webapp.players.transactions import reading

STUCK_AFTER = 45 * clock.SECOND
"""With nothing new explored."""
QUIET_AFTER = 2 * clock.MINUTE
"""With no move at all."""


class Pulse(NamedTuple):
    """A class, its latest round, and enough to tell whether a page about them has changed."""

    class_: Class
    round: Round | None
    play: object
    """Changes with the results."""
    presence: object
    """Changes with who is there."""
    alerts: object
    claims: list[Claim]
    """Of those who wait to be let in. The projector gets none."""


def pulse(player: Player, key: Literal["host_key", "screen_key"], value: str, now: int) -> Pulse:
    """From the host's link or the projector's, in one statement unless someone is waiting."""
    stalled_at, silent_at = now - STUCK_AFTER, now - QUIET_AFTER
    with reading(player) as tx:
        found = polls.of_class(tx, key, value, stalled_at=stalled_at, silent_at=silent_at)
    if found is None:
        raise no_such_class()
    class_, round_, counts = found
    phase, alerts = round_ and round_.phase(now), None
    if round_ and phase == "open":
        resumed_at = round_.resumed_at or 0
        alerts = (
            counts.stalled if resumed_at <= stalled_at else 0,
            counts.silent if resumed_at <= silent_at else 0,
        )
    play = class_.names_version, round_, phase, counts.games, counts.turns, counts.assisted
    waiting = claims(player, class_) if counts.arrivals and key == "host_key" else []
    return Pulse(class_, round_, play, (counts.seats, counts.present), alerts, waiting)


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
