"""Limits on how fast costly things can be made. Spend before any write, outside a transaction."""

import math

from webapp.errors import TooMany
from webapp.infra import clock
from webapp.players import counters, queries
from webapp.players.player import Player
from webapp.sentences import Message, msg, paragraph, plural

PLAYERS_PER_ADDRESS = 10
"""An address may do as much as this many players at full speed, since a school shares one."""

_NEED_NO_COOKIE = ("analyses", "checks")
"""For these, all at an address who come with no session count as one browser. A game or a class
gives its maker a cookie, so there each newcomer may well be another student."""


def spend_a_game(player: Player) -> None:
    too_many = msg("Too many new games in a short time.")
    _spend(player, "games", player.site.settings.games_per_minute, clock.MINUTE, too_many)


def spend_a_puzzle(player: Player) -> None:
    too_many = msg("Too many new puzzles in a short time.")
    _spend(player, "puzzles", player.site.settings.games_per_minute, clock.MINUTE, too_many)


def spend_an_analysis(player: Player) -> None:
    too_many = msg("Too many analyses in a short time.")
    _spend(player, "analyses", player.site.settings.analyses_per_minute, clock.MINUTE, too_many)


def spend_a_board_check(player: Player) -> None:
    too_many = msg("Too many board checks in a short time.")
    _spend(player, "checks", player.site.settings.analyses_per_minute, clock.MINUTE, too_many)


def spend_a_class(player: Player) -> None:
    too_many = msg("Too many new classes in a short time.")
    _spend(player, "classes", player.site.settings.classes_per_hour, clock.HOUR, too_many)


def spend_a_challenge(player: Player) -> None:
    too_many = msg("Too many new challenges in a short time.")
    _spend(player, "challenges", player.site.settings.challenges_per_hour, clock.HOUR, too_many)


def _spend(player: Player, counter: str, limit: int, window: int, too_many: Message) -> None:
    now = clock.now()
    with player.site.database.write() as tx:
        if queries.find(tx, player.id) is None:
            player.take_new_token()
        unknown = player.is_new and counter in _NEED_NO_COOKIE
        browser = f"new at {player.address_key}" if unknown else player.id
        allowances = {
            f"{counter}:{browser}": limit,
            f"{counter}:{player.address_key}": limit * PLAYERS_PER_ADDRESS,
        }
        wait = max(counters.wait_for(tx, name, most, now) for name, most in allowances.items())
        if wait:
            seconds = math.ceil(wait / clock.SECOND)
            advice = plural(
                "Try again in {count} second.", "Try again in {count} seconds.", seconds
            )
            raise TooMany(paragraph(too_many, advice), code="too_fast", wait_seconds=seconds)
        for name in allowances:
            counters.add(tx, name, window, now)
