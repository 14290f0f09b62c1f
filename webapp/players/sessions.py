"""Opening and saving a session, and replacing its cookie."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from webapp.infra.database import Transaction
from webapp.infra.site import Site
from webapp.players import queries
from webapp.players.player import Player, StoredSession, session_id
from webapp.players.transactions import saving_session, writing


def find(site: Site, cookie_hash: str) -> StoredSession | None:
    with site.database.read() as tx:
        return queries.with_cookie(tx, cookie_hash)


@contextmanager
def replacing_cookie(player: Player, *, also_lock: str | None = None) -> Iterator[Transaction]:
    """As `writing`. If it commits, the browser has a new cookie and its old one opens nothing."""
    token = secrets.token_urlsafe(32)
    with writing(player, also_lock=also_lock) as tx:
        yield tx
        queries.set_cookie(tx, player.id, session_id(token))
    player.old_token, player.token = player.token, token


def save_values(player: Player) -> None:
    if player.has_unsaved_values:
        with saving_session(player):
            pass


def delete(site: Site, cookie_hash: str) -> None:
    with site.database.write() as tx:
        if stored := queries.with_cookie(tx, cookie_hash):
            queries.remove(tx, stored.id)


def renew(player: Player) -> None:
    """For an accepted post that has nothing else to store."""
    if not player.only_looking:
        with writing(player):
            pass


def regenerate(player: Player) -> None:
    with replacing_cookie(player):
        pass
