"""What the web layer asks of sessions."""

from typing import Any

from webapp.infra.site import Site
from webapp.players import queries
from webapp.players.player import Player
from webapp.players.transactions import saving_session, writing


def stored_values(site: Site, session_id: str) -> dict[str, Any] | None:
    """None if there is no such session."""
    with site.database.read() as tx:
        stored = queries.find(tx, session_id)
    return stored.values if stored else None


def save_values(player: Player) -> None:
    if player.has_unsaved_values:
        with saving_session(player):
            pass


def delete(site: Site, session_id: str) -> None:
    with site.database.write() as tx:
        queries.remove(tx, session_id)


def renew(player: Player) -> None:
    """For an accepted post that has nothing else to store."""
    if not player.only_looking:
        with writing(player):
            pass
