"""Today's boards, playing them, and the streak."""

import hashlib
from datetime import date, tzinfo
from typing import NamedTuple

from webapp.daily import days, queries
from webapp.daily.policy import DailyPolicy, board_begun
from webapp.daily.streaks import Streak, Win, streak_of
from webapp.engine.board import SEED_BYTES, Board, Dealt, seeded
from webapp.engine.catalog import GAMES
from webapp.engine.fields import DEFAULT_DEAL
from webapp.engine.labels import label_of
from webapp.engine.protocol import Deal
from webapp.games import new_games
from webapp.games import queries as game_queries
from webapp.games.game import Game, get_game
from webapp.games.models import GameRow, board_key
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import Text

FEWEST_TO_COMPARE = 5


class Figures(NamedTuple):
    """Of everyone's first try at one board, for a player who has finished theirs."""

    played: int
    """With those who are still playing, or gave up."""
    won: int
    finished: int
    place: int | None
    """Among those who finished. None while they are few, or if the try was a repeat."""
    tied: bool
    """Someone else has the same place."""


class DailyBoard(NamedTuple):
    game: str
    label: Text
    deal: Deal
    first_try: GameRow | None
    tried: bool
    unfinished: bool
    """The first try, or a replay, is waiting to be resumed."""
    figures: Figures | None


class Today(NamedTuple):
    day: date
    boards: list[DailyBoard]
    streak: Streak
    zone: str
    """Such as "UTC-08:00", or "UTC" until the player gives one."""


def today(player: Player) -> Today:
    day = own_date(player)
    with reading(player) as tx:
        boards = [_daily_board(tx, player, name, day.isoformat()) for name in GAMES]
    return Today(day, boards, streak(player), str(days.zone_of(player)))


def own_date(player: Player) -> date:
    return days.date_at(clock.now(), days.zone_of(player))


def play(player: Player, game_name: str, zone: tzinfo, key: str | None) -> Game:
    """Today's unfinished game, or else a new one. On a board seen before, it is practice."""
    day = days.date_at(clock.now(), zone).isoformat()
    dealt = new_games.deal(player, _board(player, game_name, day))
    with writing(player) as tx:
        days.note_zone(player, zone)
        if waiting := _to_resume(_tries(tx, player, game_name, day)):
            return get_game(tx, player.id, waiting.id)
        replay = game_queries.has_seen_board(tx, player.id, board_key(dealt.play))
        return new_games.add_own(tx, player, dealt.play, DailyPolicy(day), key, practice=replay)


def streak(player: Player) -> Streak:
    with reading(player) as tx:
        won = queries.streak_wins(tx, player.person_id)
    zone = days.zone_of(player)
    wins = [Win(date.fromisoformat(day), days.date_at(begun_at, zone)) for day, begun_at in won]
    return streak_of(wins, own_date(player))


def adds_to_streak(player: Player, game_id: str) -> bool:
    with reading(player) as tx:
        counts = queries.is_streak_win(tx, player.person_id, game_id)
    return counts and streak(player).current > 0


def figures(player: Player, game_name: str, day: str) -> Figures | None:
    with reading(player) as tx:
        return _figures(tx, day, _first_try(_tries(tx, player, game_name, day)))


@new_games.occasion
def _policy_for(player: Player, board: Board) -> DailyPolicy | None:
    """Today's board is the daily by its link too, or a friend's link would spoil the first try."""
    for day in map(date.isoformat, days.possible_dates(player, clock.now())):
        if board == _board(player, board.game, day):
            return DailyPolicy(day)
    return None


def _daily_board(tx: Transaction, player: Player, game_name: str, day: str) -> DailyBoard:
    tries, begun = _tries(tx, player, game_name, day), board_begun(player, game_name, day)
    tried = any(not row.untouched for row in tries) or bool(
        begun and game_queries.has_seen_board(tx, player.id, begun)
    )
    first_try = _first_try(tries)
    return DailyBoard(
        game_name,
        label_of(_board(player, game_name, day)),
        _deal_of(game_name),
        first_try=first_try,
        tried=tried,
        unfinished=_to_resume(tries) is not None,
        figures=_figures(tx, day, first_try),
    )


def _figures(tx: Transaction, day: str, first_try: GameRow | None) -> Figures | None:
    if first_try is None or first_try.status == "playing":
        return None
    played, won, finished, ahead, level = queries.figures(tx, day, first_try.id)
    if first_try.repeated or finished < FEWEST_TO_COMPARE:
        return Figures(played, won, finished, place=None, tied=False)
    return Figures(played, won, finished, place=ahead + 1, tied=level > 1)


def _first_try(tries: list[GameRow]) -> GameRow | None:
    return next((row for row in tries if not row.practice), None)


def _tries(tx: Transaction, player: Player, game_name: str, day: str) -> list[GameRow]:
    """The first try comes first. A start that was left untouched is no try, so it comes last."""
    rows = queries.of_day(tx, player.person_id, day)
    return sorted(
        (row for row in rows if row.game == game_name),
        key=lambda row: (row.untouched, row.repeated, row.status == "playing", row.created_at),
    )


def _to_resume(tries: list[GameRow]) -> GameRow | None:
    """Not an untouched start whose place another game has taken."""
    playing = (row for row in tries if row.status == "playing")
    return next(
        (row for row in playing if row is tries[0] or row.practice or not row.untouched), None
    )


def _board(player: Player, game_name: str, day: str) -> Dealt:
    """The game's middle preset. Without the site's secret, nobody can work one out ahead."""
    sizes = list(GAMES[game_name].PRESETS.values())
    name = f"daily {game_name} {day}".encode()
    seed = hashlib.blake2s(name, key=player.site.secret, digest_size=SEED_BYTES).digest()
    return seeded(game_name, sizes[(len(sizes) - 1) // 2], _deal_of(game_name), seed)


def _deal_of(game_name: str) -> Deal:
    return "logic" if "logic" in GAMES[game_name].DEALS else DEFAULT_DEAL
