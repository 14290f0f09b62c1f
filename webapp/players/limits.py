"""Limits on how fast a browser can make costly things, and guess codes.

Call these before any write, outside a transaction. None of them sleeps, or shuts out a school.
"""

import math
import sys
from collections.abc import Callable
from typing import Literal, TypeVar

from webapp.errors import TooMany
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import counters
from webapp.players.player import Player
from webapp.players.sessions import renew
from webapp.players.transactions import reading, writing
from webapp.sentences import Message, msg, paragraph, plural

PLAYERS_PER_ADDRESS = 10
"""An address may do as much as this many players at full speed, since a school shares one."""
# Wrong guesses in a minute: from one browser, and then from one address.
WRONG_PER_BROWSER = 10
WRONG_PER_ADDRESS = WRONG_PER_BROWSER * PLAYERS_PER_ADDRESS
WRONG_IN_A_SEARCH = 10 * WRONG_PER_ADDRESS
ANY_NUMBER = sys.maxsize

_NEED_NO_COOKIE = ("analyses", "checks")
"""For these, all at an address who come with no session count as one browser. A game or a class
gives its maker a cookie, so there each newcomer may well be another student."""
_FIRST_FEW = 10
"""A browser's first classes or challenges of the hour, which are as many as a teacher makes."""
_TOO_MANY_GUESSES = {
    "codes": msg("Too many wrong codes have been tried from here."),
    "passwords": msg("Too many wrong passwords have been tried from here."),
}

Secret = Literal["codes", "passwords"]
Found = TypeVar("Found")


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
    _spend_hourly(player, "classes", player.site.settings.classes_per_hour, too_many)


def spend_a_challenge(player: Player) -> None:
    too_many = msg("Too many new challenges in a short time.")
    _spend_hourly(player, "challenges", player.site.settings.challenges_per_hour, too_many)


def too_fast(too_many: Message, wait: int) -> TooMany:
    seconds = math.ceil(wait / clock.SECOND)
    advice = plural("Try again in {count} second.", "Try again in {count} seconds.", seconds)
    if wait > clock.HOUR:
        hours = math.ceil(wait / clock.HOUR)
        advice = plural("Try again in {count} hour.", "Try again in {count} hours.", hours)
    return TooMany(paragraph(too_many, advice), code="too_fast", wait_seconds=seconds)


def _spend(player: Player, counter: str, limit: int, window: int, too_many: Message) -> None:
    with player.site.database.write() as tx:
        unknown = player.is_new and counter in _NEED_NO_COOKIE
        browser = f"new at {player.address_key}" if unknown else player.id
        wait = _count(tx, f"{counter}:{browser}", f"{counter}:{player.address_key}", limit, window)
    if wait:
        raise too_fast(too_many, wait)


def _spend_hourly(player: Player, counter: str, limit: int, too_many: Message) -> None:
    """An hour is too long to wait for a neighbour, so an address has three separate allowances.

    Whoever drops cookies uses up the newcomers', and whoever keeps them the heavy users'.
    """
    with player.site.database.write() as tx:
        own, few = f"{counter}:{player.id}", min(_FIRST_FEW, limit // 2)
        heavy = counters.wait_for(tx, own, few, clock.now())
        group = "new" if player.is_new else "heavy" if heavy else "light"
        wait = _count(tx, own, f"{counter}:{player.address_key}:{group}", limit, clock.HOUR)
    if wait and player.is_new:
        # The refusal carries a cookie, so that a person's next try is no newcomer's.
        renew(player)
        advice = msg("They came from other new visitors on your network. Go back and try again.")
        seconds = math.ceil(wait / clock.SECOND)
        raise TooMany(paragraph(too_many, advice), code="too_fast", wait_seconds=seconds)
    if wait:
        raise too_fast(too_many, wait)


def _count(tx: Transaction, browser: str, address: str, limit: int, window: int) -> int:
    """Adds one to both counters, or else says how long until both have room."""
    allowances, now = {browser: limit, address: limit * PLAYERS_PER_ADDRESS}, clock.now()
    wait = max(counters.wait_for(tx, name, most, now) for name, most in allowances.items())
    if not wait:
        for name in allowances:
            counters.add(tx, name, window, now)
    return wait


def guess(
    player: Player,
    secret: Secret,
    look_up: Callable[[Transaction], Found | None],
    wrong_guesses_allowed: Callable[[Transaction, Found], int],
) -> Found | None:
    """What `look_up` finds. None is a wrong guess, and is counted.

    A right guess is refused too, once its address has made the `wrong_guesses_allowed`.
    """
    browser, address = f"wrong {secret}:{player.id}", f"wrong {secret}:{player.address_key}"
    now = clock.now()
    with reading(player) as tx:
        if wait := counters.wait_for(tx, browser, WRONG_PER_BROWSER, now, clock.MINUTE):
            raise _too_many_guesses(secret, wait)
        found = look_up(tx)
        allowed = WRONG_PER_ADDRESS if found is None else wrong_guesses_allowed(tx, found)
        wait = counters.wait_for(tx, address, allowed, now, clock.MINUTE)
        searching = wait and counters.wait_for(tx, address, WRONG_IN_A_SEARCH, now, clock.MINUTE)
    if wait:
        # A flood makes no sessions, and a search no writes at all.
        if not searching:
            with player.site.database.write() as tx:
                counters.add(tx, address, clock.MINUTE, now)
        raise _too_many_guesses(secret, wait)
    if found is None:
        with writing(player) as tx:
            for name in (browser, address):
                counters.add(tx, name, clock.MINUTE, now)
    return found


def _too_many_guesses(secret: Secret, wait: int) -> TooMany:
    seconds = math.ceil(wait / clock.SECOND)
    advice = plural(
        "Check yours, and try again in {count} second.",
        "Check yours, and try again in {count} seconds.",
        seconds,
    )
    message = paragraph(_TOO_MANY_GUESSES[secret], advice)
    return TooMany(message, code="too_many_guesses", wait_seconds=seconds)
