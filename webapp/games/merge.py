"""Two players turn out to be one person, and both have played the same board."""

from contextlib import suppress

from webapp.engine import saved
from webapp.engine.errors import BadSave
from webapp.games import queries
from webapp.games.models import GameRow
from webapp.infra.database import Transaction


def mark_repeats_between(tx: Transaction, one: str, other: str) -> dict[str, int]:
    """The games of each that ended once the other had seen their board, as if in one browser.

    Gives the moment when each try at a board of both began, by its game's id.
    """
    rows = queries.on_shared_boards(tx, one, other) + queries.on_shared_boards(tx, other, one)
    begun_at = {row.id: _begun_at(row) for row in rows if row.shows_its_board}
    first_seen: dict[tuple[str, str | None], int] = {}
    for row in rows:
        if row.id in begun_at:
            key = row.session_id, row.board_key
            first_seen[key] = min(begun_at[row.id], first_seen.get(key, begun_at[row.id]))
    for row in rows:
        seen = first_seen.get((other if row.session_id == one else one, row.board_key))
        if row.status != "playing" and seen is not None and seen <= row.updated_at:
            queries.change(tx, row, repeated=True)
    # Nothing says when those boards were seen, so it may have been first.
    queries.mark_known_to(tx, one, other)
    queries.mark_known_to(tx, other, one)
    return begun_at


def _begun_at(row: GameRow) -> int:
    """At its first move. Help has no stored time, so a game with help counts from its start."""
    if row.turn and not (row.assisted or row.practice):
        with suppress(BadSave):
            play = saved.load(row.saved)
            return play.started_at + next((at for _, at in play.moves()), 0)
    return row.created_at
