"""Seeing a run, and dealing its next puzzle. `studying.answer` takes the answers."""

import secrets
from typing import NamedTuple

from webapp.course import learners
from webapp.course import queries as course_queries
from webapp.course.mistakes import service as mistakes
from webapp.course.models import PuzzleRow
from webapp.course.practice import queries, stages
from webapp.course.practice.models import Run
from webapp.course.puzzles import Puzzle, make_puzzle
from webapp.course.studying import Attempt
from webapp.engine.board import SEED_BYTES
from webapp.errors import WrongTime
from webapp.games import queries as game_queries
from webapp.games.history import past_game
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import limits
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import Text, msg


class Standing(NamedTuple):
    run: Run
    missed: list[PuzzleRow]
    """In order, without those that went with a deleted game."""
    own_mistakes: int
    """How many are waiting."""
    can_go_on: bool


class Source(NamedTuple):
    """The game that a puzzle came from."""

    label: Text
    ended_at: int
    can_open: bool
    """A seat's mistake may be from a game that was played in another browser."""


class _Made(NamedTuple):
    lesson: str
    stage: int
    puzzle: Puzzle


def standing(player: Player, learner_id: str | None = None) -> Standing:
    """`learner_id` is the owner of a puzzle that the player has opened."""
    mistakes.catch_up(player)
    with reading(player) as tx:
        learner_id = learner_id or learners.learner_id(tx, player)
        run, waiting = queries.run_of(tx, learner_id), mistakes.waiting(tx, learner_id)
        can_go_on = bool(run.open_id or waiting or course_queries.mastered(tx, learner_id))
        return Standing(run, course_queries.missed_in_run(tx, learner_id), waiting, can_go_on)


def source_of(player: Player, row: PuzzleRow) -> Source | None:
    if row.game_id is None:
        return None
    with reading(player) as tx:
        game = queries.game_row(tx, row.game_id)
        if not (game and (past := past_game(tx, game))):
            return None
        can_open = game_queries.find(tx, player.id, game.id) is not None
    return Source(past.label, game.updated_at, can_open)


def next_puzzle(player: Player) -> Attempt:
    """The run's unanswered puzzle, or else its next. After the third miss, a new run's first."""
    mistakes.catch_up(player)
    made = None
    while True:
        with writing(player) as tx:
            learner_id = learners.learner_id(tx, player, lock=True)
            dealt = _deal(tx, learner_id, made)
            if isinstance(dealt, PuzzleRow):
                return Attempt(dealt, course_queries.course_of(tx, learner_id))
        # There must be no solving inside a transaction, so the run is read again afterwards.
        lesson, stage = dealt
        limits.spend_a_puzzle(player)
        puzzle = player.solve(make_puzzle, lesson, secrets.token_bytes(SEED_BYTES), stage)
        made = _Made(lesson, stage, puzzle)


def _deal(tx: Transaction, learner_id: str, made: _Made | None) -> PuzzleRow | tuple[str, int]:
    """The puzzle, or else the lesson and stage of one that must be made first."""
    stored, now = queries.run_of(tx, learner_id), clock.now()
    if stored.open_id and (waiting := course_queries.find(tx, stored.open_id)):
        return waiting
    run = stored if stored.is_going else Run(earlier_best=stored.best)
    if not run.dealt:
        mistakes.bring_back_missed(tx, learner_id)
    course, stage = course_queries.course_of(tx, learner_id), stages.stage_at(run.score)
    lesson, own = stages.lesson_for(stage, course.values(), now), mistakes.next_due(tx, learner_id)

    new_id, place = secrets.token_hex(8), run.dealt + 1
    # Own mistakes come first, and then take turns with the lessons.
    lessons_turn = lesson and queries.was_from_a_game(tx, learner_id, run.dealt)
    if own and not lessons_turn and queries.hold_game(tx, own.game_id):
        row = PuzzleRow(new_id, learner_id, own.lesson, None, True, own.puzzle, place=place)
        row = row._replace(mistake_id=own.id, game_id=own.game_id, turn=own.turn)
    elif lesson is None:
        too_early = msg("Mixed practice draws on lessons that you have mastered. Master one first.")
        raise WrongTime(too_early, code="nothing_mastered")
    elif made and made.stage == stage and course[made.lesson].mastered_by:
        row = PuzzleRow(new_id, learner_id, made.lesson, None, True, made.puzzle, place=place)
    else:
        return lesson, stage

    if not run.dealt:
        queries.clear(tx, learner_id)
    course_queries.add(tx, row)
    queries.save(tx, learner_id, run._replace(dealt=place, played_at=now))
    return row
