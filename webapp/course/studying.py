"""Working through the course: seeing progress, starting a puzzle, and answering it."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from webapp.course import learners, queries
from webapp.course.answers import read_answer
from webapp.course.lessons import LESSONS, Lesson
from webapp.course.mastery import Progress, lesson_to_refresh
from webapp.course.models import PuzzleRow
from webapp.course.puzzles import Marked, make_puzzle, mark
from webapp.engine.board import SEED_BYTES
from webapp.engine.text import quoted
from webapp.errors import Missing, WrongTime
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
    return _start(player, lesson.id, mixed=False)


def start_mixed(player: Player) -> Attempt:
    """The unanswered puzzle of mixed practice, or one from the mastered lesson that is most due."""
    with reading(player) as tx:
        learner_id = learners.learner_id(tx, player)
        waiting = [row.lesson for row in queries.unanswered(tx, learner_id).values() if row.mixed]
        due = lesson_to_refresh(queries.course_of(tx, learner_id).values(), clock.now())
    if due is None:
        too_early = msg("Mixed practice draws on lessons that you have mastered. Master one first.")
        raise WrongTime(too_early, code="nothing_mastered")
    return _start(player, waiting[0] if waiting else due, mixed=True)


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
        progress = attempt.progress.after(correct, now)
        queries.save(tx, row)
        queries.save_progress(tx, row.session_id, progress)
    return Attempt(row, attempt.course | {row.lesson: progress})


def _start(player: Player, lesson_id: str, *, mixed: bool) -> Attempt:
    limits.spend_a_puzzle(player)
    # Made first, in case it is needed: there must be no solving inside a transaction.
    fresh = player.solve(make_puzzle, lesson_id, secrets.token_bytes(SEED_BYTES))
    with writing(player) as tx:
        learner_id = learners.learner_id(tx, player, lock=True)
        course = queries.course_of(tx, learner_id)
        course[lesson_id] = progress = course[lesson_id]._replace(seen_at=clock.now())
        queries.save_progress(tx, learner_id, progress)
        if waiting := queries.unanswered(tx, learner_id).get(lesson_id):
            row = waiting._replace(mixed=mixed)
            queries.save(tx, row)
        else:
            number = progress.tried + 1
            row = PuzzleRow(secrets.token_hex(8), learner_id, lesson_id, number, mixed, fresh)
            queries.add(tx, row)
            queries.forget_up_to(tx, learner_id, lesson_id, number - PUZZLES_KEPT)
    return Attempt(row, course)


def _get(tx: Transaction, player: Player, puzzle_id: str, *, lock: bool = False) -> Attempt:
    owners = learners.session_ids(tx, player, lock=lock)
    row = queries.find(tx, puzzle_id)
    if row is None or row.session_id not in owners:
        gone = msg("There is no such puzzle in this browser. Open Learn to get one of your own.")
        raise Missing(gone, code="no_such_puzzle")
    return Attempt(row, queries.course_of(tx, row.session_id))
