"""Students' thumbnails, each drawn once for a game and a turn."""

from collections.abc import Iterable
from contextlib import suppress

from webapp.classroom.lesson import Student
from webapp.classroom.thumbnails import Thumbnail, thumbnail
from webapp.engine import saved
from webapp.engine.errors import BadSave
from webapp.infra.database import Transaction
from webapp.store import attempts
from webapp.store.attempts import Attempt

_MOST_KEPT = 2000
# By game, so that each move replaces the picture before it.
_latest: dict[str, tuple[int, Thumbnail]] = {}


def thumbnails(tx: Transaction, students: Iterable[Student]) -> dict[str, Thumbnail | None]:
    """By seat id."""
    return {one.seat.id: _thumbnail(tx, one.latest) for one in students if one.latest}


def _thumbnail(tx: Transaction, attempt: Attempt) -> Thumbnail | None:
    turn, picture = _latest.get(attempt.game_id, (None, None))
    if turn != attempt.turn and (record := attempts.game_of(tx, attempt)):
        # One damaged game must not take the dashboard down.
        with suppress(BadSave):
            picture = thumbnail(record.game, saved.load(record.saved).view(reveal=False))
            if len(_latest) >= _MOST_KEPT:
                _latest.clear()
            _latest[record.id] = record.turn, picture
    return picture
