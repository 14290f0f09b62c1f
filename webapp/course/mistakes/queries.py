"""The SQL of own mistakes."""

from typing import Any

import msgspec
from sqlalchemy import (
    ColumnElement,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    union_all,
    update,
)

from webapp.course.mistakes.models import OwnMistake
from webapp.course.mistakes.tables import own_mistakes, searched_games, seated_games
from webapp.course.puzzles import Puzzle
from webapp.games.marks import gambles_in
from webapp.games.models import GameRow
from webapp.games.queries import SUMMARIES
from webapp.games.tables import games
from webapp.infra import clock
from webapp.infra.database import Transaction

RECENT_GAMES, RECENT_DAYS = 40, 45
"""No earlier game is searched."""

_THIS = own_mistakes.c.id == bindparam("mistake_id")
_OWN = own_mistakes.c.session_id == bindparam("learner_id")
_FIND, _KEPT = select(own_mistakes).where(_THIS), select(own_mistakes).where(_OWN)
_ADD, _REMOVE = insert(own_mistakes), delete(own_mistakes).where(_THIS)
_CHANGING = ("due_at", "tried", "solved")
_SAVE = update(own_mistakes).where(_THIS).values({name: bindparam(name) for name in _CHANGING})
_BRING_BACK = (
    update(own_mistakes)
    .where(_OWN, own_mistakes.c.solved == 0, own_mistakes.c.due_at > bindparam("now"))
    .values(due_at=bindparam("now"))
)

_LEARNER: ColumnElement[str] = bindparam("learner_id")
_SEATED = seated_games.c.game_id == games.c.id
# Practice begins with another game's moves, whose mistakes it would repeat.
_ENDED = select(games.c.id, games.c.updated_at).where(
    games.c.status != "playing", ~games.c.practice, games.c.updated_at > bindparam("since")
)
_ended = union_all(
    _ENDED.where(games.c.session_id == _LEARNER, ~exists().where(_SEATED)),
    _ENDED.where(_SEATED, seated_games.c.seat_id == _LEARNER),
).subquery()
_LATEST = select(_ended.c.id).order_by(_ended.c.updated_at.desc()).limit(bindparam("most"))
_UNSEARCHED = SUMMARIES.where(
    games.c.id.in_(_LATEST),
    ~exists().where(searched_games.c.game_id == games.c.id),
    # A game that has no mark yet may have a gamble.
    func.coalesce(gambles_in(games.c.id), 1) > 0,
).order_by(games.c.updated_at.desc(), games.c.id)
_THIS_GAME = games.c.id == bindparam("game_id")
_HOLD_UNSEARCHED = _UNSEARCHED.where(_THIS_GAME).with_for_update(
    read=True, key_share=True, of=games
)
_SAVED = select(games.c.saved).where(_THIS_GAME)
_SOURCES = SUMMARIES.where(games.c.id.in_(select(own_mistakes.c.game_id).where(_OWN)))
_NOTE_SEARCHED, _NOTE_SEATED = insert(searched_games), insert(seated_games)


def find(tx: Transaction, mistake_id: str) -> OwnMistake | None:
    row = tx.row(_FIND, mistake_id=mistake_id)
    return _decoded(row) if row else None


def kept(tx: Transaction, learner_id: str) -> list[OwnMistake]:
    return list(map(_decoded, tx.rows(_KEPT, learner_id=learner_id)))


def add(tx: Transaction, mistake: OwnMistake) -> None:
    values = mistake._asdict()
    tx.run(_ADD, puzzle=msgspec.json.encode(values.pop("original")).decode(), **values)


def save(tx: Transaction, mistake: OwnMistake) -> None:
    tx.run(_SAVE, mistake_id=mistake.id, **{name: getattr(mistake, name) for name in _CHANGING})


def remove(tx: Transaction, mistake_id: str) -> None:
    tx.run(_REMOVE, mistake_id=mistake_id)


def make_missed_due(tx: Transaction, learner_id: str, now: int) -> None:
    tx.run(_BRING_BACK, learner_id=learner_id, now=now)


def sources(tx: Transaction, learner_id: str) -> list[GameRow]:
    """The games that the kept mistakes came from."""
    return list(map(GameRow._make, tx.rows(_SOURCES, learner_id=learner_id)))


def unsearched(tx: Transaction, learner_id: str) -> list[GameRow]:
    """The learner's recent games that may yet give a puzzle, the latest first."""
    return list(map(GameRow._make, tx.rows(_UNSEARCHED, **_recent(learner_id))))


def saved_game(tx: Transaction, game_id: str) -> bytes | None:
    saved: bytes | None = tx.value(_SAVED, game_id=game_id)
    return saved


def note_searched(tx: Transaction, learner_id: str, game_id: str) -> bool:
    """False if it has been meanwhile, or is no longer the learner's. Lock the learner first."""
    if tx.row(_HOLD_UNSEARCHED, game_id=game_id, **_recent(learner_id)) is None:
        return False
    tx.run(_NOTE_SEARCHED, game_id=game_id)
    return True


def note_seated(tx: Transaction, game_id: str, seat_id: str) -> None:
    tx.run(_NOTE_SEATED, game_id=game_id, seat_id=seat_id)


def _recent(learner_id: str) -> dict[str, object]:
    since = clock.now() - RECENT_DAYS * clock.DAY
    return {"learner_id": learner_id, "since": since, "most": RECENT_GAMES}


def _decoded(row: tuple[Any, ...]) -> OwnMistake:
    stored = dict(zip(OwnMistake._fields, row, strict=True))
    stored["original"] = msgspec.json.decode(stored["original"], type=Puzzle)
    return OwnMistake(**stored)
