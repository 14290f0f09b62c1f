"""From a host link to its class, and to that class's rounds and games."""

from collections.abc import Iterator
from contextlib import contextmanager

from webapp.classroom.errors import Missing
from webapp.classroom.lesson import Student, gather
from webapp.classroom.seating import NO_SUCH_STUDENT, Seating
from webapp.engine import saved
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.store import attempts, classes, rounds, seats
from webapp.store.attempts import Attempt
from webapp.store.classes import Class, Key
from webapp.store.rounds import Round
from webapp.web.classes.guessing import note_address
from webapp.web.site import session, site
from webapp.web.sitting import Sitting

HOST = "/host/<token:host_key>"
ROUND = "/rounds/<int(max=1000000):number>"


def find_class(tx: Transaction, value: str, key: Key = "host_key", *, lock: bool = False) -> Class:
    if class_ := classes.find(tx, key, value, lock=lock):
        return class_
    raise Missing(
        "There is no class at this link. Check that all of it was copied. "
        "The class may have been deleted, or its links replaced."
    )


def hosted_class(host_key: str) -> Class:
    """For a view with heavy work to do outside a transaction, which a stranger must not start."""
    with session.read() as tx:
        return find_class(tx, host_key)


@contextmanager
def changing(host_key: str) -> Iterator[tuple[Transaction, Class]]:
    """One of the host's changes at a time. Each counts as activity."""
    with session.write() as tx:
        yield tx, touched(tx, find_class(tx, host_key, lock=True))


def touched(tx: Transaction, class_: Class) -> Class:
    """Notes when and where a locked class was used."""
    class_ = class_._replace(active_at=clock.now())
    classes.save(tx, class_)
    note_address(tx, class_)
    return class_


def seating(tx: Transaction, class_: Class) -> Seating:
    return Seating(tx, class_, site().settings.max_seats, clock.now())


def find_round(tx: Transaction, class_: Class, number: int) -> Round:
    if round_ := rounds.numbered(tx, class_.id, number):
        return round_
    raise Missing(f"This class has no round {number}.")


def find_student(tx: Transaction, round_: Round, seat_id: str) -> Student:
    if seat := seats.find(tx, round_.class_id, "id", seat_id):
        return gather([seat], round_, attempts.of_seat(tx, round_.id, seat_id), clock.now())[0]
    raise Missing(NO_SUCH_STUDENT)


def sitting_of(tx: Transaction, round_: Round, attempt: Attempt) -> Sitting:
    """A student's game, showing no more than the student sees."""
    if record := attempts.game_of(tx, attempt):
        return Sitting(saved.load(record.saved), record, round_, clock.now())
    raise Missing(NO_SUCH_STUDENT)
