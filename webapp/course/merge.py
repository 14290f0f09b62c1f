"""Two learners turn out to be one person, and both have worked on the same lesson or stop."""

from sqlalchemy import bindparam, delete, update

from webapp.course import queries
from webapp.course.mastery import OUT_OF, RIGHT, Progress
from webapp.course.tables import puzzles
from webapp.course.trail import queries as trail_queries
from webapp.infra.database import Transaction

_IN_LESSON = puzzles.c.session_id == bindparam("owner"), puzzles.c.lesson == bindparam("of_lesson")
_DROP_UNANSWERED = delete(puzzles).where(*_IN_LESSON, puzzles.c.answer.is_(None), ~puzzles.c.mixed)
# Run twice, by way of negative numbers, since each row is checked for a clash as it changes.
_RENUMBER = update(puzzles).where(*_IN_LESSON).values(number=bindparam("by") - puzzles.c.number)


def combine_lessons(tx: Transaction, source: str, target: str) -> None:
    """Gives the target the progress of both, and numbers their puzzles as one series."""
    theirs = queries.begun(tx, source)
    for own in queries.begun(tx, target).values():
        if other := theirs.get(own.lesson):
            (behind_id, behind), (ahead_id, ahead) = sorted(
                [(source, other), (target, own)], key=lambda pair: _how_far(pair[1])
            )
            tx.run(_DROP_UNANSWERED, owner=behind_id, of_lesson=own.lesson)
            for by in (0, behind.tried):
                tx.run(_RENUMBER, owner=ahead_id, of_lesson=own.lesson, by=by)
            queries.save_progress(tx, target, _combined(behind, ahead))


def combine_stars(tx: Transaction, source: str, target: str) -> None:
    """Gives the target the higher stars of the two at each stop."""
    for record in trail_queries.records(tx, source).values():
        trail_queries.add(tx, target, record)


def _how_far(one: Progress) -> tuple[bool, int, int]:
    return bool(one.mastered_by), one.latest_tries.count(RIGHT), one.seen_at or 0


def _combined(behind: Progress, ahead: Progress) -> Progress:
    """The latest tries stay those of the one ahead, so two half-runs never add up to mastery."""
    renumbered = ahead.mastered_by
    if renumbered and not ahead.brought:
        renumbered += behind.tried
    return ahead._replace(
        tried=behind.tried + ahead.tried,
        solved=behind.solved + ahead.solved,
        first_tries=(behind.first_tries + ahead.first_tries)[:OUT_OF],
        mastered_by=behind.mastered_by or renumbered,
        mastered_at=min(filter(None, (behind.mastered_at, ahead.mastered_at)), default=None),
        confirmed_at=min(filter(None, (behind.confirmed_at, ahead.confirmed_at)), default=None),
        seen_at=max(behind.seen_at or 0, ahead.seen_at or 0),
    )
