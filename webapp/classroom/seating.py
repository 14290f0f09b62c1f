"""Who sits where. Each function needs its class locked."""

import secrets
from dataclasses import dataclass

from webapp.classroom.codes import SEAT_CODE_LENGTH, new_code
from webapp.classroom.errors import Missing, WrongTime
from webapp.classroom.names import generated_name, name_key, read_name
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.store import seats
from webapp.store.classes import Class
from webapp.store.seats import Seat

REPEAT_WINDOW = clock.MINUTE
"""How long a join can be sent again, by a browser that never got its cookie."""

NO_SUCH_STUDENT = "That student is no longer in this class."
_USE_A_SEAT_CODE = "If you already have a seat, use its seat code; your teacher can look it up."


@dataclass(frozen=True)
class Seating:
    tx: Transaction
    class_: Class
    max_seats: int
    now: int

    def join(self, browser_id: str, typed_name: str, key: str | None) -> Seat:
        if held := self._find("holder_id", browser_id):
            return self._keep(held, typed_name)
        repeated = self._find("join_key", key) if key else None
        if repeated and self.now - repeated.created_at < REPEAT_WINDOW:
            return self.take(repeated, browser_id)
        if self.class_.locked:
            raise WrongTime(f"This class is locked, so nobody new can join. {_USE_A_SEAT_CODE}")
        self._check_room_for(1)
        name = self._generate() if self.class_.generated_names else read_name(typed_name)
        if self._find("name_key", name_key(name)):
            raise Refusal(f"The name “{name}” is in use. Choose another. {_USE_A_SEAT_CODE}")
        return self._add(name, browser_id, key)

    def take(self, seat: Seat, browser_id: str) -> Seat:
        """Moves a seat, and so its games, to this browser. Any other browser loses it."""
        seats.release(self.tx, self.class_.id, browser_id)
        seats.hand(self.tx, seat.id, browser_id)
        return seat

    def enrol(self, names: list[str]) -> int:
        """Gives an empty seat to each name that has none, and says how many that was."""
        taken = self._taken()
        new = [name for name in names if name_key(name) not in taken]
        self._check_room_for(len(new))
        for name in new:
            self._add(name, None, None)
        return len(new)

    def rename(self, seat_id: str, typed_name: str | None) -> None:
        """To a generated nickname if none is given."""
        seat = self._seat(seat_id)
        name = self._generate() if typed_name is None else read_name(typed_name)
        other = self._find("name_key", name_key(name))
        if other and other.id != seat.id:
            raise Refusal(f"The name “{name}” is in use in this class. Choose another.")
        seats.rename(self.tx, seat.id, name, name_key(name))

    def remove(self, seat_id: str) -> None:
        seats.remove(self.tx, self._seat(seat_id).id)

    def _keep(self, held: Seat, typed_name: str) -> Seat:
        if self.class_.generated_names or not typed_name.strip():
            return held
        if name_key(read_name(typed_name)) == held.name_key:
            return held
        raise WrongTime(
            f"This browser is already in this class as “{held.name}”. "
            "If that is not you, press Leave, then join."
        )

    def _add(self, name: str, holder_id: str | None, key: str | None) -> Seat:
        seat_id, code = secrets.token_hex(12), new_code(SEAT_CODE_LENGTH)
        seat = Seat(seat_id, self.class_.id, holder_id, name, name_key(name), code, key, self.now)
        seats.add(self.tx, seat)
        return seat

    def _check_room_for(self, count: int) -> None:
        if count and seats.count(self.tx, self.class_.id) + count > self.max_seats:
            raise WrongTime(f"There is not enough room: a class has {self.max_seats:,} seats.")

    def _generate(self) -> str:
        return generated_name(self._taken())

    def _taken(self) -> set[str]:
        return {seat.name_key for seat in seats.of_class(self.tx, self.class_.id)}

    def _seat(self, seat_id: str) -> Seat:
        if seat := self._find("id", seat_id):
            return seat
        raise Missing(NO_SUCH_STUDENT)

    def _find(self, column: str, value: str) -> Seat | None:
        return seats.find(self.tx, self.class_.id, column, value)
