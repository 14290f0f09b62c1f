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
from webapp.classroom.seats import queries
from webapp.classroom.seats.models import Arrival, HeldSeat, Seat
from webapp.classroom.seats.roster.entries import Entry, check_entries, less_the_seated, no_names
from webapp.course import learners
from webapp.errors import Missing, Refusal, UserError, WrongTime
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import counters, limits, receipts
from webapp.players import queries as session_queries
from webapp.players.limits import ANY_NUMBER, WRONG_IN_A_SEARCH, WRONG_PER_ADDRESS, guess
from webapp.players.names import generated_name, name_key, read_nickname
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import Grouped, msg, paragraph, plural

# A browser takes a seat, by class code or by seat code, and leaves it.


NEW_SEATS_A_DAY = 30
"""From one browser in one class, which is enough for a class that takes turns at a computer."""

_USE_A_SEAT_CODE = msg(
    "If you already have a seat, use its seat code; your teacher can look it up."
)


class JoinForm(NamedTuple):
    code: str
    seat_code: str
    name: str
    key: str | None
    keep: bool | None
    """Whether the seats that the browser holds are this student's too. None if they did not say."""
    wait: bool
    """If no new seat can be had, they would wait to be let in."""
    had_seat: bool
    """They have joined before, and wait to be let back in."""


def held_seats(player: Player) -> list[HeldSeat]:
    with reading(player) as tx:
        return queries.held_by(tx, player.id)


def join(player: Player, form: JoinForm) -> HeldSeat | Arrival:
    """A seat code works in any field."""
    typed = read_code(form.seat_code or form.code)
    if form.seat_code or len(typed) == SEAT_CODE_LENGTH:
        return _by_seat_code(player, typed, form)
    if seat_code := _seat_code_in(player, form.name):
        return _by_seat_code(player, seat_code, form)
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


def leave(player: Player, code: str) -> bool:
    """Gives up every seat of this browser. Says whether it had one in that class."""
    with writing(player) as tx:
        queries.withdraw_arrival(tx, player.id)
        seat = queries.held_in(tx, player.id, read_code(code))
        _release(tx, player)
    return seat is not None


def _seat_code_in(player: Player, name: str) -> str | None:
    with reading(player) as tx:
        return next((code for code in seat_codes_in(name) if queries.with_code(tx, code)), None)


def _by_class_code(player: Player, code: str, form: JoinForm) -> HeldSeat | Arrival:
    found = guess(
        player,
        "codes",
        lambda tx: class_queries.find(tx, "code", code),
        lambda tx, class_: _wrong_guesses_allowed(tx, player, class_),
    )
    if found:
        with writing(player) as tx:
            if class_ := class_queries.find(tx, "id", found.id, lock=True):
                return _enter(tx, player, lock_if_due(tx, class_), form)
    wrong = msg(
        "No class has that code. Check it: it has {length} letters and digits.",
        length=CLASS_CODE_LENGTH,
    )
    raise Missing(wrong, code="no_such_class")


def _by_seat_code(player: Player, code: str, form: JoinForm) -> HeldSeat:
    # Seat codes are too many to search, so a right one never has to wait for its address.
    seat = guess(player, "codes", lambda tx: queries.with_code(tx, code), lambda *_: ANY_NUMBER)
    if seat:
        with writing(player) as tx:
            if class_ := class_queries.find(tx, "id", seat.class_id, lock=True):
                queries.withdraw_arrival(tx, player.id)
                return _take(tx, player, class_, seat.id, form)
    raise _no_such_seat()


def _enter(tx: Transaction, player: Player, class_: Class, form: JoinForm) -> HeldSeat | Arrival:
    # First, so that a host who is letting this browser in has either finished or finds it gone.
    queries.withdraw_arrival(tx, player.id)
    held, seat_id = queries.find(tx, class_.id, "holder_id", player.id), new_seat_id()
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
    add_seat(tx, class_, seat_id, _new_name(tx, class_, form), None)
    counters.add(tx, _seats_made(player, class_), clock.DAY, clock.now())
    return _take(tx, player, class_, seat_id, form)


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
    made = _seats_made(player, class_)
    if wait := counters.wait_for(tx, made, NEW_SEATS_A_DAY, clock.now(), clock.DAY):
        return limits.too_fast(msg("This browser has made too many seats in this class."), wait)
    return None


def _seats_made(player: Player, class_: Class) -> str:
    return f"seats:{player.id}:{class_.id}"


def _new_name(tx: Transaction, class_: Class, form: JoinForm) -> str:
    name = form.name if class_.generated_names else read_nickname(form.name)
    taken = queries.find(tx, class_.id, "name_key", name_key(_printable(name)))
    # A student who types the nickname that they were given wants that seat, not another.
    if taken and (form.wait or not class_.generated_names):
        in_use = msg("The name “{name}” is in use. Choose another.", name=read_nickname(name))
        raise Refusal(paragraph(in_use, _USE_A_SEAT_CODE), code="name_in_use")
    return unused_name(tx, class_) if class_.generated_names else name


def _printable(text: str) -> str:
    """An ignored name is not checked, and PostgreSQL takes no NUL."""
    return "".join(filter(str.isprintable, text))


def _wait(tx: Transaction, player: Player, class_: Class, form: JoinForm) -> Arrival:
    if not name_key(form.name):
        nameless = msg("Your teacher must let you in. Type your name, so they know who is waiting.")
        raise Refusal(nameless, code="bad_name")
    _release(tx, player, only_in=class_ if form.keep else None)
    learners.expect_seat(player)
    return _add_arrival(tx, player, class_, read_nickname(form.name), had_seat=form.had_seat)


def _take(tx: Transaction, player: Player, class_: Class, seat_id: str, form: JoinForm) -> HeldSeat:
    note_use(tx, player, class_)
    _release(tx, player, only_in=class_ if form.keep else None, taking=seat_id)
    queries.set_holder(tx, seat_id, player.id)
    note_sitting(tx, class_.id, player.id)
    if seat := queries.held_in(tx, player.id, class_.code):
        learners.prefer_seat(player, seat.id)
        return seat
    raise _no_such_seat()


def _release(
    tx: Transaction, player: Player, *, only_in: Class | None = None, taking: str = ""
) -> None:
    # In one order, since two browsers may each be taking the other's seat.
    for seat_id in sorted({*session_queries.held_by(tx, player.id), taking} - {""}):
        session_queries.lock_held(tx, seat_id)
    for seat in queries.held_by(tx, player.id):
        if seat.id != taking and (only_in is None or seat.class_id == only_in.id):
            hand_over(tx, seat.id, None)
    if only_in is None:
        learners.forget_seats(player)


def _seat_of_same_join(tx: Transaction, class_: Class, form: JoinForm, new_id: str) -> Seat | None:
    def unless_left(seat_id: str) -> Seat | None:
        left = changed_hands_lately(tx, seat_id)
        return None if left else queries.find(tx, class_.id, "id", seat_id)

    if not form.key:
        return None
    # Two bots may well choose one key, so it marks a repeat only together with the name.
    key = hashlib.sha256(f"{form.key} {form.name!a}".encode()).hexdigest()[:24]
    scope = f"join:{class_.id}:{key}"
    return receipts.earlier_result(
        tx, scope, key, new_id=new_id, find=unless_left, kept_for=REPEAT_WINDOW
    )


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


def _no_such_seat() -> Missing:
    wrong = msg(
        "No seat has that code. It has {length} letters and digits, "
        "and your teacher can look it up.",
        length=SEAT_CODE_LENGTH,
    )
    return Missing(wrong, code="no_such_seat")


def not_seated() -> Missing:
    """One answer whether or not the class exists, so that this tells a guesser nothing."""
    unseated = msg("This browser has no seat in a class with that code. Join it first.")
    return Missing(unseated, code="not_seated")


# A browser waits to be let in. The host answers in `waiting_list`.


MAX_WAITING = 100
LONGEST_WAIT = 15 * clock.MINUTE
"""After that, someone else may well be at the computer."""


def _add_arrival(
    tx: Transaction, player: Player, class_: Class, name: str, *, had_seat: bool
) -> Arrival:
    """The browser's earlier arrival must have been withdrawn."""
    now = clock.now()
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
        had_seat=had_seat,
        expires_at=now + LONGEST_WAIT,
    )
    queries.add_arrival(tx, arrival)
    return arrival


def own_arrival(player: Player, code: str) -> Arrival | None:
    with reading(player) as tx:
        return queries.arrival_of(tx, player.id, read_code(code), clock.now())


def stop_waiting(player: Player) -> None:
    with writing(player) as tx:
        queries.withdraw_arrival(tx, player.id)


# The host enrols, renames and removes students.


REPEAT_WINDOW = clock.MINUTE
"""How long a join can be sent again, by a browser that never got its cookie."""


def all_seats(player: Player, class_: Class) -> list[Seat]:
    with reading(player) as tx:
        return queries.of_class(tx, class_.id)


def preview(player: Player, class_: Class, entries: list[Entry]) -> list[Entry]:
    """What `enrol` would make of them."""
    entries = player.solve(check_entries, entries, player.site.settings.max_seats)
    with reading(player) as tx:
        return less_the_seated(entries, _taken(tx, class_))


def enrol(player: Player, class_: Class, entries: list[Entry], *, lock_class: bool) -> list[Entry]:
    """Gives each entry an empty seat, or a reason why not."""
    entries = player.solve(check_entries, entries, player.site.settings.max_seats)
    with changing_class(player, class_) as (tx, class_):
        entries = less_the_seated(entries, _taken(tx, class_))
        new = [entry.name for entry in entries if not entry.reason]
        if not new and not any(entry.seated for entry in entries):
            raise no_names(entries)
        check_room(tx, player, class_, len(new))
        for name in new:
            add_seat(tx, class_, new_seat_id(), name, None)
        if lock_class:
            class_queries.save(tx, class_._replace(locked=True))
    return entries


def rename(player: Player, class_: Class, seat_id: str, typed_name: str | None) -> None:
    """To a generated nickname if none is given."""
    with changing_class(player, class_) as (tx, class_):
        seat = find_seat(tx, class_.id, seat_id)
        name = unused_name(tx, class_) if typed_name is None else read_nickname(typed_name)
        other = queries.find(tx, class_.id, "name_key", name_key(name))
        if other and other.id != seat.id:
            in_use = msg("The name “{name}” is in use in this class. Choose another.", name=name)
            raise Refusal(in_use, code="name_in_use")
        queries.rename(tx, seat.id, name, name_key(name))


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


def with_work(player: Player, class_: Class) -> set[str]:
    """The ids of the seats that have begun a game or a lesson."""
    with reading(player) as tx:
        return queries.with_work(tx, class_.id)


def hand_over(tx: Transaction, seat_id: str, holder_id: str | None) -> None:
    """Notes it too, so that a repeat of the join cannot take the seat from its next holder."""
    queries.set_holder(tx, seat_id, holder_id)
    counters.add(tx, f"left:{seat_id}", REPEAT_WINDOW, clock.now())


def changed_hands_lately(tx: Transaction, seat_id: str) -> bool:
    return counters.any_lately(tx, f"left:{seat_id}", clock.now())


def note_sitting(tx: Transaction, class_id: str, browser_id: str) -> None:
    counters.add(tx, f"sat:{browser_id}:{class_id}", clock.DAY, clock.now())


def sat_lately(tx: Transaction, class_id: str, browser_id: str) -> bool:
    """Whether this browser took a seat in the class within about a day."""
    return counters.any_lately(tx, f"sat:{browser_id}:{class_id}", clock.now())


def find_seat(tx: Transaction, class_id: str, seat_id: str) -> Seat:
    if seat := queries.find(tx, class_id, "id", seat_id):
        return seat
    raise no_such_student()


def no_such_student() -> Missing:
    return Missing(msg("That student is no longer in this class."), code="no_such_student")


def new_seat_id() -> str:
    return secrets.token_hex(12)


def add_seat(
    tx: Transaction, class_: Class, seat_id: str, name: str, holder_id: str | None
) -> None:
    code = new_code(SEAT_CODE_LENGTH)
    queries.add(tx, Seat(seat_id, class_.id, name, name_key(name), code, clock.now(), holder_id))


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


def unused_name(tx: Transaction, class_: Class) -> str:
    return generated_name(_taken(tx, class_))


def _remove(tx: Transaction, seat: Seat) -> bool:
    class_queries.find(tx, "id", seat.class_id, lock=True)
    queries.forget_arrivals_named(tx, seat.class_id, seat.name_key)
    return queries.remove(tx, seat.id)


def _taken(tx: Transaction, class_: Class) -> set[str]:
    return {seat.name_key for seat in queries.of_class(tx, class_.id)}
