"""Locking a class when secret shared boards open, so that nobody scouts them from a second seat.

Each assignment does it once, so a host who unlocks the class afterwards is obeyed.
"""

from webapp.classroom.models import Class
from webapp.classroom.queries import assignments, classes, seats
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.infra.site import Site


def lock_if_due(tx: Transaction, class_: Class) -> Class:
    """Hold the class's row first."""
    now = clock.now()
    for assignment in assignments.due_to_lock(tx, class_.id, now):
        assignments.save(tx, assignment._replace(locks_class=False))
        if assignment.phase(now) == "open":
            class_ = lock_unless_empty(tx, class_)
    return class_


def lock_unless_empty(tx: Transaction, class_: Class) -> Class:
    """In a class that nobody has joined, every student would have to wait to be let in."""
    if seats.count(tx, class_.id):
        classes.save(tx, class_ := class_._replace(locked=True))
    return class_


def lock_due_classes(site: Site) -> None:
    """No request opens a scheduled assignment."""
    with site.database.read() as tx:
        due = assignments.classes_due_to_lock(tx, clock.now())
    for class_id in due:
        with site.database.write() as tx:
            if class_ := classes.find(tx, "id", class_id, lock=True):
                lock_if_due(tx, class_)
