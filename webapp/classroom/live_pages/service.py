"""The state of a class that each live page shows, read cheaply enough to poll."""

from typing import Literal, NamedTuple

from webapp.classroom.classes.models import Class
from webapp.classroom.classes.service import no_such_class
from webapp.classroom.codes import read_code
from webapp.classroom.live_pages import queries
from webapp.classroom.rounds import leaderboard
from webapp.classroom.rounds import queries as round_queries
from webapp.classroom.rounds.models import Attempt, Phase, Round
from webapp.classroom.seats.models import HeldSeat
from webapp.classroom.seats.service import not_seated
from webapp.classroom.seats.waiting_list import Claim, claims
from webapp.course import learners
from webapp.players.player import Player
from webapp.players.transactions import reading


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


class SeatStatus(NamedTuple):
    """All that a student's pages wait on. It holds nothing of other students."""

    seat: HeldSeat
    round: Round | None
    phase: Phase | None
    latest: Attempt | None
    """The student's, in that round."""
    to_do_counts: queries.ToDoCounts

    @property
    def last_ended(self) -> int:
        """That round's number, or 0."""
        return self.round.number - (self.phase != "ended") if self.round else 0


class Calls(NamedTuple):
    """What a class wants a student to come to."""

    seat: HeldSeat
    round: Round | None
    """One in its lobby or open, that the student has yet to begin."""


def pulse(player: Player, key: Literal["host_key", "screen_key"], value: str, now: int) -> Pulse:
    """From the host's link or the projector's, in one statement unless someone is waiting."""
    stalled_at, silent_at = now - leaderboard.STUCK_AFTER, now - leaderboard.QUIET_AFTER
    with reading(player) as tx:
        found = queries.of_class(tx, key, value, stalled_at=stalled_at, silent_at=silent_at)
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
    play = class_.results_version, round_, phase, counts.games, counts.turns, counts.assisted
    waiting = claims(player, class_) if counts.arrivals and key == "host_key" else []
    return Pulse(class_, round_, play, (counts.seats, counts.present), alerts, waiting)


def seat_status(player: Player, code: str, now: int) -> SeatStatus:
    with reading(player) as tx:
        found = queries.of_seat(tx, player.id, read_code(code), now)
    if found is None:
        raise not_seated()
    seat, round_, latest, to_do_counts = found
    return SeatStatus(seat, round_, round_.phase(now) if round_ else None, latest, to_do_counts)


def all_calls(player: Player, now: int) -> list[Calls]:
    """One for each seat of this browser, the learner's first."""
    if not learners.may_hold_a_seat(player):
        return []
    with reading(player) as tx:
        found = [calls_of(*one, now) for one in queries.of_browser(tx, player.id)]
    return sorted(found, key=lambda calls: learners.learning_order(player, calls.seat.id))


def calls_of(seat: HeldSeat, round_: Round | None, latest: Attempt | None, now: int) -> Calls:
    due = round_ and round_.phase(now) in ("lobby", "open") and not latest
    # Without what would change a poll's answer for nothing.
    return Calls(seat._replace(results_version=0, assignments_version=0), round_ if due else None)


def leaderboards(player: Player, status: SeatStatus) -> leaderboard.Leaderboards:
    """Of ended rounds only, so that a student's page stands still while others play."""
    seat = status.seat
    if not (seat.show_leaderboard and status.last_ended):
        return leaderboard.Leaderboards([], [], "")
    # Until a round's running out is stored, a move from its last moment may still be on its way.
    version = seat.results_version, status.round and status.round.ended
    return leaderboard.leaderboards(player, seat.class_id, status.last_ended, version)


def past_rounds(player: Player, status: SeatStatus, most: int) -> list[tuple[int, str, Attempt]]:
    """The latest that the student played: each one's number, game and first attempt."""
    seat = status.seat
    with reading(player) as tx:
        return round_queries.latest_firsts(tx, seat.class_id, seat.id, status.last_ended, most)
