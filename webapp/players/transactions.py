"""The transactions in which use cases work for a player.

Locks are taken in one order: a browser's session, a class, held sessions, games, then a round.
A challenge's series and then its entries come after any game.
"""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from webapp.errors import Refusal
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import queries
from webapp.players.player import Player
from webapp.sentences import msg


def end_of_today() -> int:
    """Use is noted in whole days, so that only a day's first request writes it."""
    return (clock.now() // clock.DAY + 1) * clock.DAY


def reading(player: Player) -> AbstractContextManager[Transaction]:
    return player.site.database.read()


@contextmanager
def writing(player: Player) -> Iterator[Transaction]:
    """One of this player's changes at a time. It creates or renews their session as well."""
    with saving_session(player) as tx:
        yield tx
        # Last, so that a post which is refused for its own reasons says those.
        if player.only_looking:
            raise Refusal(msg("Nothing was changed. To make the change, send the form again."))


@contextmanager
def saving_session(player: Player) -> Iterator[Transaction]:
    """Locks the session's row, and saves the values that changed. An error undoes those inside."""
    idle_from, before = end_of_today(), None
    try:
        with player.site.database.write() as tx:
            stored = queries.find(tx, player.id, lock=True)
            if stored is None:
                player.take_new_token()
                stored = queries.add(tx, player.id, idle_from)
            player.catch_up(stored.values)
            before = json.dumps(player.values)
            yield tx
            after = json.dumps(player.values)
            if after != player.saved_values:
                queries.save(tx, player.id, after)
            if stored.idle_from < idle_from:
                queries.note_use(tx, player.id, idle_from)
    except BaseException:
        if before:
            player.values.clear()
            player.values.update(json.loads(before))
        raise
    player.saved_values, player.renewed = after, True
