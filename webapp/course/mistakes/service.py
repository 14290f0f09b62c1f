"""Collecting a learner's mistakes, and bringing each back until it is learnt."""

import secrets
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import takewhile

from webapp.course import learners
from webapp.course import queries as course_queries
from webapp.course.lessons import LESSONS
from webapp.course.mistakes import queries
from webapp.course.mistakes.cutting import Found, puzzles_from
from webapp.course.mistakes.models import OwnMistake
from webapp.course.patience import within
from webapp.course.trail import queries as trail_queries
from webapp.course.trail.stops import STOPS
from webapp.engine import saved
from webapp.engine.errors import BadSave
from webapp.games import solving
from webapp.games.listeners import at_own_start
from webapp.games.models import GameRow
from webapp.games.policy import policy_of
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.infra.solver_pool import SolversBusy
from webapp.players.player import Player
from webapp.players.queries import lock_held
from webapp.players.transactions import reading

KEPT_FOR_AN_IDEA = 5
"""So that careless games, which miss only the first ideas, push out no others."""
MOST_SEARCHED = 8
"""Of the games that have ended since the last look, the latest. The others are passed over."""
PATIENCE_SECONDS = 2.0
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
    """Collects from the games that have ended since the last call. Never in a transaction.

    What it has no time for is left for the next call.
    """
    if player.is_new:
        return
    deadline = time.monotonic() + PATIENCE_SECONDS
    with reading(player) as tx:
        learner_id = learners.learner_id(tx, player)
        games = [row for row in queries.unsearched(tx, learner_id) if _is_open(tx, row)]
    found: dict[GameRow, list[Found]] = {game: [] for game in games[MOST_SEARCHED:]}
    with suppress(SolversBusy):
        for game in games[:MOST_SEARCHED]:
            if time.monotonic() < deadline:
                found[game] = _search(player, game, deadline)
    if found:
        with player.site.database.write() as tx:
            lock_held(tx, learner_id)
            _keep(tx, learner_id, found)


@at_own_start
def _note_seat(tx: Transaction, player: Player, game: GameRow) -> None:
    """A browser's game stays in it when its student leaves, but its mistakes must not."""
    if learners.may_hold_a_seat(player):
        learner_id = learners.learner_id(tx, player, lock=True)
        if learner_id != game.session_id:
            queries.note_seated(tx, game.id, learner_id)


def _search(player: Player, game: GameRow, deadline: float) -> list[Found]:
    with reading(player) as tx:
        stored = queries.saved_game(tx, game.id)
    try:
        ask = partial(solving.ask_coach, player, puzzles_from, saved.load(stored or b""))
    except BadSave:
        return []
    return within(deadline - time.monotonic(), ask)


def _keep(tx: Transaction, learner_id: str, found: Mapping[GameRow, list[Found]]) -> None:
    # By puzzle, since playing a board again can repeat a mistake exactly.
    known = {one.original for one in queries.kept(tx, learner_id)}
    for game, puzzles in found.items():
        if not queries.note_searched(tx, learner_id, game.id):
            continue
        for turn, lesson, puzzle in puzzles:
            if puzzle not in known:
                known.add(puzzle)
                place = secrets.token_hex(8), learner_id, game.id, turn
                queries.add(tx, OwnMistake(*place, lesson, puzzle, game.updated_at, due_at=0))
    counts = Counter[str]()
    for one in sorted(queries.kept(tx, learner_id), key=_worth, reverse=True):
        counts[one.lesson] += 1
        if counts[one.lesson] > KEPT_FOR_AN_IDEA:
            queries.remove(tx, one.id)


def _due(tx: Transaction, learner_id: str) -> list[OwnMistake]:
    """Those that were missed again come first, then those of the idea that most games missed."""
    if not (kept := queries.kept(tx, learner_id)):
        return []
    reached, now = _reached(tx, learner_id), clock.now()
    # A review closes again if a teacher gives the class more time.
    open_games = {row.id for row in queries.sources(tx, learner_id) if _is_open(tx, row)}
    kept = [one for one in kept if one.lesson in reached and one.game_id in open_games]
    games = Counter(lesson for lesson, _ in {(one.lesson, one.game_id) for one in kept})
    due = (one for one in kept if one.due_at <= now)
    return sorted(due, key=lambda one: (one.missed, games[one.lesson], _worth(one)), reverse=True)


def _worth(mistake: OwnMistake) -> tuple[bool, int, int, str]:
    return mistake.missed, mistake.made_at, mistake.turn, mistake.id


def _is_open(tx: Transaction, game: GameRow) -> bool:
    policy = policy_of(tx, game)
    return policy is not None and not policy.why_no_review(game.status)


def _reached(tx: Transaction, learner_id: str) -> set[str]:
    """The lessons that were begun or tried at a stop, and those before a starred stop's."""
    reached = set(course_queries.begun(tx, learner_id))
    for record in trail_queries.records(tx, learner_id).values():
        if (stop := STOPS.get(record.stop)) and (record.tries or record.stars):
            reached.add(stop.lesson)
            if record.stars:
                earlier = takewhile(stop.lesson.__ne__, LESSONS)
                reached.update(one for one in earlier if LESSONS[one].game == stop.game)
    return reached
