"""Removing an entry, and deleting a challenge."""

from webapp.challenges import access
from webapp.challenges.models import Visit
from webapp.challenges.queries import challenges, entries
from webapp.challenges.retention import remove_series
from webapp.players.player import Player
from webapp.players.transactions import reading


def boards_to_look_after(player: Player, visit: Visit) -> list[str]:
    """The tokens of the whole series, in order: a name on any board is in the running score."""
    access.check_maker(visit)
    with reading(player) as tx:
        return challenges.tokens_of(tx, visit.challenge.series_id)


def remove_entry(player: Player, token: str, entry_id: str) -> bool:
    """Whether it was still there. Its player keeps their game."""
    with access.changing(player, token) as (tx, visit):
        access.check_maker(visit)
        if entry := entries.find(tx, token, entry_id):
            entries.mark_removed(tx, entry.id)
    return entry is not None


def delete(player: Player, token: str) -> None:
    """With all the boards of its series. The players keep their games."""
    with access.changing(player, token) as (_, visit):
        access.check_maker(visit)
    player.site.database.delete_in_batches([visit.challenge.series_id], remove_series)
