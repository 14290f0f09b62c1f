"""The SQL of classes, and of the browsers that remember hosting them.

Whoever changes a class, its seats, its rounds or its assignments locks the class first.
"""

from typing import Literal, get_args

from sqlalchemy import bindparam, delete, insert, select, update

from webapp.classroom.classes.models import Class
from webapp.classroom.classes.tables import classes, hosts
from webapp.classroom.seats import queries as seat_queries
from webapp.infra.database import Transaction

Key = Literal["id", "code", "host_key", "screen_key"]

_FIND = {key: select(classes).where(classes.c[key] == bindparam("value")) for key in get_args(Key)}
_LOCK = {key: query.with_for_update(key_share=True) for key, query in _FIND.items()}
_THIS = classes.c.id == bindparam("class_id")
_INSERT = insert(classes)
_SAVED = [name for name in Class._fields[2:] if name != "results_version"]
_UPDATE = update(classes).where(_THIS).values({name: bindparam(name) for name in _SAVED})
_NOTE_VISIT = (
    update(classes)
    .where(_THIS, classes.c.active_at < bindparam("now"))
    .values(active_at=bindparam("now"))
)
_DELETE = delete(classes).where(_THIS)

_BROWSER = hosts.c.session_id == bindparam("session_id")
_HOSTED = select(classes).join(hosts).where(_BROWSER).order_by(classes.c.active_at.desc())
_REMEMBER = insert(hosts)
_FORGET = delete(hosts).where(_BROWSER, hosts.c.class_id == bindparam("class_id"))
_FORGET_EVERYWHERE = delete(hosts).where(hosts.c.class_id == bindparam("class_id"))


def find(tx: Transaction, key: Key, value: str, *, lock: bool = False) -> Class | None:
    row = tx.row((_LOCK if lock else _FIND)[key], value=value)
    return Class._make(row) if row else None


def lock(tx: Transaction, class_id: str) -> Class | None:
    return find(tx, "id", class_id, lock=True)


def add(tx: Transaction, class_: Class) -> None:
    tx.run(_INSERT, **class_._asdict())


def save(tx: Transaction, class_: Class) -> None:
    tx.run(_UPDATE, class_id=class_.id, **class_._asdict())


def note_visit(tx: Transaction, class_id: str, now: int) -> None:
    tx.run(_NOTE_VISIT, class_id=class_id, now=now)


def remove(tx: Transaction, class_id: str) -> bool:
    """Whether to call it again. Each call removes one seat, and the last removes the class."""
    lock(tx, class_id)
    if seated := seat_queries.of_class(tx, class_id):
        seat_queries.remove(tx, seated[0].id)
    else:
        tx.run(_DELETE, class_id=class_id)
    return bool(seated)


def hosted_by(tx: Transaction, session_id: str) -> list[Class]:
    return [Class._make(row) for row in tx.rows(_HOSTED, session_id=session_id)]


def remember(tx: Transaction, session_id: str, class_id: str) -> None:
    forget(tx, session_id, class_id)
    tx.run(_REMEMBER, session_id=session_id, class_id=class_id)


def forget(tx: Transaction, session_id: str, class_id: str) -> None:
    tx.run(_FORGET, session_id=session_id, class_id=class_id)


def forget_everywhere(tx: Transaction, class_id: str) -> None:
    tx.run(_FORGET_EVERYWHERE, class_id=class_id)
