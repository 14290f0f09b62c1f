"""Where each student stands in a round. No game is decoded, so this is cheap enough to poll."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.store import attempts, seats
from webapp.store.attempts import Attempt
from webapp.store.rounds import Round
from webapp.store.seats import Seat

STUCK_AFTER = 45 * clock.SECOND
"""With nothing new explored."""
QUIET_AFTER = 2 * clock.MINUTE
"""With no move at all."""


class Student(NamedTuple):
    seat: Seat
    first: Attempt | None
    latest: Attempt | None
    alert: str | None
    """ "stuck" or "quiet", only while the round is open."""

    @property
    def status(self) -> str:
        return self.latest.status if self.latest else "waiting"


def students_in(tx: Transaction, class_id: str, round_: Round | None, now: int) -> list[Student]:
    played = attempts.of_round(tx, round_.id) if round_ else []
    return gather(seats.of_class(tx, class_id), round_, played, now)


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


def _alert(round_: Round, attempt: Attempt, now: int) -> str | None:
    if attempt.status != "playing" or round_.phase(now) != "open":
        return None
    # Nobody is stuck for having sat through a pause.
    resumed_at = round_.resumed_at or 0
    if now - max(attempt.updated_at, resumed_at) >= QUIET_AFTER:
        return "quiet"
    return "stuck" if now - max(attempt.explored_at, resumed_at) >= STUCK_AFTER else None
