"""Which session keeps a player's progress: a class seat if they hold one, or else their own.

A seat may name a pass as its keeper. The pass gets each lesson as it is mastered and each star as
it is won, so nothing has to be saved when the seat or its class goes.
"""

from webapp.course import queries
from webapp.course.trail import queries as trail_queries
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import queries as session_queries
from webapp.players.player import Player
from webapp.players.transactions import writing

_PREFERRED = "learning_seat"
_ARRIVED = "learner_arrived_at"


def prefer_seat(player: Player, seat_id: str) -> None:
    """Of several seats, the one taken last is the learner's. Call it inside `writing`."""
    if not player.values.get(_PREFERRED):
        player.values[_ARRIVED] = clock.now()
    player.values[_PREFERRED] = seat_id


def learn_as(player: Player, seat_id: str) -> None:
    if player.values.get(_PREFERRED) != seat_id:
        with writing(player):
            prefer_seat(player, seat_id)


def expect_seat(player: Player) -> None:
    """For a browser that someone else's request may seat. Call it inside `writing`."""
    player.values.setdefault(_PREFERRED, "")


def forget_seats(player: Player) -> None:
    """Call it inside `writing`."""
    if player.values.pop(_PREFERRED, None):
        player.values[_ARRIVED] = clock.now()


def arrived_at(player: Player) -> int:
    """When a student last sat down at this browser or left it. 0 if none has."""
    return int(player.values.get(_ARRIVED, 0))


def may_hold_a_seat(player: Player) -> bool:
    """It asks no database, so that a visitor's pages pay nothing for classes."""
    return _PREFERRED in player.values


def learning_order(player: Player, seat_id: str) -> tuple[bool, str]:
    """A sort key that puts the learner's seat first."""
    return seat_id != player.values.get(_PREFERRED), seat_id


def learner_id(tx: Transaction, player: Player, *, lock: bool = False) -> str:
    return session_ids(tx, player, lock=lock)[0]


def session_ids(tx: Transaction, player: Player, *, lock: bool = False) -> list[str]:
    """All whose puzzles the player may open, the learner's first."""
    seats = session_queries.held_by(tx, player.id, lock=lock)
    return [*sorted(seats, key=lambda seat: learning_order(player, seat)), player.person_id]


def copy_progress(tx: Transaction, from_id: str, to_id: str) -> None:
    """Mastery and stars. Mastery counts from now, so an assignment that was missed stays missed."""
    for earned in queries.mastered(tx, from_id).values():
        queries.credit(tx, to_id, earned, clock.now())
    for record in trail_queries.records(tx, from_id).values():
        if record.stars:
            trail_queries.credit(tx, to_id, record)


def keep_with_pass(tx: Transaction, seat_id: str, person_id: str) -> None:
    """What the seat has earned, and all that it earns from now on. Hold the seat first."""
    queries.set_keeper(tx, seat_id, person_id)
    copy_progress(tx, seat_id, person_id)


def give_seats_to_pass(tx: Transaction, player: Player, person_id: str) -> None:
    """For a student who makes or enters a pass. It takes the place of any earlier keeper."""
    for seat_id in session_queries.held_by(tx, player.id, lock=True):
        keep_with_pass(tx, seat_id, person_id)
