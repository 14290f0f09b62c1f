"""Today's boards, playing them, and the streak."""

import hashlib
from datetime import date, datetime, timezone
from typing import NamedTuple

from webapp import games
from webapp.daily.policy import DailyPolicy, has_tried
from webapp.daily.streaks import Streak, Win, streak_of
from webapp.engine.board import SEED_BYTES, Dealt, seeded
from webapp.engine.catalog import GAMES
from webapp.engine.fields import DEFAULT_DEAL
from webapp.engine.labels import label_of
from webapp.engine.protocol import Deal
from webapp.games import Game, history_queries, loading, queries, starting
from webapp.games.row import GameRow
from webapp.infra import clock
from webapp.players.player import Player
from webapp.players.time_zones import read_zone
from webapp.players.transactions import reading, writing
from webapp.sentences import Text

_ZONE = "daily_zone"


class DailyBoard(NamedTuple):
    game: str
    label: Text
    deal: Deal
    first_try: GameRow | None
    tried: bool
    unfinished: bool
    """The first try, or a replay, is waiting to be resumed."""


class Today(NamedTuple):
    day: date
    boards: list[DailyBoard]
    streak: Streak
    zone: str
    """Such as "UTC-08:00", or "UTC" until the player gives one."""


def today(player: Player) -> Today:
    zone = _zone_of(player)
    day, boards = _date_at(clock.now(), zone), []
    key = day.isoformat()
    with reading(player) as tx:
        rows = queries.in_mode(tx, player.id, DailyPolicy.mode, key)
    for name in GAMES:
        tries = [row for row in rows if row.game == name]
        first_try = next((row for row in tries if not row.practice), None)
        unfinished = any(row.status == "playing" for row in tries)
        label, tried = label_of(_board(player, name, key)), has_tried(player, name, key)
        boards.append(DailyBoard(name, label, _deal_of(name), first_try, tried, unfinished))
    return Today(day, boards, streak(player), str(zone))


def play(player: Player, game_name: str, zone: timezone, key: str | None) -> Game:
    """Today's unfinished game, or else a new one. Every try after the first is practice."""
    day = _date_at(clock.now(), zone).isoformat()
    dealt = games.deal(player, _board(player, game_name, day))
    with writing(player) as tx:
        player.values[_ZONE] = str(zone)
        for row in queries.in_mode(tx, player.id, DailyPolicy.mode, day):
            if row.game == game_name and row.status == "playing":
                return loading.get(tx, player.id, row.id)
        replay = has_tried(player, game_name, day)
        return starting.add_own(tx, player, dealt.play, DailyPolicy(day), key, practice=replay)


def streak(player: Player) -> Streak:
    with reading(player) as tx:
        won = history_queries.first_tries_won(tx, player.id, DailyPolicy.mode)
    zone = _zone_of(player)
    wins = [Win(date.fromisoformat(day), _date_at(begun_at, zone)) for day, begun_at in won]
    return streak_of(wins, _date_at(clock.now(), zone))


def _zone_of(player: Player) -> timezone:
    """The one that their last daily game was asked for in."""
    return read_zone(player.values.get(_ZONE, ""))


def _date_at(moment: int, zone: timezone) -> date:
    return datetime.fromtimestamp(moment // clock.SECOND, zone).date()


def _board(player: Player, game_name: str, day: str) -> Dealt:
    """The game's middle preset. Without the site's secret, nobody can work one out ahead."""
    sizes = list(GAMES[game_name].PRESETS.values())
    name = f"daily {game_name} {day}".encode()
    seed = hashlib.blake2s(name, key=player.site.secret, digest_size=SEED_BYTES).digest()
    return seeded(game_name, sizes[(len(sizes) - 1) // 2], _deal_of(game_name), seed)


def _deal_of(game_name: str) -> Deal:
    return "logic" if "logic" in GAMES[game_name].DEALS else DEFAULT_DEAL
