"""The transactions in which use cases work for a player.

Locks are taken in one order: passes' sessions by id, a browser's session, a class, held sessions,
games, then a round. A challenge's series and then its entries come after any game.
"""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from webapp.errors import Refusal
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import queries
from webapp.players.player import Player, StoredSession, session_id
from webapp.sentences import msg


def end_of_today() -> int:
    """Use is noted in whole days, so that only a day's first request writes it."""
    return (clock.now() // clock.DAY + 1) * clock.DAY


def reading(player: Player) -> AbstractContextManager[Transaction]:
    return player.site.database.read()


@contextmanager
def writing(player: Player, *, also_lock: str | None = None) -> Iterator[Transaction]:
    """One of this person's changes at a time. It creates or renews their session as well.

    `also_lock` is the session of a pass that they are about to enter.
    """
    with saving_session(player, also_lock) as tx:
        yield tx
        # Last, so that a post which is refused for its own reasons says those.
        if player.only_looking:
            raise Refusal(msg("Nothing was changed. To make the change, send the form again."))


@contextmanager
def saving_session(player: Player, also_lock: str | None = None) -> Iterator[Transaction]:
    """Locks the session's row, and saves the values that changed. An error undoes those inside."""
    idle_from, before = end_of_today(), None
    try:
        with player.site.database.write() as tx:
            stored = _lock(tx, player, also_lock)
            if stored is None:
                player.take_new_token()
                stored = queries.add(tx, player.id, idle_from, session_id(player.token))
            player.become(stored)
            player.catch_up(stored.values)
            before, of_pass = json.dumps(player.values), dict(player.pass_values)
            yield tx
            after = json.dumps(player.values)
            if after != player.saved_values:
                queries.save(tx, player.id, after)
            if player.pass_values != of_pass:
                queries.save(tx, player.person_id, json.dumps(player.pass_values))
            if stored.idle_from < idle_from:
                queries.note_use(tx, player.id, idle_from)
                queries.note_use(tx, player.person_id, idle_from)
    except BaseException:
        if before:
            player.values.clear()
            player.values.update(json.loads(before))
        raise
    player.saved_values, player.renewed = after, True


def _lock(tx: Transaction, player: Player, also_lock: str | None) -> StoredSession | None:
    """Who the browser is now, since it may have been signed out while this request waited."""
    for session in [*sorted({player.person_id, also_lock or player.id} - {player.id}), player.id]:
        queries.lock_held(tx, session)
    # A statement of its own, since one that has waited for a lock sees other rows as they were.
    stored = queries.with_cookie(tx, session_id(player.token))
    if stored and stored.person_id not in (player.person_id, player.id, also_lock):
        # Another tab has just made a pass. Out of order, but no other browser can have it yet.
        queries.lock_held(tx, stored.person_id)
        return queries.with_cookie(tx, session_id(player.token))
    return stored
