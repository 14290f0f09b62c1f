"""The sweeps of classes. One is kept for `class_days` after its last use if set, or for good."""

from functools import partial
from typing import Any

from sqlalchemy import Column, ColumnElement, and_, bindparam, exists, func, select

from webapp.classroom.assignments.tables import assignments, own_terms
from webapp.classroom.checks.tables import check_puzzles
from webapp.classroom.classes import queries
from webapp.classroom.classes.models import Class
from webapp.classroom.classes.tables import classes
from webapp.classroom.rounds import queries as round_queries
from webapp.classroom.rounds.tables import rounds
from webapp.classroom.seats import queries as seat_queries
from webapp.classroom.seats.tables import arrivals, seats
from webapp.course.tables import progress
from webapp.games.tables import games
from webapp.infra import clock, retention
from webapp.infra.believed_time import believed_now
from webapp.infra.database import Transaction
from webapp.infra.sweeper import CUTOFF, Sweep
from webapp.players.player import Player
from webapp.players.tables import sessions
from webapp.players.transactions import reading


def _latest(time: Column[Any], *of_this_class: ColumnElement[bool]) -> ColumnElement[int]:
    latest = select(func.coalesce(func.max(time), 0)).where(*of_this_class)
    return latest.correlate(classes).scalar_subquery()


_SEATED = seats.c.class_id == classes.c.id
# A deadline counts as a use that is still to come.
_HOSTS_USES = (
    classes.c.active_at,
    _latest(rounds.c.ends_at, rounds.c.class_id == classes.c.id),
    _latest(assignments.c.deadline, assignments.c.class_id == classes.c.id),
    _latest(own_terms.c.deadline, _SEATED, own_terms.c.seat_id == seats.c.id),
    _latest(assignments.c.opens_at, assignments.c.class_id == classes.c.id),
)
_STUDENTS_USES = (
    _latest(games.c.updated_at, _SEATED, games.c.session_id == seats.c.id),
    _latest(progress.c.seen_at, _SEATED, progress.c.session_id == seats.c.id),
    _latest(check_puzzles.c.answered_at, _SEATED, check_puzzles.c.seat_id == seats.c.id),
)
_THIS = classes.c.id == bindparam("class_id")
_BY_HOST, _BY_STUDENTS = (
    select(*uses).select_from(classes).where(_THIS) for uses in (_HOSTS_USES, _STUDENTS_USES)
)

_DUE = and_(*(use <= CUTOFF for use in (*_HOSTS_USES, *_STUDENTS_USES)))
# What a removed seat has left behind, if its deletion was interrupted.
_SEATLESS = sessions.c.idle_from.is_(None) & ~exists().where(seats.c.id == sessions.c.id)

SWEEPS = (
    # Ends the rounds that ran out while the site was stopped.
    Sweep(
        rounds.c.id,
        round_queries.OVERDUE,
        lambda tx, _settings: min(believed_now(tx), clock.now()),
        round_queries.mark_ended,
    ),
    Sweep(arrivals.c.id, arrivals.c.expires_at <= CUTOFF),
    Sweep(classes.c.id, _DUE, partial(retention.cutoff, "class_days"), queries.remove),
    Sweep(sessions.c.id, _SEATLESS, clear=seat_queries.remove),
)


def note_visit(player: Player, class_: Class) -> None:
    """A visit by its host counts as a use. Students count only by their work."""
    if class_.active_at < (now := clock.now()) - retention.VISIT_STEP:
        with player.site.database.write() as tx:
            queries.note_visit(tx, class_.id, now)


def last_use(tx: Transaction, class_: Class) -> int:
    """By a person, so a deadline does not count."""
    return max(class_.active_at, *tx.row(_BY_STUDENTS, class_id=class_.id) or [0])


def kept_until(player: Player, class_id: str) -> int | None:
    site = player.site
    if not site.settings.class_days:
        return None
    with reading(player) as tx:
        used_at = max(tx.row(_BY_HOST, class_id=class_id) or [0])
        # Only if it can matter, since this reads every game of the class.
        if used_at < clock.now() - retention.VISIT_STEP:
            used_at = max(used_at, *tx.row(_BY_STUDENTS, class_id=class_id) or [0])
    return retention.kept_until(site.database, site.settings, "class_days", used_at)
