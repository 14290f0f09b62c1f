"""All that is stored of one person, for them to take away.

Only named columns are read, so that it holds no secret board, no code, and nobody else's data.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, NamedTuple

from sqlalchemy import Boolean, ColumnElement, Select, bindparam, func, select

from webapp.challenges import queries as challenge_queries
from webapp.challenges.tables import challenges, series
from webapp.classroom.assignments import work_states
from webapp.classroom.checks import queries as check_queries
from webapp.classroom.classes.tables import classes, hosts
from webapp.classroom.seats import queries as seat_queries
from webapp.classroom.seats.tables import arrivals, seats
from webapp.course.mistakes import service as mistakes
from webapp.course.mistakes.tables import own_mistakes
from webapp.course.practice import queries as practice_queries
from webapp.course.tables import keepers, progress, puzzles
from webapp.course.trail.tables import stars
from webapp.daily import days
from webapp.engine.errors import BadSave
from webapp.games import history, restarts
from webapp.games import queries as game_queries
from webapp.games.game import Game, game_if_any
from webapp.games.tables import known_boards
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import passes
from webapp.players.limits import too_fast
from webapp.players.player import Player
from webapp.players.transactions import reading
from webapp.sentences import msg

Record = dict[str, Any]

_OWNER: ColumnElement[str] = bindparam("owner_id")
_LESSONS = (
    select(*progress.c["lesson", "tried", "solved", "seen_at", "mastered_at"])
    .where(progress.c.session_id == _OWNER)
    .order_by(progress.c.lesson)
)
# An unanswered puzzle is no work yet, and in mixed practice its lesson is a secret.
_PUZZLES = (
    select(*puzzles.c["lesson", "number", "puzzle", "answer", "correct", "answered_at"])
    .add_columns(puzzles.c.game_id)
    .where(puzzles.c.session_id == _OWNER, puzzles.c.answer.is_not(None))
    .order_by(puzzles.c.lesson, func.coalesce(puzzles.c.number, 0), puzzles.c.answered_at)
)
_STARS = (
    select(*stars.c["stop", "stars", "tries", "played_at"])
    .where(stars.c.session_id == _OWNER)
    .order_by(stars.c.stop)
)
# Not their boards, since a game's board is secret again if its teacher gives more time.
_OWN_MISTAKES = (
    select(*own_mistakes.c["game_id", "turn", "lesson", "made_at", "due_at", "tried", "solved"])
    .where(own_mistakes.c.session_id == _OWNER)
    .order_by(*own_mistakes.c["made_at", "turn", "id"])
)
# Not the boards' keys, from which a small secret board could be worked out.
_BOARDS_SEEN = select(func.count()).where(known_boards.c.session_id == _OWNER)
_CLASSES = (
    select(*classes.c["name", "code", "active_at"])
    .join(hosts)
    .where(hosts.c.session_id == _OWNER)
    .order_by(classes.c.name, classes.c.code)
)
_CHALLENGES = (
    select(challenges.c.id.label("token"), challenges.c.game, *series.c["maker_name", "used_at"])
    .join_from(challenges, series)
    .where(series.c.maker_id == _OWNER, challenges.c.number == 1)
    .order_by(series.c.used_at, series.c.id)
)
_WAITING = (
    select(classes.c.name.label("class"), *arrivals.c["name", "expires_at"])
    .join_from(arrivals, classes)
    .where(arrivals.c.session_id == _OWNER)
)
_KEPT_SEATS = (
    select(classes.c.name.label("class"), seats.c.name)
    .join_from(seats, classes)
    .join(keepers, keepers.c.session_id == seats.c.id)
    .where(keepers.c.person_id == _OWNER)
    .order_by(classes.c.name, seats.c.name)
)
_ENTRY_FLAGS = ("assisted", "carried", "seen", "removed")
_exporting: dict[str, Player] = {}


class ExportedGame(NamedTuple):
    past: history.PastGame
    game: Game | None
    """None if it is damaged."""


@contextmanager
def one_at_a_time(player: Player) -> Iterator[None]:
    """For each person, since thousands of games take seconds of the core that everyone shares."""
    if _exporting.setdefault(player.person_id, player) is not player:
        raise too_fast(msg("Your last download is still being prepared."), 10 * clock.SECOND)
    try:
        yield
    finally:
        del _exporting[player.person_id]


def records(player: Player) -> Record:
    """Everything but the games. Times are in seconds since 1970."""
    person_id = player.person_id
    mistakes.catch_up(player)
    with reading(player) as tx:
        made_at, browsers = passes.made_at(tx, person_id), passes.browsers_of(tx, person_id)
        return {
            "exported_at": clock.now() / clock.SECOND,
            "pass": made_at and {"made_at": made_at / clock.SECOND, "browsers": len(browsers)},
            "time_zone": str(days.zone_of(player)),
            **_learning(tx, person_id),
            "other_boards_seen": tx.value(_BOARDS_SEEN, owner_id=person_id),
            "games_restarted": [
                kind._asdict() | {"count": count}
                for kind, count in restarts.counts(tx, player).items()
            ],
            "classes": _records(tx, _CLASSES, person_id),
            "challenges": _records(tx, _CHALLENGES, person_id),
            "challenge_entries": _entries(tx, person_id),
            "seats": [
                {
                    "class": seat.class_name,
                    "name": seat.name,
                    **_learning(tx, seat.id),
                    "checks": _check_answers(tx, seat.id),
                }
                for seat in seat_queries.held_by(tx, player.id)
            ],
            "lessons_kept_from": _records(tx, _KEPT_SEATS, person_id),
            "waiting": _records(tx, _WAITING, player.id),
        }


def games(player: Player) -> Iterator[ExportedGame]:
    """Those of the history, decoded one at a time."""
    with reading(player) as tx:
        rows = game_queries.page(tx, player.id, 0, game_queries.total(tx, player.id))
    for row in rows:
        with reading(player) as tx:
            try:
                game = game_if_any(tx, player.id, row.id)
            except BadSave:
                game = None
            past = history.past_game(tx, game.row if game and game.row else row)
        if past:
            yield ExportedGame(past, game)


def _learning(tx: Transaction, session_id: str) -> Record:
    answered = _records(tx, _PUZZLES, session_id)
    for one in answered:
        one["puzzle"] = json.loads(one["puzzle"])
        one["answer"] = dict(zip(("safe", "hazard"), json.loads(one["answer"]), strict=True))
    run = practice_queries.run_of(tx, session_id)
    practice = {name: getattr(run, name) for name in ("score", "misses", "best")}
    return {
        "lessons": _records(tx, _LESSONS, session_id),
        "puzzles": answered,
        "stars": _records(tx, _STARS, session_id),
        "practice": practice | {"played_at": run.played_at / clock.SECOND} if run.dealt else None,
        "own_mistakes": _records(tx, _OWN_MISTAKES, session_id),
    }


def _check_answers(tx: Transaction, seat_id: str) -> list[Record]:
    """Until a check is over, nothing says which were right, or which lessons they need."""
    return [
        {
            "assignment": assignment.number,
            "number": one.number,
            "lesson": one.lesson if work.is_over else None,
            "puzzle": asdict(one.puzzle),
            "answer": one.answer._asdict(),
            "correct": one.correct if work.is_over else None,
            "answered_at": one.answered_at / clock.SECOND,
        }
        for assignment, work in work_states.tasks(tx, seat_id, clock.now())
        if assignment.check
        for one in check_queries.of_work(tx, assignment.id, seat_id)
        if one.answer and one.answered_at
    ]


def _entries(tx: Transaction, person_id: str) -> list[Record]:
    return [
        {
            "token": entry.challenge_id,
            **{name: getattr(entry, name) for name in ("name", "game_id", "status", "turn")},
            **{name: bool(getattr(entry, name)) for name in _ENTRY_FLAGS},
            "started_at": entry.started_at / clock.SECOND,
            "seconds": entry.elapsed / clock.SECOND,
            "gambles": entry.gambles,
        }
        for entry in challenge_queries.entries_of(tx, person_id)
    ]


def _records(tx: Transaction, query: Select[Any], owner_id: str) -> list[Record]:
    def shown(name: str, value: Any) -> Any:
        if value is not None and name.endswith("_at"):
            return value / clock.SECOND
        # SQLite gives a Boolean as a number.
        return bool(value) if isinstance(query.selected_columns[name].type, Boolean) else value

    names = query.selected_columns.keys()
    return [
        {name: shown(name, value) for name, value in zip(names, row, strict=True)}
        for row in tx.rows(query, owner_id=owner_id)
    ]
