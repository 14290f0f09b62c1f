"""Slows the guessing of codes and passwords, with no sleep and without shutting out a school.

A browser that guesses wrong too often waits out the minute, whatever it sends. A guesser who
drops cookies is known only by an address, which a whole school shares. So the more an address
guesses, the fewer right answers it gets, down to the classes that already meet there.
"""

import math
import sys
from collections.abc import Callable
from typing import Literal, TypeVar

from webapp.errors import TooMany
from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.players import counters
from webapp.players.limits import PLAYERS_PER_ADDRESS
from webapp.players.player import Player
from webapp.players.transactions import reading, writing
from webapp.sentences import msg, paragraph, plural

# Wrong guesses in a minute: from one browser, and then from one address.
WRONG_PER_BROWSER = 10
WRONG_PER_ADDRESS = WRONG_PER_BROWSER * PLAYERS_PER_ADDRESS
WRONG_IN_A_SEARCH = 10 * WRONG_PER_ADDRESS
ANY_NUMBER = sys.maxsize

Secret = Literal["codes", "passwords"]
Found = TypeVar("Found")

_TOO_MANY = {
    "codes": msg("Too many wrong codes have been tried from here."),
    "passwords": msg("Too many wrong passwords have been tried from here."),
}


def guess(
    player: Player,
    secret: Secret,
    look_up: Callable[[Transaction], Found | None],
    wrong_guesses_allowed: Callable[[Transaction, Found], int],
) -> Found | None:
    """What `look_up` finds. None is a wrong guess, and is counted.

    A right guess is refused too, once its address has made the `wrong_guesses_allowed`.
    """
    address, now = f"wrong {secret}:{player.address_key}", clock.now()
    with reading(player) as tx:
        if wait := _wait_for(tx, f"wrong {secret}:{player.id}", WRONG_PER_BROWSER, now):
            raise _too_many(secret, wait)
        found = look_up(tx)
        allowed = WRONG_PER_ADDRESS if found is None else wrong_guesses_allowed(tx, found)
        wait = _wait_for(tx, address, allowed, now)
        searching = wait and _wait_for(tx, address, WRONG_IN_A_SEARCH, now)
    if wait:
        # A flood makes no sessions, and a search no writes at all.
        if not searching:
            with player.site.database.write() as tx:
                counters.add(tx, address, clock.MINUTE, now)
        raise _too_many(secret, wait)
    if found is None:
        with writing(player) as tx:
            for name in (f"wrong {secret}:{player.id}", address):
                counters.add(tx, name, clock.MINUTE, now)
    return found


def _wait_for(tx: Transaction, name: str, limit: int, now: int) -> int:
    return counters.wait_for(tx, name, limit, now, clock.MINUTE)


def _too_many(secret: Secret, wait: int) -> TooMany:
    seconds = math.ceil(wait / clock.SECOND)
    advice = plural(
        "Check yours, and try again in {count} second.",
        "Check yours, and try again in {count} seconds.",
        seconds,
    )
    message = paragraph(_TOO_MANY[secret], advice)
    return TooMany(message, code="too_many_guesses", wait_seconds=seconds)
