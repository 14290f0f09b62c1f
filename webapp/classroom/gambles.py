"""Counting a win's needless gambles, by which a round can be ranked.

Whoever first shows the win has it reviewed, so the winning move waits for no solver.
"""

import threading
from collections.abc import Iterable
from contextlib import suppress

from cachetools import LRUCache, cached

from webapp.classroom.models import Attempt, Round
from webapp.coach.protocol import AVOIDABLE
from webapp.engine.errors import BadSave
from webapp.games import loading, solving
from webapp.players.player import Player
from webapp.players.transactions import reading


def with_gambles(player: Player, round_: Round, played: Iterable[Attempt]) -> list[Attempt]:
    """Never call this inside a transaction."""
    return [
        one._replace(gambles=_count(player, one)) if _wants_count(round_, one) else one
        for one in played
    ]


def _wants_count(round_: Round, attempt: Attempt) -> bool:
    ranked_win = attempt.number == 1 and attempt.status == "won"
    return round_.rank == "reasoning" and ranked_win and attempt.gambles is None


@cached(LRUCache(10_000), key=lambda _player, win: win.game_id, condition=threading.Condition())
def _count(player: Player, win: Attempt) -> int:
    # A damaged game, or that of a student removed just now, must not take the leaderboard down.
    with suppress(BadSave):
        with reading(player) as tx:
            game = loading.find(tx, win.seat_id, win.game_id)
        if game:
            counts = solving.review_of(player, game).counts
            return sum(counts[verdict] for verdict in AVOIDABLE)
    return 0
