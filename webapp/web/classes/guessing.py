"""Slows the guessing of codes and passwords, with no sleep and without shutting out a school.

A browser that guesses wrong too often waits out the minute, whatever it sends. A guesser who
drops cookies is known only by an address, which a whole school shares. So the more an address
guesses, the fewer right answers it gets, down to the classes that already meet there.
"""

import hashlib
import sys
from collections.abc import Callable
from typing import TypeVar

from werkzeug.exceptions import TooManyRequests

from webapp.infra import clock
from webapp.infra.database import Transaction
from webapp.store import counters, rounds
from webapp.store.classes import Class
from webapp.web.rates import PLAYERS_PER_ADDRESS, address_key, too_many
from webapp.web.site import session, site

# Wrong guesses in a minute: from one browser, and then from one address.
WRONG_PER_BROWSER = 10
FLOOD = WRONG_PER_BROWSER * PLAYERS_PER_ADDRESS
SEARCH = 10 * FLOOD
ANY_NUMBER = sys.maxsize

ADDRESS_KEPT = 30 * clock.DAY

Found = TypeVar("Found")


def guess(
    what: str,
    look_up: Callable[[Transaction], Found | None],
    patience: Callable[[Transaction, Found], int],
) -> Found | None:
    """What `look_up` finds. None is a wrong guess at `what`, such as "codes", and is counted.

    A right guess is refused like a wrong one once its address has made `patience` wrong ones.
    """
    address, now = f"wrong {what}:{address_key()}", clock.now()
    with session.read() as tx:
        if wait := counters.wait_for(tx, f"wrong {what}:{session.id}", WRONG_PER_BROWSER, now):
            raise _too_many(what, wait)
        found = look_up(tx)
        wait = counters.wait_for(tx, address, FLOOD if found is None else patience(tx, found), now)
        searching = wait and counters.wait_for(tx, address, SEARCH, now)
    if wait:
        # A flood makes no sessions, and a search no writes at all.
        if not searching:
            with site().database.write() as tx:
                counters.add(tx, address, clock.MINUTE, now)
        raise _too_many(what, wait)
    if found is None:
        with session.write() as tx:
            for name in (f"wrong {what}:{session.id}", address):
                counters.add(tx, name, clock.MINUTE, now)
    return found


def note_address(tx: Transaction, class_: Class) -> None:
    """Remembers that this class meets at the visitor's address."""
    counters.add(tx, _meeting(class_), ADDRESS_KEPT, clock.now())


def patience_for_class(tx: Transaction, class_: Class) -> int:
    now = clock.now()
    if counters.wait_for(tx, _meeting(class_), 1, now):
        return ANY_NUMBER
    round_ = rounds.latest(tx, class_.id)
    in_use = now - class_.active_at < clock.DAY or (round_ and round_.phase(now) != "ended")
    return SEARCH if in_use else FLOOD


def _meeting(class_: Class) -> str:
    # Hashed, so that it says nothing once its class is deleted.
    return "met:" + hashlib.sha256(f"{class_.id} {address_key()}".encode()).hexdigest()[:24]


def _too_many(what: str, wait: int) -> TooManyRequests:
    opening = f"Too many wrong {what} have been tried from here. Check yours, and try again"
    return too_many(opening, wait)
