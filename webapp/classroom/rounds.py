"""A round's life: opened, started, paused, resumed and ended."""

import hashlib
import secrets
from collections.abc import Callable
from typing import NamedTuple

from webapp.classroom.access import changing_class
from webapp.classroom.asking.queries import put_away
from webapp.classroom.assignments.locks import lock_unless_empty
from webapp.classroom.closing import store_totals
from webapp.classroom.models import Class, Round
from webapp.classroom.queries import attempts, rounds
from webapp.classroom.round_terms import RoundTerms, check_playable
from webapp.engine import saved
from webapp.engine.board import Drawn
from webapp.engine.playthrough import Playthrough
from webapp.errors import Refusal, WrongTime
from webapp.infra import clock
from webapp.players import receipts
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import Grouped, msg

MAX_ROUNDS = 1000


class Opened(NamedTuple):
    round: Round
    repeat: bool
    """The request had been sent before, so this is the round that it opened then."""


def open_round(
    player: Player,
    class_: Class,
    start: Playthrough,
    terms: RoundTerms,
    key: str | None,
    *,
    repeats_once_ended: bool,
) -> Opened:
    """A round that is still on ends first, and keeps its results. A question is put away."""
    check_playable(start)
    with changing_class(player, class_) as (tx, class_):
        last, round_id = rounds.latest(tx, class_.id, lock=True), secrets.token_hex(8)
        now = clock.now()
        repeatable = last if last and (repeats_once_ended or last.phase(now) != "ended") else None
        if earlier := receipts.earlier_result(
            tx, f"round:{class_.id}", key, new_id=round_id, find=lambda _: repeatable
        ):
            return Opened(earlier, repeat=True)
        if last and last.number >= MAX_ROUNDS:
            most = Grouped(MAX_ROUNDS)
            full = msg("A class can have at most {most} rounds. Host a new class.", most=most)
            raise Refusal(full, code="too_many_rounds")
        if last:
            rounds.save_times(tx, last := _end(last, now))
        hazards = hazards_key(start)
        guessable = terms.guessable or attempts.any_on_hazards(tx, class_.id, hazards)
        round_ = Round(
            id=round_id,
            class_id=class_.id,
            class_code=class_.code,
            number=last.number + 1 if last else 1,
            game=start.board.game,
            preset=start.board.preset,
            drawn=isinstance(start.board, Drawn),
            width=start.layout.width,
            height=start.layout.height,
            guessable=guessable,
            hints=terms.hints,
            retries=terms.retries,
            rank=terms.rank,
            time_limit=terms.time_limit,
            deal=None if isinstance(start.board, Drawn) else start.board.deal,
            locks_class=terms.locks_class and not guessable,
        )
        if not terms.lobby:
            round_ = _start(round_, now)
            if round_.locks_class:
                class_ = lock_unless_empty(tx, class_)
        rounds.add(tx, round_, saved.dump(start), start.view().progress, hazards)
        # The round needs the screens, and a debrief's position could give its board away.
        put_away(tx, class_)
    if last:
        store_totals(player.site, last)
    return Opened(round_, repeat=False)


def control(player: Player, class_: Class, action: str, number: int | None) -> Round:
    """One of CONTROLS. `number` is the round that the host was looking at."""
    with changing_class(player, class_) as (tx, class_):
        round_ = rounds.latest(tx, class_.id, lock=True)
        # Read under the lock, so that no accepted move is later than the pause or the end.
        now = clock.now()
        if round_ is None or round_.phase(now) == "ended":
            raise WrongTime(msg("No round is on just now."), code="no_round")
        if number not in (None, round_.number):
            stale = msg(
                "That button was for round {seen}, but round {number} is on now.",
                seen=number,
                number=round_.number,
            )
            raise WrongTime(stale, code="stale_round")
        if action == "start" and round_.started_at is None and round_.locks_class:
            lock_unless_empty(tx, class_)
        round_ = CONTROLS[action](round_, now)
        rounds.save_times(tx, round_)
    if round_.ended:
        store_totals(player.site, round_)
    return round_


def hazards_key(play: Playthrough) -> str:
    """The same wherever the start, exit or extra lives are, since the hazards are the secret."""
    layout, hazard = play.layout, play.rules.SYMBOLS[1]
    places = [index for index, symbol in enumerate(layout.cells) if symbol == hazard]
    text = f"{play.board.game} {layout.width} {places}"
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def starting_position(player: Player, round_: Round) -> Playthrough:
    with reading(player) as tx:
        return saved.load(rounds.start_of(tx, round_.id))


def _start(round_: Round, now: int) -> Round:
    if round_.started_at is not None:
        return round_
    return round_._replace(started_at=now, ends_at=round_.time_limit and now + round_.time_limit)


def _pause(round_: Round, now: int) -> Round:
    if round_.started_at is None:
        early = msg("This round has not started, so there is nothing to pause.")
        raise WrongTime(early, code="round_not_started")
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
    if round_.phase(now) != "ended":
        round_ = _resume(round_, now)._replace(ends_at=now)
    return round_._replace(ended=True)


CONTROLS: dict[str, Callable[[Round, int], Round]] = {
    "start": _start,
    "pause": _pause,
    "resume": _resume,
    "end": _end,
}
