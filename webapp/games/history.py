"""A player's past games, what they add up to, and deleting them."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from webapp.engine.catalog import GAMES
from webapp.errors import Missing
from webapp.games import queries, restarts
from webapp.games.game import Game
from webapp.games.models import GameRow, Kind, Tally, board_key
from webapp.games.policy import Policy, policy_of
from webapp.infra.database import Transaction
from webapp.players import queries as session_queries
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import Text, msg

PAGE_SIZE = 25
UNFINISHED_LISTED = 20


class PastGame(NamedTuple):
    row: GameRow
    label: Text
    badge: Text | None
    facts: Mapping[str, object]
    reviewable: bool
    deletable: bool


class Unfinished(NamedTuple):
    row: GameRow
    policy: Policy


class History(NamedTuple):
    games: list[PastGame]
    page: int
    pages: int
    total: int
    finished: int
    """How many `delete_finished` would delete."""
    tallies: list[Tally]


def unfinished(player: Player) -> list[Unfinished]:
    """The person's own, the latest first."""
    with reading(player) as tx:
        rows = queries.unfinished(tx, player.id, UNFINISHED_LISTED)
        rows.sort(key=lambda row: (row.updated_at, row.created_at), reverse=True)
        return [Unfinished(row, policy) for row in rows if (policy := policy_of(tx, row))]


def worth_resuming(player: Player) -> list[Unfinished]:
    """The same, but of those that are untouched and whose clock is waiting, only the latest."""
    games = unfinished(player)
    idle = [game for game in games if game.row.untouched and not game.policy.timed_from_start]
    return [game for game in games if game not in idle[1:]]


def id_in_progress(player: Player, preview: Game) -> str | None:
    """The latest of their own unfinished games on this board, if they have moved in one."""
    with reading(player) as tx:
        return queries.id_in_progress(tx, player.id, board_key(preview.play))


def read_page(player: Player, page: int) -> History:
    with reading(player) as tx:
        total = queries.total(tx, player.id)
        pages = max(1, math.ceil(total / PAGE_SIZE))
        page = min(page, pages)
        rows = queries.page(tx, player.id, (page - 1) * PAGE_SIZE, PAGE_SIZE)
        listed = [past for row in rows if (past := past_game(tx, row))]
        given_up = restarts.counts(tx, player)
        finished = _count_finished(tx, player, given_up)
        tallies = _tallies(tx, player, given_up)
    return History(listed, page, pages, total, finished, tallies)


def past_game(tx: Transaction, row: GameRow) -> PastGame | None:
    if not (policy := policy_of(tx, row)):
        return None
    reviewable, deletable = not policy.why_no_review(row.status), not policy.why_no_deleting()
    return PastGame(
        row, policy.label or row.label, policy.badge, policy.facts, reviewable, deletable
    )


def _tallies(tx: Transaction, player: Player, given_up: Mapping[Kind, int]) -> list[Tally]:
    """In the order in which the home page offers them. Custom and drawn boards come last."""
    by_kind = {tally.kind: tally for tally in queries.tallies(tx, player.id)}
    for kind, count in given_up.items():
        tally = by_kind.get(kind, Tally(*kind, 0, 0, None))
        by_kind[kind] = tally._replace(played=tally.played + count)
    return [
        by_kind[kind]
        for name, rules in GAMES.items()
        for preset in (*rules.PRESETS, None)
        for deal in (*rules.DEALS, None)
        if (kind := Kind(name, preset, deal)) in by_kind
    ]


def find_deletable(player: Player, game_id: str) -> PastGame | None:
    with reading(player) as tx:
        return past_game(tx, _deletable(tx, player, game_id))


def delete(player: Player, game_id: str) -> int:
    with writing(player) as tx:
        return queries.discard(tx, player.id, _deletable(tx, player, game_id))


def _deletable(tx: Transaction, player: Player, game_id: str) -> GameRow:
    """It decodes nothing, so that a damaged game can be deleted too."""
    row = queries.find(tx, player.id, game_id)
    if not (row and (policy := policy_of(tx, row))):
        gone = msg("There is no such game in this browser. It may have been deleted already.")
        raise Missing(gone, code="no_such_game")
    if refused := policy.why_no_deleting():
        raise refused
    return row


def count_finished(player: Player) -> int:
    with reading(player) as tx:
        return _count_finished(tx, player, restarts.counts(tx, player))


def _count_finished(tx: Transaction, player: Player, given_up: Mapping[Kind, int]) -> int:
    """Those that a restart ended too."""
    return queries.count_finished(tx, player.id) + sum(given_up.values())


def delete_finished(player: Player) -> int:
    def delete_one(tx: Transaction, game: tuple[str, str]) -> None:
        game_id, board_key = game
        session_queries.lock_held(tx, player.person_id)
        queries.remember_board(tx, player.id, board_key)
        queries.delete_game(tx, player.id, game_id)

    with writing(player) as tx:
        given_up = sum(restarts.counts(tx, player).values())
        restarts.forget(tx, player)
    with reading(player) as tx:
        finished = queries.finished(tx, player.id)
    player.site.database.delete_in_batches(finished, delete_one)
    return len(finished) + given_up
