"""A challenge's table, ranked as a round is by reasoning, and the running score of its series."""

import hashlib
import threading
from collections import Counter, defaultdict
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache, cached

from webapp.challenges.models import Challenge, Entry, Visit
from webapp.challenges.queries import entries
from webapp.games import ranking
from webapp.games.ranking import Ranked, Score, Standing
from webapp.infra import clock
from webapp.infra.solver_pool import SolversBusy
from webapp.players.player import Player
from webapp.players.transactions import reading

CROWD = 30
"""With more entries than this, unfinished games are shown as they stood up to a second ago."""
_ROWS_REMEMBERED = 5_000


class Table(NamedTuple):
    standings: list[Standing[Score]]
    entries: dict[str, Entry]
    """By id, the best first."""
    digest: str


class Points(NamedTuple):
    """One for each board on which nobody finished better."""

    first_places: int

    @property
    def order(self) -> tuple[float, ...]:
        return (-self.first_places,)


def table(player: Player, visit: Visit) -> Table:
    if visit.entrants > CROWD:
        return _shared_table(player, visit.challenge, clock.now() // clock.SECOND)
    return _read_table(player, visit.challenge)


def running_score(player: Player, visit: Visit) -> list[Standing[Points]]:
    """Each player's id here is their session's. Empty until there is a rematch."""
    challenge = visit.challenge
    if challenge.number == 1 and not visit.rematch_id:
        return []
    return _running_score(player, challenge.series_id, challenge.version)


# A crowd changes the table between any two polls, so one request a second reads it for all.
@cached(
    LRUCache(_ROWS_REMEMBERED, getsizeof=lambda table: len(table.entries) + 1),
    key=lambda _player, challenge, second: (challenge.id, challenge.version, second),
    condition=threading.Condition(),
)
def _shared_table(player: Player, challenge: Challenge, _second: int) -> Table:
    return _read_table(player, challenge)


def _read_table(player: Player, challenge: Challenge) -> Table:
    with reading(player) as tx:
        stored = entries.of_challenge(tx, challenge.id)
    by_id = {entry.id: _with_gambles(player, entry) for entry in stored}
    standings = ranking.in_order(
        (Ranked(entry.id, entry.name), _score(entry, challenge.share_explored(entry.progress)))
        for entry in by_id.values()
    )
    best_first = {row.who.id: by_id[row.who.id] for row in standings}
    return Table(standings, best_first, hashlib.sha256(repr(by_id).encode()).hexdigest())


@cached(
    LRUCache(_ROWS_REMEMBERED, getsizeof=lambda score: len(score) + 1),
    key=lambda _player, *rest: rest,
    condition=threading.Condition(),
)
def _running_score(player: Player, series_id: str, _version: int) -> list[Standing[Points]]:
    with reading(player) as tx:
        stored = entries.of_series(tx, series_id)
    boards: dict[str, list[tuple[Ranked, Score]]] = defaultdict(list)
    for entry in stored:
        if entry.finished:
            score = _score(_with_gambles(player, entry), entry.progress)
            boards[entry.challenge_id].append((Ranked(entry.session_id, entry.name), score))
    firsts = Counter(
        row.who.id for board in boards.values() for row in ranking.in_order(board) if row.place == 1
    )
    latest_names = {entry.session_id: entry.name for entry in stored}
    return ranking.in_order((Ranked(*who), Points(firsts[who[0]])) for who in latest_names.items())


def _score(entry: Entry, explored: float) -> Score:
    return ranking.score_of(
        entry.status,
        assisted=bool(entry.assisted),
        explored=explored,
        gambles=entry.gambles,
        time=entry.elapsed,
    )


def _with_gambles(player: Player, entry: Entry) -> Entry:
    """For a win whose own request has not stored them yet, or could not."""
    if entry.status == "won" and entry.gambles is None and entry.game_id:
        with suppress(SolversBusy):
            gambles = ranking.needless_gambles(player, entry.session_id, entry.game_id)
            return entry._replace(gambles=gambles)
    return entry
