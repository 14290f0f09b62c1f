"""What the owner of a site can do from a terminal: list every class, and recover one."""

from typing import NamedTuple

from sqlalchemy import select

from webapp.classroom.classes import queries, retention
from webapp.classroom.classes.models import Class
from webapp.classroom.classes.service import with_new_links
from webapp.classroom.classes.tables import classes
from webapp.classroom.codes import read_code
from webapp.classroom.seats import queries as seat_queries
from webapp.engine.text import quoted
from webapp.errors import Missing
from webapp.infra import clock
from webapp.infra.database import Database
from webapp.sentences import msg

_ALL = select(classes).order_by(classes.c.code)


class Listing(NamedTuple):
    code: str
    name: str
    seats: int
    used_at: int


def every_class(database: Database) -> list[Listing]:
    """The one that was used last comes first."""
    with database.read() as tx:
        found = [
            Listing(one.code, one.name, seat_queries.count(tx, one.id), retention.last_use(tx, one))
            for one in map(Class._make, tx.rows(_ALL))
        ]
    return sorted(found, key=lambda one: -one.used_at)


def recover(database: Database, typed_code: str) -> Class:
    """It counts as a use, so that no retention period ends while the link is on its way."""
    with database.write() as tx:
        if class_ := queries.find(tx, "code", read_code(typed_code), lock=True):
            return with_new_links(tx, class_._replace(active_at=max(clock.now(), class_.active_at)))
    raise Missing(
        msg(
            "No class has the code {code}. Leave out --recover to list the classes.",
            code=quoted(typed_code),
        ),
        code="no_such_class",
    )
