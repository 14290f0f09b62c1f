"""A class's seats: students take and leave them, and the host looks after them."""

import hashlib
import secrets
from collections.abc import Collection
from typing import NamedTuple

from webapp.classroom.assignments import queries as assignment_queries
from webapp.classroom.classes import queries as class_queries
from webapp.classroom.classes.models import Class
from webapp.classroom.classes.service import changing_class, lock_if_due, meets_here, note_use
from webapp.classroom.codes import (
    CLASS_CODE_LENGTH,
    SEAT_CODE_LENGTH,
    new_code,
    read_code,
    resembles_a_seat_code,
    seat_codes_in,
)
from webapp.classroom.rounds import queries as round_queries
from webapp.classroom.seats import lessons, queries
from webapp.classroom.seats.models import Arrival, HeldSeat, LessonChoice, Seat
from webapp.course import learners
from webapp.course import queries as course_queries
from webapp.errors import Missing, Refusal, UserError, WrongTime
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import counters, passes, receipts
from webapp.players import queries as session_queries
from webapp.players.limits import ANY_NUMBER, WRONG_IN_A_SEARCH, WRONG_PER_ADDRESS, guess, too_fast
from webapp.players.names import generated_name, name_in_use, name_key, read_nickname
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import Grouped, msg, paragraph, plural

NEW_SEATS_A_DAY = 30
"""From one browser in one class, which is enough for a class that takes turns at a computer."""
MAX_WAITING = 100
LONGEST_WAIT = 15 * clock.MINUTE
"""After that, someone else may well be at the computer."""
_REPEAT_WINDOW = clock.MINUTE
"""How long a join can be sent again, by a browser that never got its cookie."""

# The names of the counters that remember, for a while, what browsers did with seats.
_SEATS_MADE = "seats:{browser}:{class_}"
_SAT_DOWN = "sat:{browser}:{class_}"
_HANDED_OVER = "left:{seat}"

_USE_A_SEAT_CODE = msg(
    "If you already have a seat, use its seat code; your teacher can look it up."
)


class JoinForm(NamedTuple):
    code: str = ""
    seat_code: str = ""
    name: str = ""
    key: str | None = None
    keep: bool | None = None
    """Whether the seats that the browser holds are this student's too. None if they did not say."""
    wait: bool = False
    """If no new seat can be had, they would wait to be let in."""
    had_seat: bool = False
    """They have joined before, and wait to be let back in."""
    lessons: LessonChoice = LessonChoice()


def join(player: Player, form: JoinForm) -> HeldSeat | Arrival:
    """A seat code works in any field."""
    typed = read_code(form.seat_code or form.code)
    if form.seat_code or len(typed) == SEAT_CODE_LENGTH:
        return by_seat_code(player, typed, form)
    if seat_code := _seat_code_in(player, form.name):
        return by_seat_code(player, seat_code, form)
    if resembles_a_seat_code(form.name):
        # The class would read most of the code off the projector.
        mistyped = msg(
            "That nickname looks like a seat code, but no seat has it. "
            "Check the code, or choose another nickname."
        )
        raise Missing(mistyped, code="no_such_seat")
    if form.code:
        return _by_class_code(player, typed, form)
    raise Refusal(msg("Type the class code that your teacher shows, or your seat code."))


def _seat_code_in(player: Player, name: str) -> str | None:
    with reading(player) as tx:
        return next((code for code in seat_codes_in(name) if queries.with_code(tx, code)), None)


def by_seat_code(player: Player, code: str, form: JoinForm) -> HeldSeat:
    # Seat codes are too many to search, so a right one never has to wait for its address.
    seat = guess(player, "codes", lambda tx: queries.with_code(tx, code), lambda *_: ANY_NUMBER)
    if seat:
        with writing(player) as tx:
            if class_ := class_queries.lock(tx, seat.class_id):
                queries.withdraw_arrival(tx, player.id)
                return _take(tx, player, class_, seat.id, form)
    raise _no_such_seat()


def _no_such_seat() -> Missing:
    wrong = msg(
        "No seat has that code. It has {length} letters and digits, "
        "and your teacher can look it up.",
        length=SEAT_CODE_LENGTH,
    )
    return Missing(wrong, code="no_such_seat")


def _by_class_code(player: Player, code: str, form: JoinForm) -> HeldSeat | Arrival:
    found = guess(
        player,
        "codes",
        lambda tx: class_queries.find(tx, "code", code),
        lambda tx, class_: _wrong_guesses_allowed(tx, player, class_),
    )
    if found:
        with writing(player) as tx:
            if class_ := class_queries.lock(tx, found.id):
                return _enter(tx, player, lock_if_due(tx, class_), form)
    wrong = msg(
        "No class has that code. Check it: it has {length} letters and digits.",
        length=CLASS_CODE_LENGTH,
    )
    raise Missing(wrong, code="no_such_class")


def _wrong_guesses_allowed(tx: Transaction, player: Player, class_: Class) -> int:
    """How many wrong codes the player's address may have tried, and still get into this class."""
    if meets_here(tx, player, class_):
        return ANY_NUMBER
    now, round_ = clock.now(), round_queries.latest(tx, class_.id)
    in_use = (
        now - class_.active_at < clock.DAY
        or (round_ and round_.phase(now) != "ended")
        or assignment_queries.any_due(tx, class_.id, now)
    )
    return WRONG_IN_A_SEARCH if in_use else WRONG_PER_ADDRESS


def _enter(tx: Transaction, player: Player, class_: Class, form: JoinForm) -> HeldSeat | Arrival:
    # First, so that a host who is letting this browser in has either finished or finds it gone.
    queries.withdraw_arrival(tx, player.id)
    held, seat_id = queries.find(tx, class_.id, "holder_id", player.id), _new_seat_id()
    repeated = _seat_of_same_join(tx, class_, form, seat_id)
    if repeated and held in (None, repeated):
        return _take(tx, player, class_, repeated.id, form)
    if held and _is_the_holder(class_, held, form):
        return _take(tx, player, class_, held.id, form)
    if form.had_seat:
        return _wait(tx, player, class_, form)
    if closed := _why_no_new_seat(tx, player, class_):
        if form.wait:
            return _wait(tx, player, class_, form)
        raise closed
    check_room(tx, player, class_, 1)
    _add_seat(tx, class_, seat_id, _new_name(tx, class_, form), None)
    counters.add(
        tx, _SEATS_MADE.format(browser=player.id, class_=class_.id), clock.DAY, clock.now()
    )
    return _take(tx, player, class_, seat_id, form)


def _seat_of_same_join(tx: Transaction, class_: Class, form: JoinForm, new_id: str) -> Seat | None:
    def unless_left(seat_id: str) -> Seat | None:
        left = counters.any_lately(tx, _HANDED_OVER.format(seat=seat_id), clock.now())
        return None if left else queries.find(tx, class_.id, "id", seat_id)

    if not form.key:
        return None
    # Two bots may well choose one key, so it marks a repeat only together with the name.
    key = hashlib.sha256(f"{form.key} {form.name!a}".encode()).hexdigest()[:24]
    scope = f"join:{class_.id}:{key}"
    return receipts.earlier_result(
        tx, scope, key, new_id=new_id, find=unless_left, kept_for=_REPEAT_WINDOW
    )


def _is_the_holder(class_: Class, held: Seat, form: JoinForm) -> bool:
    """Whether the student is the one who already sits in this class here. It never guesses."""
    if form.keep is False:
        return False
    typed = name_key(form.name)
    if typed == held.name_key or (form.keep and (class_.generated_names or not typed)):
        return True
    seated = msg(
        "This browser is already in this class as “{name}”. "
        "If that is not you, press Leave, then join.",
        name=held.name,
    )
    raise WrongTime(seated, code="already_seated")


def _why_no_new_seat(tx: Transaction, player: Player, class_: Class) -> UserError | None:
    if class_.locked:
        locked = msg("This class is locked, so nobody new can join.")
        return WrongTime(paragraph(locked, _USE_A_SEAT_CODE), code="class_locked")
    made = _SEATS_MADE.format(browser=player.id, class_=class_.id)
    if wait := counters.wait_for(tx, made, NEW_SEATS_A_DAY, clock.now(), clock.DAY):
        return too_fast(msg("This browser has made too many seats in this class."), wait)
    return None


def _new_name(tx: Transaction, class_: Class, form: JoinForm) -> str:
    name = form.name if class_.generated_names else read_nickname(form.name)
    # With generated nicknames the typed name is unchecked, and PostgreSQL takes no NUL.
    printable = "".join(filter(str.isprintable, name))
    taken = queries.find(tx, class_.id, "name_key", name_key(printable))
    # A student who types the nickname that they were given wants that seat, not another.
    if taken and (form.wait or not class_.generated_names):
        raise name_in_use(read_nickname(name), _USE_A_SEAT_CODE)
    return generated_name(_names_taken(tx, class_)) if class_.generated_names else name


def _take(tx: Transaction, player: Player, class_: Class, seat_id: str, form: JoinForm) -> HeldSeat:
    note_use(tx, player, class_)
    _sign_last_student_out(tx, player, class_, seat_id, form)
    _release(tx, player, only_in=class_ if form.keep else None, taking=seat_id)
    session_queries.set_holder(tx, seat_id, player.id)
    _note_sitting(tx, class_.id, player.id)
    if seat := queries.held_in(tx, player.id, class_.code):
        learners.prefer_seat(player, seat.id)
        lessons.apply(tx, class_.id, seat.id, player.person_id, form.lessons)
        return seat
    raise _no_such_seat()


def _sign_last_student_out(
    tx: Transaction, player: Player, class_: Class, seat_id: str, form: JoinForm
) -> None:
    """Their pass leaves with them, unless the newcomer says that it is their own."""
    someone_else = form.keep is False and not form.lessons.own_pass
    if someone_else and lessons.has_anothers_pass(tx, player, class_.id, seat_id):
        passes.sign_out(tx, player.id)


def _wait(tx: Transaction, player: Player, class_: Class, form: JoinForm) -> Arrival:
    """Puts the browser on the waiting list. Withdraw its earlier arrival first."""
    if not name_key(form.name):
        nameless = msg("Your teacher must let you in. Type your name, so they know who is waiting.")
        raise Refusal(nameless, code="bad_name")
    _sign_last_student_out(tx, player, class_, "", form)
    _release(tx, player, only_in=class_ if form.keep else None)
    learners.expect_seat(player)
    name, now = read_nickname(form.name), clock.now()
    waiting = queries.arrivals_at(tx, class_.id, now)
    if len(waiting) >= MAX_WAITING:
        full = msg("Too many are waiting to be let into this class. Tell your teacher.")
        raise WrongTime(full, code="class_full")
    free = set(range(100, 1000)) - {one.number for one in waiting}
    arrival = Arrival(
        id=secrets.token_hex(8),
        session_id=player.id,
        class_id=class_.id,
        number=secrets.choice(list(free)),
        name=name,
        name_key=name_key(name),
        had_seat=form.had_seat,
        expires_at=now + LONGEST_WAIT,
        bring=form.lessons.bring,
        own_pass=form.lessons.own_pass,
    )
    queries.add_arrival(tx, arrival)
    return arrival


def own_arrival(player: Player, code: str) -> Arrival | None:
    with reading(player) as tx:
        return queries.arrival_of(tx, player.id, read_code(code), clock.now())


def stop_waiting(player: Player) -> None:
    with writing(player) as tx:
        queries.withdraw_arrival(tx, player.id)


def held_seats(player: Player) -> list[HeldSeat]:
    with reading(player) as tx:
        return queries.held_by(tx, player.id)


def own_seat(tx: Transaction, player: Player, code: str, *, lock: bool) -> HeldSeat:
    if seat := queries.held_in(tx, player.id, read_code(code), lock=lock):
        return seat
    raise not_seated()


def not_seated() -> Missing:
    """One answer whether or not the class exists, so that this tells a guesser nothing."""
    unseated = msg("This browser has no seat in a class with that code. Join it first.")
    return Missing(unseated, code="not_seated")


def choose_lessons(player: Player, code: str, choice: LessonChoice) -> HeldSeat:
    """For a student who is seated already. Only here does a no take the seat from a pass."""
    with writing(player) as tx:
        seat = own_seat(tx, player, code, lock=True)
        if choice.own_pass is False:
            course_queries.set_keeper(tx, seat.id, None)
        said = choice._replace(own_pass=bool(choice.own_pass))
        lessons.apply(tx, seat.class_id, seat.id, player.person_id, said)
    return seat


def leave(player: Player, code: str, *, with_pass: bool = False) -> bool:
    """Gives up every seat of this browser. Says whether it had one in that class."""
    with writing(player) as tx:
        seat = queries.held_in(tx, player.id, read_code(code))
        give_up_seats(tx, player)
        if seat and with_pass:
            passes.sign_out(tx, player.id)
    return seat is not None


def give_up_seats(tx: Transaction, player: Player) -> None:
    queries.withdraw_arrival(tx, player.id)
    _release(tx, player)


def _release(
    tx: Transaction, player: Player, *, only_in: Class | None = None, taking: str = ""
) -> None:
    # In one order, since two browsers may each be taking the other's seat.
    for seat_id in sorted({*session_queries.held_by(tx, player.id), taking} - {""}):
        session_queries.lock_held(tx, seat_id)
    for seat in queries.held_by(tx, player.id):
        if seat.id != taking and (only_in is None or seat.class_id == only_in.id):
            _hand_over(tx, seat.id, None)
    if only_in is None:
        learners.forget_seats(player)


# The host lets in, renames and removes students.


def all_seats(player: Player, class_: Class) -> list[Seat]:
    with reading(player) as tx:
        return queries.of_class(tx, class_.id)


def find_seat(tx: Transaction, class_id: str, seat_id: str) -> Seat:
    if seat := queries.find(tx, class_id, "id", seat_id):
        return seat
    raise no_such_student()


def no_such_student() -> Missing:
    return Missing(msg("That student is no longer in this class."), code="no_such_student")


def admit(
    tx: Transaction, player: Player, class_: Class, arrival: Arrival, seat: Seat | None
) -> None:
    """Gives a browser on the waiting list that seat, or a new one."""
    # The browser may be withdrawing it at this moment, for its next student.
    if not queries.remove_arrival(tx, class_.id, arrival.id):
        return
    _note_sitting(tx, class_.id, arrival.session_id)
    seat_id = seat.id if seat else _new_seat_id()
    if seat:
        _hand_over(tx, seat_id, arrival.session_id)
    else:
        check_room(tx, player, class_, 1)
        name = generated_name(_names_taken(tx, class_)) if class_.generated_names else arrival.name
        _add_seat(tx, class_, seat_id, name, arrival.session_id)
    lessons.apply(tx, class_.id, seat_id, passes.person_of(tx, arrival.session_id), arrival.lessons)


def sat_lately(tx: Transaction, class_id: str, browser_id: str) -> bool:
    """Whether this browser took a seat in the class within about a day."""
    return counters.any_lately(
        tx, _SAT_DOWN.format(browser=browser_id, class_=class_id), clock.now()
    )


def rename(player: Player, class_: Class, seat_id: str, typed_name: str | None) -> None:
    """To a generated nickname if none is given."""
    with changing_class(player, class_) as (tx, class_):
        seat = find_seat(tx, class_.id, seat_id)
        name = (
            generated_name(_names_taken(tx, class_))
            if typed_name is None
            else read_nickname(typed_name)
        )
        renamed = seat.named(name)
        for other in queries.of_class(tx, class_.id):
            told_apart = other.id == seat.id or (other.school_id and seat.school_id)
            if other.name_key == renamed.name_key and not told_apart:
                in_use = msg(
                    "The name “{name}” is in use in this class. Choose another.", name=name
                )
                raise Refusal(in_use, code="name_in_use")
        queries.save(tx, renamed)


def with_work(player: Player, class_: Class) -> set[str]:
    """The ids of the seats that have begun a game, a lesson or a check."""
    with reading(player) as tx:
        return queries.with_work(tx, class_.id)


def remove(player: Player, class_: Class, seat_id: str) -> None:
    with changing_class(player, class_) as (tx, class_):
        seat = find_seat(tx, class_.id, seat_id)
    player.site.database.delete_in_batches([seat], _remove)


def remove_many(player: Player, class_: Class, seat_ids: Collection[str]) -> int:
    """How many were still there to remove."""
    with changing_class(player, class_) as (tx, class_):
        chosen = [seat for seat in queries.of_class(tx, class_.id) if seat.id in seat_ids]
    player.site.database.delete_in_batches(chosen, _remove)
    return len(chosen)


def _remove(tx: Transaction, seat: Seat) -> bool:
    class_queries.lock(tx, seat.class_id)
    queries.forget_arrivals_for(tx, seat)
    return queries.remove(tx, seat.id)


def _hand_over(tx: Transaction, seat_id: str, holder_id: str | None) -> None:
    """Notes it too, so that a repeat of the join cannot take the seat from its next holder."""
    session_queries.set_holder(tx, seat_id, holder_id)
    counters.add(tx, _HANDED_OVER.format(seat=seat_id), _REPEAT_WINDOW, clock.now())


def _note_sitting(tx: Transaction, class_id: str, browser_id: str) -> None:
    counters.add(tx, _SAT_DOWN.format(browser=browser_id, class_=class_id), clock.DAY, clock.now())


def check_room(tx: Transaction, player: Player, class_: Class, wanted: int) -> None:
    most = player.site.settings.max_seats
    if wanted and queries.count(tx, class_.id) + wanted > most:
        full = plural(
            "There is not enough room: a class has {most} seat.",
            "There is not enough room: a class has {most} seats.",
            most,
            most=Grouped(most),
        )
        raise WrongTime(full, code="class_full")


def _new_seat_id() -> str:
    return secrets.token_hex(12)


def new_seat(class_: Class, name: str) -> Seat:
    code = new_code(SEAT_CODE_LENGTH)
    return Seat(_new_seat_id(), class_.id, name, name_key(name), code, clock.now())


def _add_seat(
    tx: Transaction, class_: Class, seat_id: str, name: str, holder_id: str | None
) -> None:
    queries.add(tx, new_seat(class_, name)._replace(id=seat_id, holder_id=holder_id))


def _names_taken(tx: Transaction, class_: Class) -> set[str]:
    return {seat.name_key for seat in queries.of_class(tx, class_.id)}
