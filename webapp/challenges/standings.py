"""A challenge's table, ranked as a round is by reasoning, and the running score of its series."""

import hashlib
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from cachetools import LRUCache, cached

from webapp.challenges import queries
from webapp.challenges.models import Challenge, Entry, Visit
from webapp.games import marks
from webapp.games.ranking import Ranked, Score, Standing, in_order, score_of
from webapp.infra import clock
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
    """One for each board whose table a finished game of theirs leads, having explored something."""

    first_places: int

    @property
    def order(self) -> tuple[float, ...]:
        return (-self.first_places,)


class Series(NamedTuple):
    """Both are empty until there is a rematch."""

    tokens: list[str]
    score: list[Standing[Points]]
    """Each player's id here is their session's."""


class _Finished(NamedTuple):
    """What of a series changes only with its version, or with a mark."""

    tokens: list[str]
    names: dict[str, str]
    """By session id."""
    leaders: list[Entry]
    """The best finished games of each board."""
    contested: set[str]
    """The boards where those are losses, which an unfinished game can be ahead of."""


def wait_for_marks(player: Player, token: str) -> None:
    marks.wait(player.site, queries.AWAITED, token=token)


def table(player: Player, visit: Visit) -> Table:
    if visit.entrants > CROWD:
        return _shared_table(player, visit.challenge, (clock.now() // clock.SECOND, visit.unmarked))
    return _read_table(player, visit.challenge)


def series(player: Player, visit: Visit) -> Series:
    challenge = visit.challenge
    if challenge.number == 1 and not visit.rematch_id:
        return Series([], [])
    version = challenge.version, visit.unmarked
    tokens, names, leaders, contested = _finished(player, challenge.series_id, version)
    furthest: dict[str, float] = {}
    if contested:
        with reading(player) as tx:
            furthest = {token: queries.furthest_unfinished(tx, token) for token in contested}
    points = Counter(
        one.session_id for one in leaders if one.progress >= furthest.get(one.challenge_id, 0)
    )
    score = in_order((Ranked(*who), Points(points[who[0]])) for who in names.items())
    return Series(tokens, score)


# A crowd changes the table between any two polls, so one request a second reads it for all.
@cached(
    LRUCache(_ROWS_REMEMBERED, getsizeof=lambda table: len(table.entries) + 1),
    key=lambda _player, challenge, moment: (challenge.id, challenge.version, moment),
    condition=threading.Condition(),
)
def _shared_table(player: Player, challenge: Challenge, _moment: object) -> Table:
    return _read_table(player, challenge)


def _read_table(player: Player, challenge: Challenge) -> Table:
    with reading(player) as tx:
        by_id = {entry.id: entry for entry in queries.entries_in(tx, challenge.id)}
    standings = _standings(challenge, by_id.values())
    best_first = {row.who.id: by_id[row.who.id] for row in standings}
    return Table(standings, best_first, hashlib.sha256(repr(by_id).encode()).hexdigest())


@cached(
    LRUCache(_ROWS_REMEMBERED, getsizeof=lambda finished: sum(map(len, finished)) + 1),
    key=lambda _player, *rest: rest,
    condition=threading.Condition(),
)
def _finished(player: Player, series_id: str, _version: object) -> _Finished:
    with reading(player) as tx:
        boards, stored = queries.of_series(tx, series_id), queries.entries_in_series(tx, series_id)
    by_board: dict[str, list[Entry]] = defaultdict(list)
    for entry in stored:
        by_board[entry.challenge_id].append(entry)
    leaders = [one for board in boards for one in _leaders(board, by_board[board.id])]
    lost = {one.challenge_id for one in leaders if one.status == "lost"}
    return _Finished(
        [board.id for board in boards],
        {entry.session_id: entry.name for entry in stored},
        leaders,
        lost & {entry.challenge_id for entry in stored if not entry.finished},
    )


def _leaders(challenge: Challenge, played: list[Entry]) -> list[Entry]:
    by_id = {one.id: one for one in played if one.finished}
    rows = _standings(challenge, by_id.values())
    return [by_id[row.who.id] for row in rows if row.place == 1 and row.score.explored]


def _standings(challenge: Challenge, played: Iterable[Entry]) -> list[Standing[Score]]:
    return in_order((Ranked(one.id, one.name), _score(challenge, one)) for one in played)


def _score(challenge: Challenge, entry: Entry) -> Score:
    return score_of(
        entry.status,
        assisted=bool(entry.assisted),
        explored=challenge.share_explored(entry.progress),
        gambles=entry.gambles,
        time=entry.elapsed,
        unmarked=entry.unmarked,
    )
