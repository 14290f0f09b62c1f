"""Two learners turn out to be one person, and both have a run."""

from webapp.course.practice import queries
from webapp.infra.database import Transaction


def combine_runs(tx: Transaction, source: str, target: str) -> None:
    """Keeps one run whole, with the best of both: one that is still going, or else the later."""
    runs = {owner: queries.run_of(tx, owner) for owner in (source, target)}
    dropped, kept = sorted(runs, key=lambda owner: (runs[owner].is_going, runs[owner].played_at))
    if runs[source].dealt and runs[target].dealt:
        queries.clear(tx, dropped)
        earlier_best = max(runs[kept].earlier_best, runs[dropped].best)
        queries.save(tx, kept, runs[kept]._replace(earlier_best=earlier_best))
