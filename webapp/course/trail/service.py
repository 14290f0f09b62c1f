"""Seeing the trail, playing a stop, and the stars that its game earns."""

import secrets
from typing import NamedTuple

from webapp.coach.protocol import AVOIDABLE
from webapp.coach.review import Entry
from webapp.course import learners
from webapp.course import queries as course_queries
from webapp.course.mistakes import service as mistakes
from webapp.course.practice import queries as practice_queries
from webapp.course.trail import queries
from webapp.course.trail.dealing import deal_stop
from webapp.course.trail.journey import Journey
from webapp.course.trail.models import FLAWLESS, Record, stars_for
from webapp.course.trail.policy import TrailPolicy
from webapp.course.trail.stops import STOPS, Stop
from webapp.engine.board import SEED_BYTES
from webapp.engine.protocol import View
from webapp.engine.text import quoted
from webapp.errors import Missing, TooMany
from webapp.games import marks, new_games, solving
from webapp.games import queries as game_queries
from webapp.games.game import Game, get_game
from webapp.infra.database import Transaction
from webapp.infra.site import Site
from webapp.infra.worker import Steps
from webapp.players import limits
from webapp.players import queries as session_queries
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import msg


class Result(NamedTuple):
    """Of one finished game."""

    stars: int
    gambles: int | None
    """The needless ones, and blunders. None while it is being marked, or if they cost no star."""
    record: Record


def find_stop(stop_id: str) -> Stop:
    if stop := STOPS.get(stop_id):
        return stop
    missing = msg("The trail has no stop called {name}.", name=quoted(stop_id))
    raise Missing(missing, code="no_such_page")


def journey(player: Player) -> Journey:
    """It searches the latest games for mistakes, but only if one would change the next thing."""
    so_far = journey_so_far(player)
    if so_far.mistakes or not so_far.at_a_break:
        return so_far
    mistakes.catch_up(player)
    return journey_so_far(player)


def journey_with_stars(player: Player) -> Journey:
    """The same, with the third star of a game that has just been won."""
    with reading(player) as tx:
        learner_id = learners.learner_id(tx, player)
    wait_for_stars(player, learner_id)
    return journey(player)


def journey_so_far(player: Player) -> Journey:
    """As it is stored, so it waits for no solver."""
    with reading(player) as tx:
        learner_id = learners.learner_id(tx, player)
        return Journey(
            course_queries.course_of(tx, learner_id),
            queries.records(tx, learner_id),
            queries.unfinished(tx, learner_id).keys(),
            mistakes.waiting(tx, learner_id),
            practice_queries.run_of(tx, learner_id).played_at,
        )


def wait_for_stars(player: Player, learner_id: str) -> None:
    """Briefly, for a third star whose game is being marked. Never in a transaction."""
    marks.wait(player.site, queries.OPEN_CLAIM, session_id=learner_id)


def records_of(player: Player, learner_id: str) -> dict[str, Record]:
    """Whether the player may see them is for the caller to check."""
    wait_for_stars(player, learner_id)
    with reading(player) as tx:
        return queries.records(tx, learner_id)


def play(player: Player, stop: Stop) -> Game:
    """The learner's unfinished game there, or else a new one. So a repeated post starts nothing."""
    with reading(player) as tx:
        if waiting := _unfinished(tx, player, learners.learner_id(tx, player), stop):
            return waiting
    limits.spend_a_game(player)
    board = player.solve(deal_stop, stop.id, secrets.token_bytes(SEED_BYTES))
    start, policy = new_games.preview(player, board).play, TrailPolicy(stop.id)
    with writing(player) as tx:
        learner_id = learners.learner_id(tx, player, lock=True)
        if waiting := _unfinished(tx, player, learner_id, stop):
            return waiting
        if learner_id == player.person_id:
            return new_games.add_own(tx, player, start, policy, None)
        if game_queries.count(tx, learner_id) >= player.site.settings.max_games:
            full = msg("Your seat has too many games. Delete some on the history page.")
            raise TooMany(full, code="too_many_games")
        return new_games.add_held(tx, player, learner_id, start, policy)


def result_of(player: Player, game: Game) -> Result:
    """It waits for the game's mark only if the third star depends on it."""
    row = game.row
    assert row is not None
    gambles, stop = None, str(row.mode_key)
    in_reach = stars_for(game.play, row, gambles=0) == FLAWLESS
    if in_reach:
        wait_for_stars(player, row.session_id)
    with reading(player) as tx:
        if in_reach:
            gambles = queries.gambles(tx, row.id)
        record = queries.records(tx, row.session_id).get(stop, Record(stop))
    return Result(stars_for(game.play, row, gambles), gambles, record)


def first_gamble(player: Player, game: Game) -> tuple[Entry, View] | None:
    """A needless one or a blunder, with what its player saw. Raises SolversBusy."""
    for entry in solving.review_of(player, game).entries:
        if entry.judgement and entry.judgement.verdict in AVOIDABLE:
            return entry, solving.view_at(player, game, entry.turn - 1)
    return None


def award_third_stars(site: Site) -> Steps:
    """The worker's job, after marking."""
    while True:
        with site.database.read() as tx:
            claim = queries.decided_claim(tx)
        if claim is None:
            return
        game_id, learner_id, stop, gambles = claim
        with site.database.write() as tx:
            session_queries.lock_held(tx, learner_id)
            # A merge may have moved it meanwhile, and then the next round finds it again.
            if queries.remove_claim(tx, game_id, learner_id) and gambles == 0:
                queries.award(tx, learner_id, Record(stop, FLAWLESS, FLAWLESS))
        yield 0


def _unfinished(tx: Transaction, player: Player, learner_id: str, stop: Stop) -> Game | None:
    game_id = queries.unfinished(tx, learner_id).get(stop.id)
    return get_game(tx, player.id, game_id) if game_id else None
