"""Students who wait to be let in: they had a seat and lack its code, or the class is locked.

A name proves nothing, so only the host's click turns an arrival into a seat.
"""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from webapp.classroom.classes.models import Class
from webapp.classroom.classes.service import changing_class
from webapp.classroom.seats import queries, service
from webapp.classroom.seats.models import Arrival, Seat
from webapp.errors import Missing, Refusal
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players.names import name_words
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import msg


class Claim(NamedTuple):
    """An arrival, and what letting it in would do."""

    arrival: Arrival
    seat: Seat | None
    """The one with its name."""
    contested: bool
    """Another browser waits under the same name."""
    namesake: Seat | None = None
    """With no seat of its name, one that it may have meant, as Bob may mean Bob Ray."""
    sat_lately: bool = False
    """With no seat of its name, its browser has just had another in this class."""
    shared_name: bool = False
    """Several seats have its name. It has no `seat`, and one of them is its `namesake`."""

    @property
    def in_use(self) -> bool:
        return bool(self.seat and self.seat.holder_id)

    @property
    def seat_unknown(self) -> bool:
        return bool(self.arrival.had_seat and not self.seat)

    @property
    def doubtful(self) -> bool:
        """It could give one student another's work, or a second seat."""
        may_have_a_seat = self.seat_unknown or self.sat_lately or self.namesake is not None
        return self.contested or self.in_use or may_have_a_seat


def claims(player: Player, class_: Class) -> list[Claim]:
    with reading(player) as tx:
        return _claims(tx, class_)


def find_claim(player: Player, class_: Class, arrival_id: str) -> Claim:
    with reading(player) as tx:
        return _find(tx, class_, arrival_id)


def let_in(player: Player, class_: Class, arrival_id: str, seat_id: str | None) -> None:
    """To the seat given, or else to the one with its name, or else to a new one."""
    with changing_class(player, class_) as (tx, class_):
        claim = _find(tx, class_, arrival_id)
        if claim.shared_name and not seat_id:
            raise Refusal(msg("Several seats have this name. Choose one."), code="name_in_use")
        seat = service.find_seat(tx, class_.id, seat_id) if seat_id else claim.seat
        service.admit(tx, player, class_, claim.arrival, seat)


def let_all_in(player: Player, class_: Class, seen: Collection[str]) -> None:
    """Those of the arrivals that the host has `seen` which are in no doubt."""
    with changing_class(player, class_) as (tx, class_):
        for claim in _claims(tx, class_):
            if claim.arrival.id in seen and not claim.doubtful:
                service.admit(tx, player, class_, claim.arrival, claim.seat)


def turn_away(player: Player, class_: Class, arrival_ids: Collection[str]) -> None:
    with changing_class(player, class_) as (tx, class_):
        for arrival in queries.arrivals_at(tx, class_.id, clock.now()):
            if arrival.id in arrival_ids:
                queries.remove_arrival(tx, class_.id, arrival.id)


def _claims(tx: Transaction, class_: Class) -> list[Claim]:
    waiting = queries.arrivals_at(tx, class_.id, clock.now())
    seats = queries.of_class(tx, class_.id) if waiting else []
    by_name = {seat.name_key: seat for seat in seats}
    seated = Counter(seat.name_key for seat in seats)
    named = Counter(one.name_key for one in waiting)
    words = [(name_words(seat.name), seat) for seat in by_name.values()]

    def claim(arrival: Arrival) -> Claim:
        seat, contested = by_name.get(arrival.name_key), named[arrival.name_key] > 1
        if seated[arrival.name_key] > 1:
            return Claim(arrival, None, contested, seat, shared_name=True)
        if seat:
            return Claim(arrival, seat, contested)
        own = name_words(arrival.name)
        alike = (one for its, one in words if own and its and (own <= its or its <= own))
        sat_lately = service.sat_lately(tx, class_.id, arrival.session_id)
        return Claim(arrival, None, contested, next(alike, None), sat_lately)

    return list(map(claim, waiting))


def _find(tx: Transaction, class_: Class, arrival_id: str) -> Claim:
    for claim in _claims(tx, class_):
        if claim.arrival.id == arrival_id:
            return claim
    raise Missing(msg("That student is no longer waiting."), code="no_such_student")
