"""A student's side of a class: what is on, playing it, and the rounds that have ended."""

from typing import NamedTuple

from webapp.classroom import ranking
from webapp.classroom.codes import read_code
from webapp.classroom.models import Attempt, HeldSeat, Phase, Round
from webapp.classroom.policy import RoundPolicy
from webapp.classroom.queries import attempts, classes, rounds, seats
from webapp.classroom.ranking import Standing
from webapp.engine import saved
from webapp.errors import Missing, WrongTime
from webapp.games import Game, loading, starting
from webapp.infra.database import Transaction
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


class EndedRounds(NamedTuple):
    rounds: list[Round]
    own: list[tuple[Round, Attempt]]
    """The student's first attempts, the latest first."""
    last: list[Standing]
    overall: list[Standing]


def seat_status(player: Player, code: str, now: int) -> SeatStatus:
    with reading(player) as tx:
        seat = _held_seat(tx, player, code)
        round_ = rounds.latest(tx, seat.class_id)
    return SeatStatus(seat, round_, round_.phase(now) if round_ else None)


def latest_attempt(player: Player, status: SeatStatus) -> Attempt | None:
    with reading(player) as tx:
        own = attempts.of_seat(tx, status.round.id, status.seat.id) if status.round else []
    return own[-1] if own else None


def leaderboard_version(player: Player, status: SeatStatus) -> int | None:
    """Ended rounds stand still, but the host may rename or remove a student in them."""
    any_ended = status.round and (status.round.number > 1 or status.phase == "ended")
    if not (any_ended and status.seat.show_leaderboard):
        return None
    with reading(player) as tx:
        class_ = classes.find(tx, "id", status.seat.class_id)
    return class_.active_at if class_ else None


def ended_rounds(player: Player, seat: HeldSeat, now: int) -> EndedRounds:
    """Only those, so that a student's page stands still while others play."""
    results = ranking.results_of(player, seat.class_id, now)
    ended = [result for result in results if result.round.phase(now) == "ended"]
    shown = ended if seat.show_leaderboard else []
    own = [
        (round_, student.first)
        for round_, students in reversed(ended)
        for student in students
        if student.seat.id == seat.id and student.first
    ]
    last = ranking.standings(shown[-1].students) if shown else []
    return EndedRounds([result.round for result in ended], own, last, ranking.overall(shown))


def play(player: Player, code: str, *, retry: bool) -> Game:
    """The student's latest game in the current round, started if need be."""
    with writing(player) as tx:
        seat = _held_seat(tx, player, code, lock=True)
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


def _held_seat(tx: Transaction, player: Player, code: str, *, lock: bool = False) -> HeldSeat:
    """One answer whether or not the class exists, so that this tells a guesser nothing."""
    if seat := seats.held_in(tx, player.id, read_code(code), lock=lock):
        return seat
    unseated = msg("This browser has no seat in a class with that code. Join it first.")
    raise Missing(unseated, code="not_seated")
