"""Classes, and the browsers that remember hosting them.

Locks are taken in one order: a browser's session, the class, seats, games, then a round.
"""

from typing import Literal, NamedTuple

from sqlalchemy import bindparam, delete, exists, insert, select, update

from webapp.infra.database import Transaction
from webapp.store import seats
from webapp.store.games import TABLES
from webapp.store.schema import classes, hosts, rounds

Key = Literal["id", "code", "host_key", "screen_key"]


class Class(NamedTuple):
    id: str
    code: str
    name: str
    host_key: str
    """The secret in the host link."""
    screen_key: str
    """The projector's address, which the whole room can read."""
    locked: bool
    generated_names: bool
    show_leaderboard: bool
    active_at: int
    """The latest join or change by the host. Play is counted from the games' own rows."""


_KEYS: tuple[Key, ...] = ("id", "code", "host_key", "screen_key")
_FIND = {key: select(classes).where(classes.c[key] == bindparam("value")) for key in _KEYS}
_LOCK = {key: query.with_for_update(key_share=True) for key, query in _FIND.items()}
_THIS = classes.c.id == bindparam("class_id")
_INSERT = insert(classes)
_UPDATE = update(classes).where(_THIS).values({name: bindparam(name) for name in Class._fields[2:]})
_DELETE = delete(classes).where(_THIS)
_IDLE = (
    select(classes.c.id)
    .where(
        classes.c.active_at <= bindparam("since"),
        ~exists().where(rounds.c.class_id == classes.c.id, rounds.c.ends_at > bindparam("since")),
        *(
            ~exists().where(
                rounds.c.class_id == classes.c.id,
                table.c.round_id == rounds.c.id,
                table.c.updated_at > bindparam("since"),
            )
            for table in TABLES
        ),
    )
    .limit(1)
    .with_for_update(key_share=True, skip_locked=True)
)

_BROWSER = hosts.c.session_id == bindparam("session_id")
_HOSTED = select(classes).join(hosts).where(_BROWSER).order_by(classes.c.active_at.desc())
_REMEMBER = insert(hosts)
_FORGET = delete(hosts).where(_BROWSER, hosts.c.class_id == bindparam("class_id"))
_FORGET_EVERYWHERE = delete(hosts).where(hosts.c.class_id == bindparam("class_id"))


def find(tx: Transaction, key: Key, value: str, *, lock: bool = False) -> Class | None:
    """Whoever changes a class, its seats or its rounds takes this `lock` first."""
    row = tx.row((_LOCK if lock else _FIND)[key], value=value)
    return Class._make(row) if row else None


def add(tx: Transaction, class_: Class) -> None:
    tx.run(_INSERT, **class_._asdict())


def save(tx: Transaction, class_: Class) -> None:
    tx.run(_UPDATE, class_id=class_.id, **class_._asdict())


def remove(tx: Transaction, class_id: str) -> None:
    """A locked class, with its seats, rounds and games."""
    for seat in seats.of_class(tx, class_id):
        seats.remove(tx, seat.id)
    tx.run(_DELETE, class_id=class_id)


def delete_an_idle_one(tx: Transaction, since: int) -> bool:
    """Whether there was a class with no join, change, move or open homework after `since`."""
    if class_id := tx.value(_IDLE, since=since):
        remove(tx, class_id)
    return class_id is not None


def hosted_by(tx: Transaction, session_id: str) -> list[Class]:
    return [Class._make(row) for row in tx.rows(_HOSTED, session_id=session_id)]


def remember(tx: Transaction, session_id: str, class_id: str) -> None:
    forget(tx, session_id, class_id)
    tx.run(_REMEMBER, session_id=session_id, class_id=class_id)


def forget(tx: Transaction, session_id: str, class_id: str) -> None:
    tx.run(_FORGET, session_id=session_id, class_id=class_id)


def forget_everywhere(tx: Transaction, class_id: str) -> None:
    tx.run(_FORGET_EVERYWHERE, class_id=class_id)
