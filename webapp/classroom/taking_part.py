"""A student's side of a class: what is on, playing it, and the rounds that have ended."""

from typing import NamedTuple

from webapp.classroom import results
from webapp.classroom.codes import read_code
from webapp.classroom.models import Attempt, HeldSeat, Phase, Round
from webapp.classroom.policy import RoundPolicy
from webapp.classroom.queries import attempts, polls, rounds, seats
from webapp.classroom.results import Leaderboards
from webapp.course import learners
from webapp.engine import saved
from webapp.errors import Missing, WrongTime
from webapp.games import Game, loading, starting
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import msg

MAX_ATTEMPTS = 50

_NOT_OPEN = {
    "lobby": (msg("This round has not started yet. Wait for your teacher."), "round_not_started"),
    "paused": (msg("Your teacher has paused this round."), "round_paused"),
    "ended": (msg("The last round has ended. Wait for the next one."), "round_ended"),
}


class SeatStatus(NamedTuple):
    """All that a student's pages wait on. It holds nothing of other students."""

    seat: HeldSeat
    round: Round | None
    phase: Phase | None
    latest: Attempt | None
    """The student's, in that round."""
    to_do_counts: polls.ToDoCounts

    @property
    def last_ended(self) -> int:
        """That round's number, or 0."""
        return self.round.number - (self.phase != "ended") if self.round else 0


class Calls(NamedTuple):
    """What a class wants a student to come to."""

    seat: HeldSeat
    round: Round | None
    """One in its lobby or open, that the student has yet to begin."""


def calls_of(seat: HeldSeat, round_: Round | None, latest: Attempt | None, now: int) -> Calls:
    due = round_ and round_.phase(now) in ("lobby", "open") and not latest
    # Without what would change a poll's answer for nothing.
    return Calls(seat._replace(names_version=0, assignments_version=0), round_ if due else None)


def all_calls(player: Player, now: int) -> list[Calls]:
    """One for each seat of this browser, the learner's first."""
    if not learners.may_hold_a_seat(player):
        return []
    with reading(player) as tx:
        found = [calls_of(*one, now) for one in polls.of_browser(tx, player.id)]
    return sorted(found, key=lambda calls: learners.learning_order(player, calls.seat.id))


def seat_status(player: Player, code: str, now: int) -> SeatStatus:
    with reading(player) as tx:
        found = polls.of_seat(tx, player.id, read_code(code), now)
    if found is None:
        raise not_seated()
    seat, round_, latest, to_do_counts = found
    return SeatStatus(seat, round_, round_.phase(now) if round_ else None, latest, to_do_counts)


def leaderboards(player: Player, status: SeatStatus) -> Leaderboards:
    """Of ended rounds only, so that a student's page stands still while others play."""
    seat = status.seat
    if not (seat.show_leaderboard and status.last_ended):
        return Leaderboards([], [], "")
    # Until a round's running out is stored, a move from its last moment may still be on its way.
    version = seat.names_version, status.round and status.round.ended
    return results.leaderboards(player, seat.class_id, status.last_ended, version)


def past_rounds(player: Player, status: SeatStatus, most: int) -> list[tuple[int, str, Attempt]]:
    """The latest that the student played: each one's number, game and first attempt."""
    seat = status.seat
    with reading(player) as tx:
        return attempts.latest_firsts(tx, seat.class_id, seat.id, status.last_ended, most)


def play(player: Player, code: str, *, retry: bool) -> Game:
    """The student's latest game in the current round, started if need be."""
    with writing(player) as tx:
        seat = seats.held_in(tx, player.id, read_code(code), lock=True)
        if seat is None:
            raise not_seated()
        latest = rounds.latest(tx, seat.class_id)
        policy = RoundPolicy.load(tx, latest.id, lock=True) if latest else None
        if policy is None:
            raise WrongTime(msg("No round is on just now. Wait for your teacher."), code="no_round")
        earlier = attempts.of_seat(tx, policy.round.id, seat.id)
        if earlier and policy.phase != "ended" and not (retry and earlier[-1].status != "playing"):
            return loading.get(tx, seat.id, earlier[-1].game_id)
        _check_may_start(policy, len(earlier))
        start = saved.load(rounds.start_of(tx, policy.round.id))
        return starting.add_held(tx, player, seat.id, start, policy)


def _check_may_start(policy: RoundPolicy, attempts_made: int) -> None:
    if policy.phase != "open":
        message, code = _NOT_OPEN[policy.phase]
        raise WrongTime(message, code=code)
    if attempts_made and not policy.round.retries:
        raise WrongTime(msg("This round allows one attempt each."), code="no_more_attempts")
    if attempts_made >= MAX_ATTEMPTS:
        used_up = msg("A round allows at most {most} attempts each.", most=MAX_ATTEMPTS)
        raise WrongTime(used_up, code="no_more_attempts")


def not_seated() -> Missing:
    """One answer whether or not the class exists, so that this tells a guesser nothing."""
    unseated = msg("This browser has no seat in a class with that code. Join it first.")
    return Missing(unseated, code="not_seated")
