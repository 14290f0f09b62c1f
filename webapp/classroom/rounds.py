"""A round's life: opened, started, paused, resumed, ended, and played in."""

import secrets
from collections.abc import Callable

from webapp.classroom.errors import WrongTime
from webapp.classroom.options import Options
from webapp.engine import saved
from webapp.engine.playthrough import Playthrough
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.store import attempts, rounds
from webapp.store.classes import Class
from webapp.store.records import Record, label_of, new_record
from webapp.store.rounds import Round
from webapp.store.seats import Place

MAX_ROUNDS = 1000
MAX_ATTEMPTS = 50

_NO_ROUND = "No round is on just now."
_NOT_OPEN = {
    "lobby": "This round has not started yet. Wait for your teacher.",
    "paused": "Your teacher has paused this round.",
    "ended": "The last round has ended. Wait for the next one.",
}


def open_round(
    tx: Transaction, class_: Class, start: Playthrough, options: Options, key: str | None
) -> Round:
    """In a locked class. A round that is still on ends first, and keeps its results."""
    if start.status != "playing":
        raise Refusal("This board's opening clears all of it, so there is nothing left to play.")
    last = rounds.latest(tx, class_.id, lock=True)
    now = clock.now()
    if last and key and last.open_key == key:
        return last
    if last and last.number >= MAX_ROUNDS:
        raise Refusal(f"A class can have at most {MAX_ROUNDS:,} rounds. Host a new class.")
    if last and last.phase(now) != "ended":
        rounds.save_times(tx, _end(last, now))
    position = saved.dump(start)
    round_ = Round(
        id=secrets.token_hex(8),
        class_id=class_.id,
        class_code=class_.code,
        number=last.number + 1 if last else 1,
        game=start.board.game,
        label=label_of(start.board),
        guessable=options.guessable or rounds.was_played(tx, class_.id, position),
        hints=options.hints,
        retries=options.retries,
        homework=options.deadline is not None,
        time_limit=options.time_limit,
        open_key=key,
        ends_at=options.deadline,
    )
    if not options.lobby:
        round_ = _start(round_, now)
    rounds.add(tx, round_, position)
    return round_


def control(tx: Transaction, class_: Class, action: str, number: int | None) -> Round:
    """One of CONTROLS, in a locked class. `number` is the round that the host was looking at."""
    round_ = rounds.latest(tx, class_.id, lock=True)
    # Read under the lock, so that no accepted move is later than the pause or the end.
    now = clock.now()
    if round_ is None or round_.phase(now) == "ended":
        raise WrongTime(_NO_ROUND)
    if number not in (None, round_.number):
        raise WrongTime(f"That button was for round {number}, but round {round_.number} is on now.")
    round_ = CONTROLS[action](round_, now)
    rounds.save_times(tx, round_)
    return round_


def take_part(tx: Transaction, place: Place, *, retry: bool) -> Record:
    """A locked seat's latest game in the current round, started if need be."""
    latest = rounds.latest(tx, place.class_id)
    if latest is None:
        raise WrongTime(f"{_NO_ROUND} Wait for your teacher.")
    round_, now = rounds.find(tx, latest.id, hold=True) or latest, clock.now()
    phase, earlier = round_.phase(now), attempts.of_seat(tx, round_.id, place.seat_id)
    game = attempts.game_of(tx, earlier[-1]) if earlier else None
    if game and phase != "ended" and not (retry and game.status != "playing"):
        return game
    if phase != "open":
        raise WrongTime(_NOT_OPEN[phase])
    if earlier and not round_.retries:
        raise WrongTime("This round allows one attempt each.")
    if len(earlier) >= MAX_ATTEMPTS:
        raise WrongTime(f"A round allows at most {MAX_ATTEMPTS} attempts each.")
    record = new_record(place.seat_id, starting_position(tx, round_), now)
    return attempts.add(tx, record._replace(round_id=round_.id), len(earlier) + 1)


def starting_position(tx: Transaction, round_: Round) -> Playthrough:
    return saved.load(rounds.start_of(tx, round_.id) or b"")


def _start(round_: Round, now: int) -> Round:
    if round_.started_at is not None:
        return round_
    ends_at = now + round_.time_limit if round_.time_limit else round_.ends_at
    return round_._replace(started_at=now, ends_at=ends_at)


def _pause(round_: Round, now: int) -> Round:
    if round_.homework:
        raise WrongTime("Homework runs until its deadline, so it cannot be paused. You can end it.")
    if round_.started_at is None:
        raise WrongTime("This round has not started, so there is nothing to pause.")
    return round_._replace(paused_at=round_.paused_at or now)


def _resume(round_: Round, now: int) -> Round:
    if round_.paused_at is None:
        return round_
    pause = now - round_.paused_at
    return round_._replace(
        paused_at=None,
        resumed_at=now,
        paused_for=round_.paused_for + pause,
        ends_at=round_.ends_at and round_.ends_at + pause,
    )


def _end(round_: Round, now: int) -> Round:
    return _resume(round_, now)._replace(ends_at=now)


CONTROLS: dict[str, Callable[[Round, int], Round]] = {
    "start": _start,
    "pause": _pause,
    "resume": _resume,
    "end": _end,
}
