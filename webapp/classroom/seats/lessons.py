"""A student's own lessons and stars: bringing them to a seat, and keeping the seat's with a pass.

The browser may be anyone's, so a page does neither unless the student ticks a box.
"""

from typing import NamedTuple

from webapp.classroom.seats import queries
from webapp.classroom.seats.models import LessonChoice
from webapp.course import learners
from webapp.course import queries as course_queries
from webapp.course.trail import queries as trail_queries
from webapp.infra.database import Transaction
from webapp.players import passes
from webapp.players import queries as session_queries
from webapp.players.player import Player
from webapp.players.transactions import reading


class Offer(NamedTuple):
    """What a page can ask this browser's student."""

    to_bring: int
    """The lessons that are mastered here, and not in the seat."""
    stars_to_bring: int
    """How many more stars the seat would have."""
    has_pass: bool
    kept: bool
    """Some pass keeps the seat's lessons."""
    kept_here: bool
    """That pass is this browser's."""

    @property
    def kept_elsewhere(self) -> bool:
        return self.kept and not self.kept_here


def offer(player: Player, seat_id: str | None = None) -> Offer:
    with reading(player) as tx:
        to_bring = course_queries.mastered(tx, player.person_id).keys()
        in_seat = course_queries.mastered(tx, seat_id) if seat_id and to_bring else {}
        keeper = course_queries.keeper_of(tx, seat_id) if seat_id else None
        stars = _stars_missing(tx, player.person_id, seat_id)
    missing = len(to_bring - in_seat.keys())
    return Offer(missing, stars, player.has_pass, keeper is not None, keeper == player.person_id)


def _stars_missing(tx: Transaction, person_id: str, seat_id: str | None) -> int:
    own = trail_queries.records(tx, person_id).values()
    in_seat = trail_queries.records(tx, seat_id) if seat_id and own else {}
    had = {record.stop: record.stars for record in in_seat.values()}
    return sum(max(record.stars - had.get(record.stop, 0), 0) for record in own)


def apply(
    tx: Transaction, class_id: str, seat_id: str, person_id: str, choice: LessonChoice
) -> None:
    """Hold the seat first."""
    if choice.bring:
        learners.copy_progress(tx, person_id, seat_id)
    if not passes.has_pass(tx, person_id):
        return
    keepers = queries.keepers_in(tx, class_id)
    undecided = seat_id not in keepers
    if choice.own_pass is False:
        if undecided:
            course_queries.set_keeper(tx, seat_id, None)
    elif choice.own_pass or (undecided and person_id not in keepers.values()):
        learners.keep_with_pass(tx, seat_id, person_id)


def has_anothers_pass(tx: Transaction, player: Player, class_id: str, seat_id: str) -> bool:
    """For a newcomer to that seat: whether the pass here is a seated student's or a classmate's."""
    if not player.has_pass:
        return False
    keepers = queries.keepers_in(tx, class_id)
    if keepers.get(seat_id) == player.person_id:
        return False
    other_seats = {*session_queries.held_by(tx, player.id)} - {seat_id}
    return bool(other_seats) or player.person_id in keepers.values()
