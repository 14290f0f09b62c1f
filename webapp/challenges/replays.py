"""Other people's games: a ghost to race, and for those who have finished, replays to compare."""

import threading
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache, cached

from webapp.challenges import queries, service
from webapp.challenges.models import Challenge, Entry, Visit
from webapp.challenges.standings import Table
from webapp.challenges.traces import Parting, Trace, parting_of, trace_of
from webapp.coach.review import Review
from webapp.engine import saved
from webapp.engine.errors import BadSave
from webapp.errors import Missing
from webapp.games import solving
from webapp.games.game import Game, game_if_any
from webapp.games.policy import Policy
from webapp.infra.solver_pool import SolversBusy
from webapp.players.player import Player
from webapp.players.transactions import reading


class Ghost(NamedTuple):
    entry: Entry
    trace: Trace

    def progress_at(self, elapsed: int) -> float:
        return next((progress for time, progress in reversed(self.trace) if time <= elapsed), 0.0)


class Side(NamedTuple):
    entry: Entry
    game: Game
    review: Review
    trace: Trace


class Comparison(NamedTuple):
    sides: tuple[Side, Side]
    parting: Parting | None


def ghost(player: Player, visit: Visit, table: Table) -> Ghost | None:
    """The best of the other finished games."""
    others = (one for one in table.entries.values() if one.session_id != player.person_id)
    if leader := next((one for one in others if one.finished), None):
        # A race goes on without it.
        with suppress(BadSave, Missing, SolversBusy):
            return Ghost(leader, _recorded_trace(player, visit.challenge, leader))
    return None


def replay(player: Player, visit: Visit, entry_id: str) -> tuple[Entry, Game]:
    service.check_unlocked(visit)
    with reading(player) as tx:
        entry = queries.find_entry(tx, visit.challenge.id, entry_id)
    if entry is None:
        raise service.no_such_entry()
    return entry, _game_of(player, entry)


def compare(player: Player, visit: Visit, one_id: str, other_id: str) -> Comparison:
    def side(entry_id: str) -> Side:
        entry, game = replay(player, visit, entry_id)
        trace = _trace(player, visit.challenge, game)
        return Side(entry, game, solving.review_of(player, game), trace)

    one, other = side(one_id), side(other_id)
    parting = solving.ask_coach(player, parting_of, one.game.play, other.game.play)
    return Comparison((one, other), parting)


def _game_of(player: Player, entry: Entry) -> Game:
    with reading(player) as tx:
        if finished := queries.saved_game(tx, entry.id):
            return Game(saved.load(finished), Policy())
        if game := entry.game_id and game_if_any(tx, entry.session_id, entry.game_id):
            # Without its row, which is its player's business.
            return Game(game.play, game.policy)
    raise service.no_such_entry()


@cached(LRUCache(200), key=lambda *about: about[-1].id, lock=threading.Lock())
def _recorded_trace(player: Player, challenge: Challenge, finished: Entry) -> Trace:
    return _trace(player, challenge, _game_of(player, finished))


def _trace(player: Player, challenge: Challenge, game: Game) -> Trace:
    trace = solving.ask_coach(player, trace_of, game.play)
    return [(time, round(challenge.share_explored(progress), 3)) for time, progress in trace]
