"""Working through the course: seeing progress, starting a puzzle, and answering it."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from webapp.course import learners, queries
from webapp.course.answers import read_answer
from webapp.course.lessons import LESSONS, Lesson
from webapp.course.mastery import Progress
from webapp.course.mistakes import service as mistakes
from webapp.course.models import PuzzleRow
from webapp.course.practice import queries as practice_queries
from webapp.course.puzzles import Marked, make_puzzle, mark
from webapp.engine.board import SEED_BYTES
from webapp.engine.text import quoted
from webapp.errors import Missing
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import limits
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import msg

PUZZLES_KEPT = 50
"""The latest in each lesson. `Progress` remembers what the older ones added up to."""


class Attempt(NamedTuple):
    """A puzzle, and the progress of the session that owns it."""

    row: PuzzleRow
    course: dict[str, Progress]

    @property
    def progress(self) -> Progress:
        return self.course[self.row.lesson]

    def marked(self) -> Marked:
        """Only once it is answered."""
        assert self.row.answer
        return mark(self.row.puzzle, *self.row.answer)


def find_lesson(lesson_id: str) -> Lesson:
    if lesson := LESSONS.get(lesson_id):
        return lesson
    missing = msg("There is no lesson called {name}.", name=quoted(lesson_id))
    raise Missing(missing, code="no_such_page")


def course_of(player: Player) -> dict[str, Progress]:
    with reading(player) as tx:
        return queries.course_of(tx, learners.learner_id(tx, player))


def start(player: Player, lesson: Lesson) -> Attempt:
    """The unanswered puzzle in this lesson, or a new one."""
    limits.spend_a_puzzle(player)
    # Made first, in case it is needed: there must be no solving inside a transaction.
    fresh = player.solve(make_puzzle, lesson.id, secrets.token_bytes(SEED_BYTES))
    with writing(player) as tx:
        learner_id = learners.learner_id(tx, player, lock=True)
        course = queries.course_of(tx, learner_id)
        course[lesson.id] = course[lesson.id]._replace(seen_at=clock.now())
        queries.save_progress(tx, learner_id, course[lesson.id])
        if not (row := queries.unanswered(tx, learner_id, lesson.id)):
            row = PuzzleRow(secrets.token_hex(8), learner_id, lesson.id, None, False, fresh)
            queries.add(tx, row)
    return Attempt(row, course)


def load(player: Player, puzzle_id: str) -> Attempt:
    with reading(player) as tx:
        return _get(tx, player, puzzle_id)


def answer(player: Player, puzzle_id: str, safe: Iterable[str], hazard: Iterable[str]) -> Attempt:
    """Only the first answer counts. A later one changes nothing, and gets the same result."""
    attempt = load(player, puzzle_id)
    if attempt.row.answer:
        return attempt
    given = read_answer(attempt.row.puzzle, safe, hazard)
    correct, now = mark(attempt.row.puzzle, *given).correct, clock.now()
    with writing(player) as tx:
        attempt = _get(tx, player, puzzle_id, lock=True)
        if attempt.row.answer:
            return attempt
        row = attempt.row._replace(answer=given, correct=correct, answered_at=now)
        progress = attempt.progress
        if row.mistake_id:
            # It is seen again and again, and is from a game that the teacher may not see.
            mistakes.answered(tx, row.mistake_id, correct)
        else:
            progress = progress.after(correct, now)
            row = row._replace(number=progress.tried)
            queries.save_progress(tx, row.session_id, progress)
            queries.forget_up_to(tx, row.session_id, row.lesson, progress.tried - PUZZLES_KEPT)
        queries.save(tx, row)
        if row.place:
            _count_in_run(tx, row.session_id, correct, now)
    return Attempt(row, attempt.course | {row.lesson: progress})


def _count_in_run(tx: Transaction, learner_id: str, correct: bool, now: int) -> None:
    run = practice_queries.run_of(tx, learner_id)
    practice_queries.save(tx, learner_id, run._replace(score=run.score + correct, played_at=now))


def _get(tx: Transaction, player: Player, puzzle_id: str, *, lock: bool = False) -> Attempt:
    owners = learners.session_ids(tx, player, lock=lock)
    row = queries.find(tx, puzzle_id)
    if row is None or row.session_id not in owners:
        gone = msg("There is no such puzzle in this browser. Open Learn to get one of your own.")
        raise Missing(gone, code="no_such_puzzle")
    return Attempt(row, queries.course_of(tx, row.session_id))
