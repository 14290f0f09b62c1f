"""The transactions in which use cases work for a player.

Locks are taken in one order: a browser's session, a class, held sessions, games, then a round.
A challenge's series and then its entries come after any game.
"""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import queries
from webapp.players.player import RETENTION_DAYS, Player


def reading(player: Player) -> AbstractContextManager[Transaction]:
    return player.site.database.read()


@contextmanager
def writing(player: Player) -> Iterator[Transaction]:
    """One of this player's changes at a time. It creates or renews their session as well."""
    # Whole days, so that all but a day's first post can leave the row alone.
    expires_at = (clock.now() // clock.DAY + RETENTION_DAYS + 1) * clock.DAY
    with player.site.database.write() as tx:
        stored = queries.find(tx, player.id, lock=True)
        if stored is None:
            player.take_new_token()
            stored = queries.add(tx, player.id, expires_at)
        player.values = dict(stored.values)
        yield tx
        if player.values != stored.values or stored.expires_at < expires_at:
            queries.save(
                tx, player.id, json.dumps(player.values), max(expires_at, stored.expires_at)
            )
    player.renewed = True
