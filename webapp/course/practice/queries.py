"""The SQL of runs."""

from sqlalchemy import bindparam, delete, insert, select, update

from webapp.course.practice.models import Run
from webapp.course.practice.tables import runs
from webapp.course.tables import puzzles
from webapp.games.models import GameRow
from webapp.games.queries import SUMMARIES
from webapp.games.tables import games
from webapp.infra.database import Transaction

COPIES_KEPT = 50
"""Of the answered puzzles that came from a learner's own games in earlier runs."""

_STORED = Run._fields[:-1]
_OWN = runs.c.session_id == bindparam("learner_id")
_OWN_PUZZLE = puzzles.c.session_id == bindparam("learner_id")
_IN_RUN = _OWN_PUZZLE & puzzles.c.place.is_not(None)
_OPEN = _IN_RUN & puzzles.c.answer.is_(None)
_FIND = select(*runs.c[_STORED], select(puzzles.c.id).where(_OPEN).scalar_subquery()).where(_OWN)
_ADD, _REMOVE = insert(runs), delete(runs).where(_OWN)
_FROM_GAME = _OWN_PUZZLE & puzzles.c.game_id.is_not(None)
_WAS_FROM_GAME = select(puzzles.c.id).where(_FROM_GAME, puzzles.c.place == bindparam("at"))
_LATEST_COPIES = select(puzzles.c.id).where(_FROM_GAME).order_by(puzzles.c.answered_at.desc())
_CLEAR = (
    delete(puzzles).where(_OPEN),
    update(puzzles).where(_IN_RUN).values(place=None),
    delete(puzzles).where(
        _FROM_GAME, puzzles.c.id.not_in(_LATEST_COPIES.limit(COPIES_KEPT).correlate(None))
    ),
    _REMOVE,
)
_GAME = SUMMARIES.where(games.c.id == bindparam("game_id"))
_HOLD_GAME = _GAME.with_for_update(read=True, key_share=True)


def run_of(tx: Transaction, learner_id: str) -> Run:
    row = tx.row(_FIND, learner_id=learner_id)
    return Run._make(row) if row else Run()


def save(tx: Transaction, learner_id: str, run: Run) -> None:
    tx.run(_REMOVE, learner_id=learner_id)
    tx.run(_ADD, session_id=learner_id, **{name: getattr(run, name) for name in _STORED})


def was_from_a_game(tx: Transaction, learner_id: str, place: int) -> bool:
    return bool(tx.value(_WAS_FROM_GAME, learner_id=learner_id, at=place))


def game_row(tx: Transaction, game_id: str) -> GameRow | None:
    """Whoever owns it."""
    row = tx.row(_GAME, game_id=game_id)
    return GameRow._make(row) if row else None


def hold_game(tx: Transaction, game_id: str) -> bool:
    """Whether it still exists. If so, it cannot be deleted until the transaction ends."""
    return tx.row(_HOLD_GAME, game_id=game_id) is not None


def clear(tx: Transaction, learner_id: str) -> None:
    """Forgets the run. Its answered puzzles stay, as part of no run."""
    for statement in _CLEAR:
        tx.run(statement, learner_id=learner_id)
