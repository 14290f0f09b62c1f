"""The SQL of seats and of the waiting list. A seat is also a session, which a browser holds."""

from typing import Literal

from sqlalchemy import bindparam, delete, exists, func, insert, select, update

from webapp.classroom.assignments.tables import work
from webapp.classroom.classes.tables import classes
from webapp.classroom.seats.models import Arrival, HeldSeat, Seat, name_order
from webapp.classroom.seats.tables import arrivals, seats
from webapp.course.tables import keepers, progress, puzzles
from webapp.games.tables import games
from webapp.infra.database import Transaction
from webapp.infra.tables import delete_some
from webapp.players import queries as session_queries
from webapp.players.names import alphabetical
from webapp.players.tables import sessions

Key = Literal["id", "holder_id", "name_key"]

_IN_CLASS = seats.c.class_id == bindparam("class_id")
_ALL = (
    select(seats, sessions.c.holder_id, classes.c.sort_by)
    .join_from(seats, sessions)
    .join_from(seats, classes)
)
_OF_CLASS = _ALL.where(_IN_CLASS)
_WITH = {
    column.name: _OF_CLASS.where(column == bindparam("value"))
    for column in (seats.c.id, sessions.c.holder_id, seats.c.name_key)
}
_WITH_CODE = _ALL.where(seats.c.code == bindparam("code"))
_COUNT = select(func.count()).where(_IN_CLASS)
_WITH_WORK = select(seats.c.id).where(
    _IN_CLASS,
    exists().where(games.c.session_id == seats.c.id)
    | exists().where(progress.c.session_id == seats.c.id)
    | exists().where(work.c.seat_id == seats.c.id),
)
_KEEPERS = select(keepers).join(seats, keepers.c.session_id == seats.c.id).where(_IN_CLASS)
HELD = (
    select(*seats.c["id", "name", "code"])
    .add_columns(*classes.c["id", "code", "name", "show_leaderboard", "results_version"])
    .add_columns(*classes.c["question_id", "assignments_version", "time_zone"])
    .join_from(seats, sessions)
    .join_from(seats, classes)
    .where(sessions.c.holder_id == bindparam("holder_id"))
)
HELD_IN = HELD.where(classes.c.code == bindparam("code"))
_LOCK_HELD_IN = HELD_IN.with_for_update(key_share=True, of=sessions)
_THIS = seats.c.id == bindparam("seat_id")
_INSERT = insert(seats)
_SAVED = ("name", "name_key", "school_id", "surname", "place")
_UPDATE = update(seats).where(_THIS).values({name: bindparam(name) for name in _SAVED})
_NEW_RESULTS = update(classes).values(results_version=classes.c.results_version + 1)
_RESULTS_CHANGE = _NEW_RESULTS.where(classes.c.id.in_(select(seats.c.class_id).where(_THIS)))
_ORDER_CHANGES = _NEW_RESULTS.where(classes.c.id == bindparam("class_id"))
_LOCK_GAMES = (
    select(games.c.id)
    .where(games.c.session_id == bindparam("seat_id"), games.c.status == "playing")
    .with_for_update()
)
_DELETE = delete(seats).where(_THIS)
_DELETE_SOME_WORK = [
    delete_some(table, table.c.session_id == bindparam("seat_id")) for table in (games, puzzles)
]


def of_class(tx: Transaction, class_id: str) -> list[Seat]:
    return sorted(map(Seat._make, tx.rows(_OF_CLASS, class_id=class_id)), key=name_order)


def find(tx: Transaction, class_id: str, key: Key, value: str) -> Seat | None:
    row = tx.row(_WITH[key], class_id=class_id, value=value)
    return Seat._make(row) if row else None


def with_code(tx: Transaction, code: str) -> Seat | None:
    row = tx.row(_WITH_CODE, code=code)
    return Seat._make(row) if row else None


def count(tx: Transaction, class_id: str) -> int:
    return int(tx.value(_COUNT, class_id=class_id))


def with_work(tx: Transaction, class_id: str) -> set[str]:
    """The ids of those that have begun a game, a lesson or a check."""
    return {row[0] for row in tx.rows(_WITH_WORK, class_id=class_id)}


def keepers_in(tx: Transaction, class_id: str) -> dict[str, str]:
    """By seat, who keeps its lessons: a pass, or the seat itself if its student said no."""
    return dict(tx.rows(_KEEPERS, class_id=class_id))


def held_by(tx: Transaction, holder_id: str) -> list[HeldSeat]:
    found = map(HeldSeat._make, tx.rows(HELD, holder_id=holder_id))
    return sorted(found, key=lambda seat: alphabetical(seat.class_name))


def held_in(
    tx: Transaction, holder_id: str, class_code: str, *, lock: bool = False
) -> HeldSeat | None:
    row = tx.row(_LOCK_HELD_IN if lock else HELD_IN, holder_id=holder_id, code=class_code)
    return HeldSeat._make(row) if row else None


def add(tx: Transaction, seat: Seat) -> None:
    session_queries.add_held(tx, seat.id, seat.holder_id)
    tx.run(_INSERT, **seat._asdict())


def save(tx: Transaction, seat: Seat) -> None:
    tx.run(_RESULTS_CHANGE, seat_id=seat.id)
    tx.run(_UPDATE, seat_id=seat.id, **seat._asdict())


def note_new_order(tx: Transaction, class_id: str) -> None:
    tx.run(_ORDER_CHANGES, class_id=class_id)


def remove(tx: Transaction, seat_id: str) -> bool:
    """Whether to call it again. The seat goes at once, and its work a little at a time."""
    tx.run(_RESULTS_CHANGE, seat_id=seat_id)
    session_queries.set_holder(tx, seat_id, None)
    # A move locks its game before the seat's other rows.
    tx.run(_LOCK_GAMES, seat_id=seat_id)
    tx.run(_DELETE, seat_id=seat_id)
    if any(tx.run(statement, seat_id=seat_id) for statement in _DELETE_SOME_WORK):
        return True
    session_queries.remove(tx, seat_id)
    return False


# The browsers that wait to be let in. Each waits at one class at most.


_AT_CLASS = arrivals.c.class_id == bindparam("class_id")
_OF_BROWSER = arrivals.c.session_id == bindparam("session_id")
_WAITING = select(arrivals).where(arrivals.c.expires_at > bindparam("now"))
_ARRIVALS = _WAITING.where(_AT_CLASS).order_by(arrivals.c.expires_at, arrivals.c.id)
_OWN = _WAITING.join(classes).where(_OF_BROWSER, classes.c.code == bindparam("code"))
_ADD_ARRIVAL = insert(arrivals)
_REMOVE_ARRIVAL = delete(arrivals).where(_AT_CLASS, arrivals.c.id == bindparam("arrival_id"))
_WITHDRAW = delete(arrivals).where(_OF_BROWSER)
_FORGET_NAME = delete(arrivals).where(
    _AT_CLASS,
    arrivals.c.name_key == bindparam("name_key"),
    ~exists().where(_IN_CLASS, seats.c.name_key == bindparam("name_key"), ~_THIS),
)


def arrivals_at(tx: Transaction, class_id: str, now: int) -> list[Arrival]:
    """In the order in which they came."""
    return list(map(Arrival._make, tx.rows(_ARRIVALS, class_id=class_id, now=now)))


def arrival_of(tx: Transaction, session_id: str, class_code: str, now: int) -> Arrival | None:
    row = tx.row(_OWN, session_id=session_id, code=class_code, now=now)
    return Arrival._make(row) if row else None


def add_arrival(tx: Transaction, arrival: Arrival) -> None:
    tx.run(_ADD_ARRIVAL, **arrival._asdict())


def remove_arrival(tx: Transaction, class_id: str, arrival_id: str) -> bool:
    """Whether it was still there."""
    return bool(tx.run(_REMOVE_ARRIVAL, class_id=class_id, arrival_id=arrival_id))


def withdraw_arrival(tx: Transaction, session_id: str) -> None:
    tx.run(_WITHDRAW, session_id=session_id)


def forget_arrivals_for(tx: Transaction, seat: Seat) -> None:
    """Those with its name, unless another seat has that name too."""
    tx.run(_FORGET_NAME, class_id=seat.class_id, name_key=seat.name_key, seat_id=seat.id)
