"""The one stored mark of a finished game. Its last move asks for it, and the worker makes it."""

import logging
import time
from functools import partial
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Select, bindparam, exists, null, select, text, update

from webapp.coach.review import Review, review
from webapp.coach.scores import Skill
from webapp.engine import saved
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
_SOLVER_SHARE = "marks"
"""They all count as one player's, and so use one solver at a time."""

COLUMNS = marks.c["accuracy", "gambles", "skills"]
# Unlike IS NOT NULL, this makes SQLite use the index.
UNMARKED = marks.c.due_at > 0

_THIS = marks.c.game_id == bindparam("of_game")
_UNTRIED = marks.c.failures == 0
_NEXT = (
    select(*marks.c["game_id", "failures", "saved"])
    .where(UNMARKED, _UNTRIED | (marks.c.due_at <= bindparam("now")))
    .order_by(marks.c.due_at)
    .limit(1)
)
_GAME = queries.SUMMARIES.where(games.c.id == bindparam("of_game"))
# Both databases spell this alike, but Core has a separate construct for each.
_REQUEST = text("""
    INSERT INTO marks (game_id, goes_with, due_at, failures, saved)
    VALUES (:game_id, :game_id, :now, 0, :saved) ON CONFLICT DO NOTHING
""")
_KEEP = update(marks).where(_THIS).values(goes_with=null())
_IF_UNMARKED = update(marks).where(_THIS, UNMARKED)
_STORE = _IF_UNMARKED.values(
    due_at=null(), saved=null(), **{c.name: bindparam(c.name) for c in COLUMNS}
)
_PUT_OFF = _IF_UNMARKED.values(due_at=bindparam("until"), failures=marks.c.failures + 1)
_SKILLS = msgspec.json.Decoder(tuple[Skill, ...])

log = logging.getLogger(__name__)


class Mark(NamedTuple):
    accuracy: float | None
    gambles: int
    """The needless ones, and blunders."""
    skills: tuple[Skill, ...]
    """None of them after a hint or odds, since the reasoning may have been the coach's."""


def from_row(accuracy: float | None, gambles: int | None, skills: str) -> Mark | None:
    """From `COLUMNS`. None until the game is marked."""
    return None if gambles is None else Mark(accuracy, gambles, _SKILLS.decode(skills))


def gambles_in(game_id: ColumnElement[str]) -> ColumnElement[int]:
    """For a feature's query. Null until the game is marked."""
    return select(marks.c.gambles).where(marks.c.game_id == game_id).scalar_subquery()


def request(tx: Transaction, finished: GameRow) -> None:
    """Puts a game in the worker's queue, unless it is there or has its mark."""
    tx.run(_REQUEST, game_id=finished.id, now=clock.now(), saved=finished.saved)


def keep(tx: Transaction, finished: GameRow) -> None:
    """The same, for a mark that must outlast its game. The feature that asks must sweep it."""
    request(tx, finished)
    tx.run(_KEEP, of_game=finished.id)


def awaited(*wanted: ColumnElement[bool]) -> Select[Any]:
    """A query for `wait`, from conditions that pick values of `marks.c.game_id`."""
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


def mark_games(site: Site) -> Steps:
    """The worker's job. A game that fails goes to the back, for twice as long each time."""
    while True:
        with site.database.read() as tx:
            due = tx.row(_NEXT, now=clock.now())
        if due is None:
            return
        game_id, failures, game = due
        try:
            _store(site, game_id, (yield from site.worker.wait_for(partial(_review, site, game))))
        except Exception:
            until = clock.now() + min(2**failures * clock.SECOND, clock.HOUR)
            with site.database.write() as tx:
                if tx.run(_PUT_OFF, of_game=game_id, until=until):
                    log.exception("A game could not be marked, and will be tried again.")


def _review(site: Site, game: bytes) -> Review:
    return site.solvers.run(_SOLVER_SHARE, review, saved.load(game))


def _store(site: Site, game_id: str, found: Review) -> None:
    with site.database.write() as tx:
        stored, skills = tx.row(_GAME, of_game=game_id), found.skills
        if stored and (policy := policy_of(tx, row := GameRow._make(stored))):
            skills = () if row.assisted else skills
            policy.on_mark(tx, row, skills)
        figures = {"accuracy": found.accuracy, "gambles": found.needless_gambles}
        # The mark's row is locked last. Raising takes back what the policy wrote.
        if not tx.run(
            _STORE, of_game=game_id, skills=msgspec.json.encode(skills).decode(), **figures
        ):
            raise LookupError("Another process has marked this game, or it has been deleted.")
