"""Slows the guessing of codes and passwords, with no sleep and without shutting out a school.

A browser that guesses wrong too often waits out the minute, whatever it sends. A guesser who
drops cookies is known only by an address, which a whole school shares, so a flooded address
still gets the answers that `is_spared` picks.
"""

import math
from collections.abc import Callable
from typing import TypeVar

from werkzeug.exceptions import TooManyRequests

from webapp import clock
from webapp.engine.text import counted
from webapp.store import counters
from webapp.store.database import Transaction
from webapp.web.rates import PLAYERS_PER_ADDRESS, address_key
from webapp.web.site import session

WRONG_PER_MINUTE = 10

Found = TypeVar("Found")


def guess(
    what: str,
    look_up: Callable[[Transaction], Found | None],
    is_spared: Callable[[Transaction, Found], bool],
) -> Found | None:
    """What `look_up` finds. None is a wrong guess at `what`, such as "codes", and is counted."""
    address, now = f"wrong {what}:{address_key()}", clock.now()
    with session.read() as tx:
        _refuse_for(
            counters.wait_for(tx, f"wrong {what}:{session.id}", WRONG_PER_MINUTE, now), what
        )
        found = look_up(tx)
        if found is not None and is_spared(tx, found):
            return found
        most = WRONG_PER_MINUTE * PLAYERS_PER_ADDRESS
        _refuse_for(counters.wait_for(tx, address, most, now), what)
    if found is None:
        with session.write() as tx:
            for name in (f"wrong {what}:{session.id}", address):
                counters.add(tx, name, clock.MINUTE, now)
    return found


def _refuse_for(wait: int, what: str) -> None:
    if wait:
        seconds = math.ceil(wait / clock.SECOND)
        raise TooManyRequests(
            f"Too many wrong {what} have been tried from here. "
            f"Check yours, and try again in {counted(seconds, 'second')}.",
            retry_after=seconds,
        )
