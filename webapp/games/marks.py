"""The one stored mark of a finished game. Its last move asks for it, and the worker makes it.

Marks that others rank by are hurried, and go first in the order of asking. The rest are the
backlog, which goes newest first, so that no crowd of earlier games holds up a fresh one.
"""

import logging
import time
from collections.abc import Generator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Select, bindparam, exists, func, null, select, text, update

from webapp.coach.review import Review, review
from webapp.coach.scores import IdeaTally, Skill
from webapp.engine import saved
from webapp.engine.errors import BadSave
from webapp.games import queries
from webapp.games.models import GameRow
from webapp.games.policy import policy_of
from webapp.games.tables import games, marks
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.infra.site import Site
from webapp.infra.turns import end_turn
from webapp.infra.worker import Steps

PATIENCE_SECONDS = 3.0
"""The longest that a request waits for marks."""
_LOOK_AGAIN_SECONDS = 0.02
_FRESH_FOR = clock.MINUTE
_REST = 3
"""After a game that is no longer fresh, the next such waits this many times as long as it took."""
_SOLVER_SHARE = "marks"
"""They all count as one player's, and so use one solver at a time."""
_NO_MOVE_JUDGED = Review("lost", (), 0.0, ())

COLUMNS = queries.MARK_COLUMNS
# Unlike IS NOT NULL, this makes SQLite use the index.
UNMARKED = marks.c.due_at > 0
"""Of those that were hurried."""
_IN_BACKLOG = marks.c.waiting_since > bindparam("since")

_THIS = marks.c.game_id == bindparam("of_game")
_UNTRIED = marks.c.failures == 0
_READY = (
    select(
        marks.c.game_id,
        marks.c.failures,
        marks.c.waiting_since,
        marks.c.gambles.is_(None),
        func.coalesce(marks.c.saved, games.c.saved),
    )
    .outerjoin_from(marks, games, games.c.id == marks.c.game_id)
    .where(marks.c.retry_at.is_(None) | (marks.c.retry_at <= bindparam("now")))
    .limit(1)
)
_NEXT_HURRIED = _READY.where(UNMARKED).order_by(marks.c.due_at)
_NEXT_IN_BACKLOG = _READY.where(_IN_BACKLOG).order_by(marks.c.waiting_since.desc())
_GAME = queries.SUMMARIES.where(games.c.id == bindparam("of_game"))
_COMING = select(marks.c.game_id).where(_UNTRIED, UNMARKED | _IN_BACKLOG).limit(1)
_OWN_COMING = _COMING.where(exists().where(games.c.id == marks.c.game_id, queries.OWN_OR_HELD))
# Both databases spell these alike, but Core has a separate construct for each.
_REQUEST = text("""
    INSERT INTO marks (game_id, goes_with, waiting_since) VALUES (:game_id, :game_id, :now)
    ON CONFLICT DO NOTHING
""")
_HURRY = text("""
    INSERT INTO marks (game_id, goes_with, due_at) VALUES (:game_id, :game_id, :now)
    ON CONFLICT (game_id) DO UPDATE SET due_at = :now, waiting_since = NULL
    WHERE marks.gambles IS NULL AND marks.due_at IS NULL
""")
_KEEP = update(marks).where(_THIS).values(goes_with=null())
_IF_WAITING = update(marks).where(_THIS, marks.c.ideas.is_(None))
_COPY = _IF_WAITING.where(UNMARKED).values(saved=bindparam("saved"))
# A mark from before there were ideas keeps its figures, since classes were ranked by them.
_STORE = _IF_WAITING.values(
    **dict.fromkeys(("due_at", "waiting_since", "retry_at", "saved"), null()),
    **{c.name: func.coalesce(c, bindparam(c.name, type_=c.type)) for c in COLUMNS},
)
_PUT_OFF = _IF_WAITING.values(retry_at=bindparam("until"), failures=marks.c.failures + 1)
_SKILLS = msgspec.json.Decoder(tuple[Skill, ...])
_IDEAS = msgspec.json.Decoder(tuple[IdeaTally, ...])

log = logging.getLogger(__name__)


class Mark(NamedTuple):
    """A damaged game is marked as one in which no move was judged."""

    accuracy: float | None
    gambles: int
    """The needless ones, and blunders."""
    skills: tuple[Skill, ...]
    """None of them after a hint or odds, since the reasoning may have been the coach's."""
    ideas: tuple[IdeaTally, ...] | None
    """The same, by lesson. None while a mark from an earlier release still waits for them."""


class _Waiting(NamedTuple):
    game_id: str
    failures: int
    since: int | None
    """None if it was hurried."""
    first_time: bool
    """If not, it lacks only its ideas."""
    saved: bytes | None


def from_row(
    accuracy: float | None, gambles: int | None, skills: str, ideas: str | None
) -> Mark | None:
    """From `COLUMNS`. None until the game is marked."""
    if gambles is None:
        return None
    return Mark(accuracy, gambles, _SKILLS.decode(skills), _IDEAS.decode(ideas) if ideas else None)


def gambles_in(game_id: ColumnElement[str]) -> ColumnElement[int]:
    """For a feature's query. Null until the game is marked."""
    return select(marks.c.gambles).where(marks.c.game_id == game_id).scalar_subquery()


def request(tx: Transaction, finished: GameRow) -> None:
    """Puts a game in the backlog, unless it is waiting already or has its mark."""
    tx.run(_REQUEST, game_id=finished.id, now=clock.now())


def hurry(tx: Transaction, finished: GameRow) -> None:
    """The same, but ahead of the backlog, for a mark that a feature's pages wait for."""
    tx.run(_HURRY, game_id=finished.id, now=clock.now())


def keep(tx: Transaction, finished: GameRow) -> None:
    """The same, for a mark that must outlast its game. The feature that asks must sweep it."""
    hurry(tx, finished)
    tx.run(_KEEP, of_game=finished.id)
    tx.run(_COPY, of_game=finished.id, saved=finished.saved)


def awaited(*wanted: ColumnElement[bool]) -> Select[Any]:
    """A query for `wait`, from conditions that pick `marks.c.game_id` among hurried marks."""
    return select(marks.c.game_id).where(UNMARKED, _UNTRIED, exists().where(*wanted)).limit(1)


def wait(site: Site, query: Select[Any], **values: object) -> None:
    """Until those games are marked, or patience runs out. Never in a transaction."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with site.database.read() as tx:
            if not tx.row(query, **values):
                return
        end_turn()
        time.sleep(_LOOK_AGAIN_SECONDS)


def wait_for_own(site: Site, player_id: str) -> None:
    """For those of a browser's games that have just ended."""
    wait(site, _OWN_COMING, player_id=player_id, since=clock.now() - _FRESH_FOR)


def mark_games(site: Site) -> Steps:
    """The worker's job. It rests between old games, so that years of them slow no move."""
    rested_at = 0.0
    while True:
        now, began = clock.now(), time.monotonic()
        fresh, resting = now - _FRESH_FOR, began < rested_at
        with site.database.read() as tx:
            row = tx.row(_NEXT_HURRIED, now=now) or tx.row(
                _NEXT_IN_BACKLOG, now=now, since=fresh if resting else 0
            )
        if row:
            yield from _mark(site, waiting := _Waiting._make(row))
            if waiting.since and waiting.since <= fresh:
                rested_at = began + (1 + _REST) * (time.monotonic() - began)
        elif resting:
            yield rested_at - began
        else:
            return


def _mark(site: Site, waiting: _Waiting) -> Generator[float, None, None]:
    """A game that fails is put off, for twice as long each time."""
    try:
        found = yield from site.worker.wait_for(partial(_review, site, waiting))
        _store(site, waiting, found)
    except Exception:
        until = clock.now() + min(2**waiting.failures * clock.SECOND, clock.HOUR)
        with site.database.write() as tx:
            if tx.run(_PUT_OFF, of_game=waiting.game_id, until=until):
                log.exception("A game could not be marked, and will be tried again.")


def _review(site: Site, waiting: _Waiting) -> Review:
    if waiting.saved is None:
        return _NO_MOVE_JUDGED
    with suppress(BadSave):
        return site.solvers.run(_SOLVER_SHARE, review, saved.load(waiting.saved))
    log.warning("Game %s is damaged, so none of its moves is judged.", waiting.game_id)
    return _NO_MOVE_JUDGED


def _store(site: Site, waiting: _Waiting, found: Review) -> None:
    with site.database.write() as tx:
        stored = tx.row(_GAME, of_game=waiting.game_id)
        row = GameRow._make(stored) if stored else None
        skills, ideas = ((), ()) if row and row.assisted else (found.skills, found.ideas)
        if row and waiting.first_time and (policy := policy_of(tx, row)):
            policy.on_mark(tx, row, Mark(found.accuracy, found.needless_gambles, skills, ideas))
        # The mark's row is locked last. Raising takes back what the policy wrote.
        if not tx.run(
            _STORE,
            of_game=waiting.game_id,
            accuracy=found.accuracy,
            gambles=found.needless_gambles,
            skills=msgspec.json.encode(skills).decode(),
            ideas=msgspec.json.encode(ideas).decode(),
        ):
            raise LookupError("Another process has marked this game, or it has been deleted.")
