"""Today's boards, playing them, and the streak."""

import hashlib
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from webapp import games
from webapp.daily.policy import DailyPolicy, has_tried
from webapp.engine.board import SEED_BYTES, Dealt, seeded
from webapp.engine.catalog import GAMES
from webapp.engine.labels import label_of
from webapp.games import Game, history_queries, loading, queries, starting
from webapp.games.row import GameRow
from webapp.infra import clock
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import Text


class Streak(NamedTuple):
    current: int
    longest: int


class DailyBoard(NamedTuple):
    game: str
    label: Text
    first_try: GameRow | None
    tried: bool
    unfinished: bool
    """The first try, or a replay, is waiting to be resumed."""


class Today(NamedTuple):
    day: date
    boards: list[DailyBoard]
    streak: Streak


def today(player: Player) -> Today:
    day, boards = _date_now(), []
    key = day.isoformat()
    with reading(player) as tx:
        rows = queries.in_mode(tx, player.id, DailyPolicy.mode, key)
    for name in GAMES:
        tries = [row for row in rows if row.game == name]
        first_try = next((row for row in tries if not row.practice), None)
        unfinished = any(row.status == "playing" for row in tries)
        label, tried = label_of(_board(player, name, key)), has_tried(player, name, key)
        boards.append(DailyBoard(name, label, first_try, tried, unfinished))
    return Today(day, boards, streak(player))


def play(player: Player, game_name: str, key: str | None) -> Game:
    """Today's unfinished game, or else a new one. Every try after the first is practice."""
    day = _date_now().isoformat()
    dealt = games.deal(player, _board(player, game_name, day))
    with writing(player) as tx:
        for row in queries.in_mode(tx, player.id, DailyPolicy.mode, day):
            if row.game == game_name and row.status == "playing":
                return loading.get(tx, player.id, row.id)
        replay = has_tried(player, game_name, day)
        return starting.add_own(tx, player, dealt.play, DailyPolicy(day), key, practice=replay)


def streak(player: Player) -> Streak:
    """Days in a row with a daily board won. Today cannot break it before it is over."""
    with reading(player) as tx:
        won = history_queries.mode_keys_won(tx, player.id, DailyPolicy.mode)
    runs: dict[date, int] = {}
    for day in sorted(map(date.fromisoformat, won)):
        runs[day] = runs.get(day - timedelta(days=1), 0) + 1
    day = _date_now()
    current = runs.get(day) or runs.get(day - timedelta(days=1), 0)
    return Streak(current, max(runs.values(), default=0))


def _date_now() -> date:
    return datetime.fromtimestamp(clock.now() // clock.SECOND, UTC).date()


def _board(player: Player, game_name: str, day: str) -> Dealt:
    """The game's middle preset. Without the site's secret, nobody can work out tomorrow's."""
    sizes = list(GAMES[game_name].PRESETS.values())
    name = f"daily {game_name} {day}".encode()
    seed = hashlib.blake2s(name, key=player.site.secret, digest_size=SEED_BYTES).digest()
    return seeded(game_name, sizes[(len(sizes) - 1) // 2], "fair", seed)
