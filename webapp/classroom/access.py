"""From a link to its class, and to that class's rounds."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from webapp.classroom.assignments.locks import lock_if_due
from webapp.classroom.models import Class, Round
from webapp.classroom.queries import classes, rounds
from webapp.errors import Missing
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import counters
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import msg

ADDRESS_KEPT = 30 * clock.DAY


def as_host(player: Player, host_key: str) -> Class:
    """The host's use cases take the class that this gives as their credential."""
    with reading(player) as tx:
        return _find(tx, "host_key", host_key)


def as_projector(player: Player, screen_key: str) -> Class:
    with reading(player) as tx:
        return _find(tx, "screen_key", screen_key)


@contextmanager
def changing_class(player: Player, class_: Class) -> Iterator[tuple[Transaction, Class]]:
    """One of the host's changes at a time, on the class as it is now. Each counts as activity."""
    with writing(player) as tx:
        class_ = _find(tx, "host_key", class_.host_key, lock=True)
        yield tx, lock_if_due(tx, note_use(tx, player, class_))


def note_use(tx: Transaction, player: Player, class_: Class) -> Class:
    """Notes when and where a class was used. Hold its row first."""
    now = clock.now()
    # Never earlier, or a clock that is behind would bring its deletion forward.
    class_ = class_._replace(active_at=max(now, class_.active_at))
    classes.save(tx, class_)
    counters.add(tx, _meeting(player, class_), ADDRESS_KEPT, now)
    return class_


def meets_here(tx: Transaction, player: Player, class_: Class) -> bool:
    """Whether the class was lately used from this player's network address."""
    return counters.any_lately(tx, _meeting(player, class_), clock.now())


def find_round(player: Player, class_: Class, number: int) -> Round:
    with reading(player) as tx:
        if round_ := rounds.numbered(tx, class_.id, number):
            return round_
    raise Missing(msg("This class has no round {number}.", number=number), code="no_such_round")


def latest_round(player: Player, class_: Class) -> Round | None:
    with reading(player) as tx:
        return rounds.latest(tx, class_.id)


def all_rounds(player: Player, class_: Class) -> list[Round]:
    with reading(player) as tx:
        return rounds.after(tx, class_.id, 0)


def no_such_class() -> Missing:
    return Missing(
        msg(
            "There is no class at this link. Check that all of it was copied. "
            "The class may have been deleted, or its links replaced."
        ),
        code="no_such_class",
    )


def _find(tx: Transaction, key: classes.Key, value: str, *, lock: bool = False) -> Class:
    if class_ := classes.find(tx, key, value, lock=lock):
        return class_
    raise no_such_class()


def _meeting(player: Player, class_: Class) -> str:
    # Hashed, so that it says nothing once its class is deleted.
    return "met:" + hashlib.sha256(f"{class_.id} {player.address_key}".encode()).hexdigest()[:24]
