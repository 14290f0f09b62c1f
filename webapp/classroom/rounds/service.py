"""A round's life: the host opens, starts, pauses and ends it, and students play it.

Only a class's latest round can be on, since opening one ends the one before.
"""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from typing import NamedTuple

from webapp.classroom.classes.models import Class
from webapp.classroom.classes.service import changing_class, lock_unless_empty
from webapp.classroom.questions.queries import put_away
from webapp.classroom.rounds import queries
from webapp.classroom.rounds.leaderboard import store_totals
from webapp.classroom.rounds.models import Rank, Round
from webapp.classroom.rounds.policy import RoundPolicy
from webapp.classroom.seats.service import own_seat
from webapp.engine import saved
from webapp.engine.board import Drawn
from webapp.engine.links import has_link
from webapp.engine.playthrough import Playthrough
from webapp.engine.text import quoted, read_switch, tidy, whole_number
from webapp.errors import Missing, Refusal, WrongTime
from webapp.games import new_games
from webapp.games.game import Game, get_game
from webapp.infra import clock
from webapp.infra.site import Site
from webapp.infra.worker import carrying_on
from webapp.players import receipts
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import Grouped, msg

MAX_ROUNDS = 1000
MAX_MINUTES = 24 * 60
MAX_ATTEMPTS = 50

_NOT_OPEN = {
    "lobby": (msg("This round has not started yet. Wait for your teacher."), "round_not_started"),
    "paused": (msg("Your teacher has paused this round."), "round_paused"),
    "ended": (msg("The last round has ended. Wait for the next one."), "round_ended"),
}


class RoundTerms(NamedTuple):
    lobby: bool
    hints: bool
    retries: bool
    rank: Rank
    time_limit: int | None
    guessable: bool
    locks_class: bool


class Opened(NamedTuple):
    round: Round
    repeat: bool
    """The request had been sent before, so this is the round that it opened then."""


def read_terms(fields: Mapping[str, str]) -> RoundTerms:
    if fields.get("deadline", "").strip():
        raise Refusal(
            msg("Only assignments have a deadline. Set an assignment, or give the round minutes.")
        )
    return RoundTerms(
        lobby=read_switch(fields, "lobby"),
        hints=read_switch(fields, "hints"),
        retries=read_switch(fields, "retries"),
        rank=_read_rank(fields.get("rank", "")),
        time_limit=_read_time_limit(fields.get("minutes", "")),
        guessable=may_be_known(fields),
        locks_class=read_switch(fields, "locked"),
    )


def may_be_known(fields: Mapping[str, str]) -> bool:
    """Whether the board comes from a typed seed or a link, which others could have too."""
    code, layout, seed = (fields.get(name, "").strip() for name in ("code", "layout", "seed"))
    return bool(code or has_link(layout) or (seed and not layout))


def _read_rank(text: str) -> Rank:
    word = tidy(text)
    if word not in ("", "time", "reasoning"):
        raise Refusal(msg("For rank, give reasoning or time, not {text}.", text=quoted(text)))
    return "reasoning" if word == "reasoning" else "time"


def _read_time_limit(text: str) -> int | None:
    if not text.strip():
        return None
    minutes = whole_number(text)
    if not minutes or minutes > MAX_MINUTES:
        raise Refusal(
            msg(
                "The time limit must be 1 to {most} whole minutes, not {text}. "
                "Leave it empty for no limit.",
                most=MAX_MINUTES,
                text=quoted(text),
            )
        )
    return minutes * clock.MINUTE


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
    new_games.check_playable(start)
    with changing_class(player, class_) as (tx, class_):
        last, round_id = queries.latest(tx, class_.id, lock=True), secrets.token_hex(8)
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
            queries.save_times(tx, last := _end(last, now))
        hazards = hazards_key(start)
        guessable = terms.guessable or queries.any_on_hazards(tx, class_.id, hazards)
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
        queries.add(tx, round_, saved.dump(start), start.view().progress, hazards)
        # The round needs the screens, and a debrief's position could give its board away.
        put_away(tx, class_)
    if last:
        store_totals(player.site, last)
    return Opened(round_, repeat=False)


def hazards_key(play: Playthrough) -> str:
    """The same wherever the start, exit or extra lives are, since the hazards are the secret."""
    layout, hazard = play.layout, play.rules.SYMBOLS[1]
    places = [index for index, symbol in enumerate(layout.cells) if symbol == hazard]
    text = f"{play.board.game} {layout.width} {places}"
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def control(player: Player, class_: Class, action: str, number: int | None) -> Round:
    """One of CONTROLS. `number` is the round that the host was looking at."""
    with changing_class(player, class_) as (tx, class_):
        round_ = queries.latest(tx, class_.id, lock=True)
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
        queries.save_times(tx, round_)
    if round_.ended:
        store_totals(player.site, round_)
    return round_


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


def explored_in(player: Player, round_: Round, game_id: str) -> float | None:
    """As the leaderboard counts it, without the opening that everyone was given."""
    with reading(player) as tx:
        attempt = queries.attempt_at(tx, round_.id, game_id)
    return attempt.progress if attempt else None


def play(player: Player, code: str, *, retry: bool) -> Game:
    """The student's latest game in the current round, started if need be."""
    with writing(player) as tx:
        seat = own_seat(tx, player, code, lock=True)
        latest = queries.latest(tx, seat.class_id)
        policy = RoundPolicy.load(tx, latest.id, lock=True) if latest else None
        if policy is None:
            raise WrongTime(msg("No round is on just now. Wait for your teacher."), code="no_round")
        earlier = queries.attempts_of(tx, policy.round.id, seat.id)
        if earlier and policy.phase != "ended" and not (retry and earlier[-1].status != "playing"):
            return get_game(tx, seat.id, earlier[-1].game_id)
        _check_may_start(policy, len(earlier))
        start = saved.load(queries.start_of(tx, policy.round.id))
        return new_games.add_held(tx, player, seat.id, start, policy)


def _check_may_start(policy: RoundPolicy, attempts_made: int) -> None:
    if policy.phase != "open":
        message, code = _NOT_OPEN[policy.phase]
        raise WrongTime(message, code=code)
    if attempts_made and not policy.round.retries:
        raise WrongTime(msg("This round allows one attempt each."), code="no_more_attempts")
    if attempts_made >= MAX_ATTEMPTS:
        used_up = msg("A round allows at most {most} attempts each.", most=MAX_ATTEMPTS)
        raise WrongTime(used_up, code="no_more_attempts")


def close_rounds_that_ran_out(site: Site) -> None:
    """Only in the last hour, so that a clock that leaps ahead ends no round for good."""
    with site.database.read() as tx:
        due = queries.ran_out_between(tx, clock.now() - clock.HOUR, clock.now())
    for round_id in due:
        with carrying_on():
            with site.database.write() as tx:
                round_ = queries.find(tx, round_id, lock="update")
                if not (round_ and round_.phase(clock.now()) == "ended"):
                    continue
                queries.mark_ended(tx, round_id)
            store_totals(site, round_)


def find_round(player: Player, class_: Class, number: int) -> Round:
    with reading(player) as tx:
        if round_ := queries.numbered(tx, class_.id, number):
            return round_
    raise Missing(msg("This class has no round {number}.", number=number), code="no_such_round")


def latest_round(player: Player, class_: Class) -> Round | None:
    with reading(player) as tx:
        return queries.latest(tx, class_.id)


def all_rounds(player: Player, class_: Class) -> list[Round]:
    with reading(player) as tx:
        return queries.after(tx, class_.id, 0)


def starting_position(player: Player, round_: Round) -> Playthrough:
    with reading(player) as tx:
        return saved.load(queries.start_of(tx, round_.id))
