"""A browser takes a seat, by class code or by seat code, and leaves it."""

import hashlib

from webapp.classroom import seating
from webapp.classroom.access import meets_here, note_use
from webapp.classroom.codes import CLASS_CODE_LENGTH, SEAT_CODE_LENGTH, read_code
from webapp.classroom.models import Class, HeldSeat, Seat
from webapp.classroom.queries import assignments, classes, rounds, seats
from webapp.course import learners
from webapp.errors import Missing, Refusal, WrongTime
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import counters, receipts
from webapp.players.names import name_key, read_nickname
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.players.wrong_guesses import ANY_NUMBER, WRONG_IN_A_SEARCH, WRONG_PER_ADDRESS, guess
from webapp.sentences import msg, paragraph

REPEAT_WINDOW = clock.MINUTE
"""How long a join can be sent again, by a browser that never got its cookie."""

_USE_A_SEAT_CODE = msg(
    "If you already have a seat, use its seat code; your teacher can look it up."
)


def held_seats(player: Player) -> list[HeldSeat]:
    with reading(player) as tx:
        return seats.held_by(tx, player.id)


def learning_seat(player: Player) -> HeldSeat | None:
    """The seat that keeps this browser's progress in the course."""
    with reading(player) as tx:
        learner_id = learners.learner_id(tx, player)
        return next((seat for seat in seats.held_by(tx, player.id) if seat.id == learner_id), None)


def join(player: Player, code: str, seat_code: str, name: str, key: str | None) -> HeldSeat:
    """A seat code works in either field."""
    typed = read_code(seat_code or code)
    if seat_code or len(typed) == SEAT_CODE_LENGTH:
        return _by_seat_code(player, typed)
    if code:
        return _by_class_code(player, typed, name, key)
    raise Refusal(msg("Type the class code that your teacher shows, or your seat code."))


def leave(player: Player, code: str) -> bool:
    """Whether this browser had a seat there."""
    with writing(player) as tx:
        if seat := seats.held_in(tx, player.id, read_code(code), lock=True):
            _vacate(tx, seat.id)
    return seat is not None


def _by_class_code(player: Player, code: str, name: str, key: str | None) -> HeldSeat:
    found = guess(
        player,
        "codes",
        lambda tx: classes.find(tx, "code", code),
        lambda tx, class_: _wrong_guesses_allowed(tx, player, class_),
    )
    if found:
        with writing(player) as tx:
            if class_ := classes.find(tx, "id", found.id, lock=True):
                _sit_down(tx, player, note_use(tx, player, class_), name, key)
                return _settle_in(tx, player, class_)
    wrong = msg(
        "No class has that code. Check it: it has {length} letters and digits.",
        length=CLASS_CODE_LENGTH,
    )
    raise Missing(wrong, code="no_such_class")


def _by_seat_code(player: Player, code: str) -> HeldSeat:
    # Seat codes are too many to search, so a right one never has to wait for its address.
    seat = guess(player, "codes", lambda tx: seats.with_code(tx, code), lambda *_: ANY_NUMBER)
    if seat:
        with writing(player) as tx:
            if class_ := classes.find(tx, "id", seat.class_id, lock=True):
                note_use(tx, player, class_)
                if other := seats.find(tx, class_.id, "holder_id", player.id):
                    _vacate(tx, other.id)
                seats.set_holder(tx, seat.id, player.id)
                return _settle_in(tx, player, class_)
    raise _no_such_seat()


def _sit_down(
    tx: Transaction, player: Player, class_: Class, typed_name: str, key: str | None
) -> None:
    if held := seats.find(tx, class_.id, "holder_id", player.id):
        _check_same_student(class_, held, typed_name)
        return
    seat_id = seating.new_seat_id()
    if key and (earlier := _seat_of_same_join(tx, class_, typed_name, key, seat_id)):
        seats.set_holder(tx, earlier.id, player.id)
        return
    if class_.locked:
        locked = msg("This class is locked, so nobody new can join.")
        raise WrongTime(paragraph(locked, _USE_A_SEAT_CODE), code="class_locked")
    seating.check_room(tx, player, class_, 1)
    name = seating.unused_name(tx, class_) if class_.generated_names else read_nickname(typed_name)
    if seats.find(tx, class_.id, "name_key", name_key(name)):
        in_use = msg("The name “{name}” is in use. Choose another.", name=name)
        raise Refusal(paragraph(in_use, _USE_A_SEAT_CODE), code="name_in_use")
    seating.add_seat(tx, class_, seat_id, name, player.id)


def _vacate(tx: Transaction, seat_id: str) -> None:
    """Notes it too, so that a repeat of the join cannot take the seat from its next holder."""
    seats.set_holder(tx, seat_id, None)
    counters.add(tx, f"left:{seat_id}", REPEAT_WINDOW, clock.now())


def _seat_of_same_join(
    tx: Transaction, class_: Class, typed_name: str, key: str, new_id: str
) -> Seat | None:
    def unless_left(seat_id: str) -> Seat | None:
        left = counters.any_lately(tx, f"left:{seat_id}", clock.now())
        return None if left else seats.find(tx, class_.id, "id", seat_id)

    # Two bots may well choose one key, so it marks a repeat only together with the name.
    key = hashlib.sha256(f"{key} {typed_name!a}".encode()).hexdigest()[:24]
    return receipts.earlier_result(
        tx, f"join:{class_.id}:{key}", key, new_id=new_id, find=unless_left, kept_for=REPEAT_WINDOW
    )


def _check_same_student(class_: Class, held: Seat, typed_name: str) -> None:
    if class_.generated_names or not typed_name.strip():
        return
    if name_key(read_nickname(typed_name)) != held.name_key:
        seated = msg(
            "This browser is already in this class as “{name}”. "
            "If that is not you, press Leave, then join.",
            name=held.name,
        )
        raise WrongTime(seated, code="already_seated")


def _wrong_guesses_allowed(tx: Transaction, player: Player, class_: Class) -> int:
    """How many wrong codes the player's address may have tried, and still get into this class."""
    if meets_here(tx, player, class_):
        return ANY_NUMBER
    now, round_ = clock.now(), rounds.latest(tx, class_.id)
    in_use = (
        now - class_.active_at < clock.DAY
        or (round_ and round_.phase(now) != "ended")
        or assignments.any_due(tx, class_.id, now)
    )
    return WRONG_IN_A_SEARCH if in_use else WRONG_PER_ADDRESS


def _settle_in(tx: Transaction, player: Player, class_: Class) -> HeldSeat:
    if seat := seats.held_in(tx, player.id, class_.code):
        learners.prefer_seat(player, seat.id)
        return seat
    raise _no_such_seat()


def _no_such_seat() -> Missing:
    wrong = msg(
        "No seat has that code. It has {length} letters and digits, "
        "and your teacher can look it up.",
        length=SEAT_CODE_LENGTH,
    )
    return Missing(wrong, code="no_such_seat")
