"""Making a pass, entering it, leaving, and deleting everything."""

import hashlib
import json
import secrets
from typing import NamedTuple

from webapp.challenges import queries as challenge_queries
from webapp.classroom.classes import queries as class_queries
from webapp.classroom.classes.models import Class
from webapp.classroom.seats import queries as seat_queries
from webapp.classroom.seats import service as seat_service
from webapp.classroom.seats.models import HeldSeat
from webapp.course import learners
from webapp.course import queries as course_queries
from webapp.course.practice import queries as practice_queries
from webapp.course.trail import queries as trail_queries
from webapp.daily import days
from webapp.errors import Missing, Refusal, WrongTime
from webapp.games import queries as game_queries
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.person import codes, tables_of_work
from webapp.players import passes, receipts, sessions
from webapp.players import queries as session_queries
from webapp.players.limits import ANY_NUMBER, guess
from webapp.players.player import Player
from webapp.players.transactions import end_of_today, reading, writing
from webapp.sentences import msg

_NO_PASS = "no pass"


class Counts(NamedTuple):
    games: int
    lessons_mastered: int


class Summary(NamedTuple):
    pass_made_at: int | None
    other_browsers: int
    """That have entered the same pass."""
    own: Counts
    with_seats: Counts
    lessons_begun: int
    stars: int
    best_run: int
    """With `stars`, the person's own and no seat's."""
    challenges_made: int
    challenge_entries: int
    hosted: list[Class]
    held: list[HeldSeat]
    has_work: bool
    """Of their own. A seat's work is its class's."""
    set_aside: bool
    """The browser has someone else's work too, which comes back when this person leaves."""
    stamp: str
    """For a page's forms, so that one which is left open cannot act for the next person."""

    @property
    def is_empty(self) -> bool:
        return not (self.has_work or self.held)


class Answers(NamedTuple):
    """What someone who makes or enters a pass says about the browser. A program may say nothing."""

    merge: bool | None = None
    """Its own work is theirs."""
    own_seats: bool | None = None
    """They are the student who is seated in it."""
    seat_id: str = ""
    """The seat that a page asked about."""
    stamp: str | None = None
    ticket: str | None = None


def summary(player: Player) -> Summary:
    person_id = player.person_id
    with reading(player) as tx:
        held, mastered = seat_queries.held_by(tx, player.id), course_queries.mastered(tx, person_id)
        course = course_queries.course_of(tx, person_id)
        anywhere = set(mastered).union(*(course_queries.mastered(tx, seat.id) for seat in held))
        return Summary(
            pass_made_at=passes.made_at(tx, person_id),
            other_browsers=len({*passes.browsers_of(tx, person_id)} - {player.id}),
            own=Counts(game_queries.count(tx, player.id), len(mastered)),
            with_seats=Counts(game_queries.total(tx, player.id), len(anywhere)),
            lessons_begun=sum(one.state != "new" for one in course.values()),
            stars=sum(one.stars for one in trail_queries.records(tx, person_id).values()),
            best_run=practice_queries.run_of(tx, person_id).best,
            challenges_made=len(challenge_queries.made_by(tx, person_id)),
            challenge_entries=sum(
                not entry.removed for entry in challenge_queries.entries_of(tx, person_id)
            ),
            hosted=class_queries.hosted_by(tx, person_id),
            held=held,
            has_work=tables_of_work.has_work(tx, person_id),
            set_aside=player.has_pass and tables_of_work.has_work(tx, player.id),
            stamp=_NO_PASS if player.is_new else _stamp(tx, player),
        )


def has_mastered_a_lesson(player: Player) -> bool:
    with reading(player) as tx:
        return bool(course_queries.mastered(tx, player.person_id))


def _stamp(tx: Transaction, player: Player) -> str:
    who = f"stamp {player.person_id} {passes.hash_of(tx, player.person_id)}"
    return hashlib.sha256(who.encode()).hexdigest()[:16]


def _check_stamp(tx: Transaction, player: Player, stamp: str | None) -> None:
    if stamp and stamp != _stamp(tx, player) and (stamp != _NO_PASS or player.has_pass):
        raise _stale_page()


def _stale_page() -> WrongTime:
    stale = msg(
        "Nothing was done, because the pass on this browser has changed since that page was "
        "opened. A pass is shown only once. If you did not save yours, make a new one."
    )
    return WrongTime(stale, code="stale_page")


def make_pass(player: Player, said: Answers) -> str:
    """Gives its code. The browser keeps its cookie, or a lost answer would lose everything."""
    code = codes.new_pass_code()
    with writing(player) as tx:
        _check_stamp(tx, player, said.stamp)
        person_id = player.person_id
        if player.has_pass:
            _sign_others_out(tx, player)
        else:
            _check_seat_was_asked(tx, player, said)
            person_id = session_queries.add(tx, secrets.token_hex(12), end_of_today(), None).id
            _settle_seats(tx, player, person_id, theirs=said.own_seats is not False)
            _merge(tx, player, person_id)
            passes.sign_in(tx, player.id, person_id)
        passes.replace(tx, person_id, codes.hash_of(code), clock.now())
    player.person_id = person_id
    return code


def enter(player: Player, typed: str, said: Answers) -> None:
    """Another pass in this browser is signed out and never merged, since nobody typed its code."""
    code_hash = codes.hash_of(typed)
    # As with a seat code, a right one never has to wait for its address.
    person_id = guess(
        player, "codes", lambda tx: passes.person_with(tx, code_hash), lambda *_: ANY_NUMBER
    )
    if person_id is None:
        raise _no_such_pass()
    if said.ticket:
        _spend_ticket(player, said.ticket)
    with sessions.replacing_cookie(player, also_lock=person_id) as tx:
        _check_stamp(tx, player, said.stamp)
        # It may have been replaced, or deleted, while this request waited for its lock.
        if passes.person_with(tx, code_hash) != person_id:
            raise _no_such_pass()
        _check_seat_was_asked(tx, player, said)
        _check_work_was_asked(tx, player, said)
        merging = not player.has_pass and said.merge is not False
        if said.own_seats is not None:
            _settle_seats(tx, player, person_id, theirs=said.own_seats)
        elif person_id != player.person_id:
            _settle_seats(tx, player, person_id, theirs=merging)
        if merging:
            _merge(tx, player, person_id)
        passes.sign_in(tx, player.id, person_id)
        session_queries.note_use(tx, person_id, end_of_today())
    player.person_id = person_id


def _spend_ticket(player: Player, ticket: str) -> None:
    """A page's post works once, so the next person at the computer cannot send it again."""
    with writing(player) as tx:
        if receipts.earlier_result(tx, f"enter:{ticket}", ticket, new_id="", find=lambda _: True):
            raise _stale_page()


def _check_seat_was_asked(tx: Transaction, player: Player, said: Answers) -> None:
    """A page may have been opened before this student sat down."""
    held = session_queries.held_by(tx, player.id)
    if said.stamp and held and (said.own_seats is None or said.seat_id not in held):
        raise Refusal(msg("Say whether you are the student who is seated in this browser."))


def _check_work_was_asked(tx: Transaction, player: Player, said: Answers) -> None:
    unasked = said.stamp and said.merge is None and not player.has_pass
    if unasked and tables_of_work.has_work(tx, player.id):
        raise Refusal(msg("Say whether the work on this browser is yours."))


def _settle_seats(tx: Transaction, player: Player, person_id: str, *, theirs: bool) -> None:
    if theirs:
        learners.give_seats_to_pass(tx, player, person_id)
    else:
        seat_service.give_up_seats(tx, player)


def _no_such_pass() -> Missing:
    wrong = msg(
        "No pass has that code. Check it: it has {length} letters and digits. "
        "A pass also stops working when its owner makes a new one.",
        length=codes.LENGTH,
    )
    return Missing(wrong, code="no_such_pass")


def _merge(tx: Transaction, player: Player, person_id: str) -> None:
    """Gives that person all the work of a browser that has no pass."""
    stored = session_queries.find(tx, person_id)
    assert stored is not None
    tables_of_work.merge(tx, player.id, person_id)
    days.move_values(player.values, stored.values)
    session_queries.save(tx, person_id, json.dumps(stored.values))


def leave(player: Player, stamp: str | None) -> None:
    """Without a pass, nobody can reach this browser's work again."""
    stamp = _stamp_to_hold(player, stamp)
    _leave_seats(player)
    with sessions.replacing_cookie(player) as tx:
        _check_stamp(tx, player, stamp)
        passes.sign_out(tx, player.id)
        comes_back = player.has_pass and tables_of_work.has_work(tx, player.id)
    _start_afresh(player, keep_cookie=comes_back)


def delete(player: Player, stamp: str | None) -> None:
    """Classes and seats stay. The pass goes last, so an interrupted deletion can be repeated."""

    def delete_some(tx: Transaction, person_id: str) -> bool:
        session_queries.lock_held(tx, person_id)
        return tables_of_work.delete_some_work(tx, person_id)

    stamp, person_id = _stamp_to_hold(player, stamp), player.person_id
    _leave_seats(player)
    player.site.database.delete_in_batches([person_id], delete_some)
    with sessions.replacing_cookie(player) as tx:
        _check_stamp(tx, player, stamp)
        # Whatever another of their browsers has made meanwhile.
        while delete_some(tx, person_id):
            pass
        comes_back = player.has_pass and tables_of_work.has_work(tx, player.id)
        _sign_others_out(tx, player)
        session_queries.remove(tx, person_id)
        if not comes_back:
            session_queries.remove(tx, player.id)
    _start_afresh(player, keep_cookie=comes_back)


def _stamp_to_hold(player: Player, stamp: str | None) -> str:
    """For a use case of several transactions, whose last must find the same person as its first."""
    with reading(player) as tx:
        _check_stamp(tx, player, stamp)
        return _stamp(tx, player)


def _leave_seats(player: Player) -> None:
    with writing(player) as tx:
        seat_service.give_up_seats(tx, player)


def _start_afresh(player: Player, *, keep_cookie: bool) -> None:
    player.person_id = player.id
    if not keep_cookie:
        player.drop_token()


def _sign_others_out(tx: Transaction, player: Player) -> None:
    """They give up their seats too, since such a browser may be lost, or the next student's."""
    for browser_id in sorted({*passes.browsers_of(tx, player.person_id)} - {player.id}):
        session_queries.lock_held(tx, browser_id)
        seat_queries.withdraw_arrival(tx, browser_id)
        passes.sign_out(tx, browser_id)
        for seat_id in session_queries.held_by(tx, browser_id, lock=True):
            session_queries.set_holder(tx, seat_id, None)
