"""Limits on how fast costly things can be made."""

import hashlib
import math
from contextlib import suppress
from ipaddress import IPv6Address

from flask import request
from werkzeug.exceptions import TooManyRequests

from webapp.engine.text import counted
from webapp.infra import clock
from webapp.store import counters
from webapp.web.site import session, site

PLAYERS_PER_ADDRESS = 10
"""An address may do as much as this many players at full speed, since a school shares one."""


def spend(what: str, limit: int, window: int) -> None:
    """Counts one more of `what`, such as "new games", or refuses. Call it before any write."""
    allowances = {
        f"{what}:{session.id}": limit,
        f"{what}:{address_key()}": limit * PLAYERS_PER_ADDRESS,
    }
    now = clock.now()
    with site().database.write() as tx:
        wait = max(counters.wait_for(tx, name, most, now) for name, most in allowances.items())
        if wait:
            raise too_many(f"Too many {what} in a short time. Try again", wait)
        for name in allowances:
            counters.add(tx, name, window, now)


def spend_a_game() -> None:
    spend("new games", site().settings.games_per_minute, clock.MINUTE)


def too_many(opening: str, wait: int) -> TooManyRequests:
    """The refusal, which goes on from `opening` to say how long to wait."""
    seconds = math.ceil(wait / clock.SECOND)
    return TooManyRequests(f"{opening} in {counted(seconds, 'second')}.", retry_after=seconds)


def address_key() -> str:
    """Stands for the visitor's network address, which is never stored."""
    address = request.remote_addr or ""
    with suppress(ValueError):
        parsed = IPv6Address(address)
        # One network has a whole /64 to pick addresses from.
        address = str(parsed.ipv4_mapped or parsed.packed[:8].hex())
    return hashlib.blake2s(address.encode(), key=site().secret, digest_size=8).hexdigest()
