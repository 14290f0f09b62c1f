"""A class's seats, as its host looks after them."""

import secrets
from collections.abc import Collection

from webapp.classroom.access import changing_class
from webapp.classroom.codes import SEAT_CODE_LENGTH, new_code
from webapp.classroom.models import Class, Seat
from webapp.classroom.queries import arrivals, classes, seats
from webapp.classroom.roster import Entry, check_entries, less_the_seated, no_names
from webapp.errors import Missing, Refusal, WrongTime
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import counters
from webapp.players.names import generated_name, name_key, read_nickname
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import Grouped, msg, plural

REPEAT_WINDOW = clock.MINUTE
"""How long a join can be sent again, by a browser that never got its cookie."""


def all_seats(player: Player, class_: Class) -> list[Seat]:
    with reading(player) as tx:
        return seats.of_class(tx, class_.id)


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
            classes.save(tx, class_._replace(locked=True))
    return entries


def rename(player: Player, class_: Class, seat_id: str, typed_name: str | None) -> None:
    """To a generated nickname if none is given."""
    with changing_class(player, class_) as (tx, class_):
        seat = find_seat(tx, class_.id, seat_id)
        name = unused_name(tx, class_) if typed_name is None else read_nickname(typed_name)
        other = seats.find(tx, class_.id, "name_key", name_key(name))
        if other and other.id != seat.id:
            in_use = msg("The name “{name}” is in use in this class. Choose another.", name=name)
            raise Refusal(in_use, code="name_in_use")
        seats.rename(tx, seat.id, name, name_key(name))


def remove(player: Player, class_: Class, seat_id: str) -> None:
    with changing_class(player, class_) as (tx, class_):
        seat = find_seat(tx, class_.id, seat_id)
    player.site.database.delete_in_batches([seat], _remove)


def remove_many(player: Player, class_: Class, seat_ids: Collection[str]) -> int:
    """How many were still there to remove."""
    with changing_class(player, class_) as (tx, class_):
        chosen = [seat for seat in seats.of_class(tx, class_.id) if seat.id in seat_ids]
    player.site.database.delete_in_batches(chosen, _remove)
    return len(chosen)


def with_work(player: Player, class_: Class) -> set[str]:
    """The ids of the seats that have begun a game or a lesson."""
    with reading(player) as tx:
        return seats.with_work(tx, class_.id)


def hand_over(tx: Transaction, seat_id: str, holder_id: str | None) -> None:
    """Notes it too, so that a repeat of the join cannot take the seat from its next holder."""
    seats.set_holder(tx, seat_id, holder_id)
    counters.add(tx, f"left:{seat_id}", REPEAT_WINDOW, clock.now())


def changed_hands_lately(tx: Transaction, seat_id: str) -> bool:
    return counters.any_lately(tx, f"left:{seat_id}", clock.now())


def note_sitting(tx: Transaction, class_id: str, browser_id: str) -> None:
    counters.add(tx, f"sat:{browser_id}:{class_id}", clock.DAY, clock.now())


def sat_lately(tx: Transaction, class_id: str, browser_id: str) -> bool:
    """Whether this browser took a seat in the class within about a day."""
    return counters.any_lately(tx, f"sat:{browser_id}:{class_id}", clock.now())


def find_seat(tx: Transaction, class_id: str, seat_id: str) -> Seat:
    if seat := seats.find(tx, class_id, "id", seat_id):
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
    seats.add(tx, Seat(seat_id, class_.id, name, name_key(name), code, clock.now(), holder_id))


def check_room(tx: Transaction, player: Player, class_: Class, wanted: int) -> None:
    most = player.site.settings.max_seats
    if wanted and seats.count(tx, class_.id) + wanted > most:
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
    classes.find(tx, "id", seat.class_id, lock=True)
    arrivals.forget_name(tx, seat.class_id, seat.name_key)
    return seats.remove(tx, seat.id)


def _taken(tx: Transaction, class_: Class) -> set[str]:
    return {seat.name_key for seat in seats.of_class(tx, class_.id)}
