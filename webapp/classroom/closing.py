"""What is stored once a round is over: that it has ended, and the class's totals."""

from contextlib import suppress

from webapp.classroom import results
from webapp.classroom.models import Round
from webapp.classroom.queries import classes, rounds, seats, totals
from webapp.classroom.tables import rounds as rounds_table
from webapp.errors import Unavailable
from webapp.infra import clock
from webapp.infra.believed_time import believed_now
from webapp.infra.site import Site
from webapp.infra.sweeper import Sweep
from webapp.infra.worker import carrying_on

OVERDUE_ROUNDS = Sweep(
    rounds_table.c.id,
    rounds.OVERDUE,
    lambda tx, _settings: min(believed_now(tx), clock.now()),
    rounds.mark_ended,
)
"""Those that ran out while the site was stopped."""


def store_totals(site: Site, ended: Round) -> None:
    """They only save work. If the site is busy or a mark is missing, later totals take these in."""
    with suppress(Unavailable):
        with site.database.read() as tx:
            scores = results.scores_through(tx, ended.class_id, ended.number)
            if totals.exist(tx, ended) or any(score.unmarked for score in scores.values()):
                return
        with site.database.write() as tx:
            if classes.find(tx, "id", ended.class_id, lock=True) and not totals.exist(tx, ended):
                for seat in seats.of_class(tx, ended.class_id):
                    if seat.id in scores:
                        totals.add(tx, ended, seat.id, scores[seat.id])


def close_rounds_that_ran_out(site: Site) -> None:
    """Only in the last hour, so that a clock that leaps ahead ends no round for good."""
    with site.database.read() as tx:
        due = rounds.ran_out_between(tx, clock.now() - clock.HOUR, clock.now())
    for round_id in due:
        with carrying_on():
            with site.database.write() as tx:
                round_ = rounds.find(tx, round_id, lock="update")
                if not (round_ and round_.phase(clock.now()) == "ended"):
                    continue
                rounds.mark_ended(tx, round_id)
            store_totals(site, round_)
