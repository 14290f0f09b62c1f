"""Collecting a learner's mistakes, and bringing each back until it is learnt."""

from webapp.course import queries as course_queries
from webapp.course.mistakes import queries
from webapp.course.mistakes.models import OwnMistake
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players.player import Player

DAYS_TO_RETIRE = 2
REST_IF_SOLVED = 20 * clock.HOUR
"""Less than a day, so that it is there tomorrow for someone who comes a little earlier."""
REST_IF_MISSED = 10 * clock.MINUTE


def waiting(tx: Transaction, learner_id: str) -> int:
    return len(_due(tx, learner_id))


def next_due(tx: Transaction, learner_id: str) -> OwnMistake | None:
    return next(iter(_due(tx, learner_id)), None)


def answered(tx: Transaction, mistake_id: str, correct: bool) -> None:
    """It may have gone meanwhile, to make room for others."""
    if (mistake := queries.find(tx, mistake_id)) is None:
        return
    solved = mistake.solved + 1 if correct else 0
    if solved == DAYS_TO_RETIRE:
        queries.remove(tx, mistake_id)
    else:
        due_at = clock.now() + (REST_IF_SOLVED if correct else REST_IF_MISSED)
        queries.save(tx, mistake._replace(tried=mistake.tried + 1, solved=solved, due_at=due_at))


def bring_back_missed(tx: Transaction, learner_id: str) -> None:
    """For the start of a run: those that an earlier one missed need rest no longer."""
    queries.make_missed_due(tx, learner_id, clock.now())


def catch_up(player: Player) -> None:
    """Collects from the games that have ended since the last call. Never in a transaction."""


def _due(tx: Transaction, learner_id: str) -> list[OwnMistake]:
    reached, now = course_queries.begun(tx, learner_id), clock.now()
    kept = queries.kept(tx, learner_id)
    return [one for one in kept if one.due_at <= now and one.lesson in reached]
