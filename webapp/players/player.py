"""The first argument of every use case: whoever sent this request, and their site."""

import hashlib
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from webapp.infra.site import Site

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def session_id(token: str) -> str:
    """A hash, so that the database and its backups hold no cookie.

    A browser keeps the hash of its first cookie as its id, even when the cookie is replaced.
    """
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]


class StoredSession(NamedTuple):
    id: str
    values: dict[str, Any]
    idle_from: int
    person_id: str
    """Its own id, unless it is a browser that has entered a pass."""
    pass_values: dict[str, Any]


class Player:
    def __init__(self, site: Site, token: str, address: str, values: dict[str, Any]) -> None:
        self.site = site
        self.token = token
        """The cookie's value."""
        self.id = session_id(token)
        """The browser's session, which holds its seats and has its limits."""
        self.person_id = self.id
        """The session that owns their work: their pass's, or else the browser's own."""
        self.pass_values: dict[str, Any] = {}
        self.old_token: str | None = None
        """The cookie that this request made worthless."""
        self.values = values
        """The session's small values, which a view knows as `flask.session`. A change is saved by
        the next `writing` to commit, or else after the view."""
        self.saved_values = json.dumps(values)
        """As this request last saw them in the database."""
        self.renewed = False
        """The session was written, so the answer must send its cookie."""
        self.is_new = False
        """The request came with no session, and `token` is the one that it would be given."""
        self.only_looking = False
        """Nobody asked for this post to take effect, so `writing` takes back what it does."""
        self._address = address

    def become(self, stored: StoredSession) -> None:
        self.id, self.person_id, self.pass_values = stored.id, stored.person_id, stored.pass_values

    def take_new_token(self) -> None:
        """At most once, so that what a newcomer has spent stays theirs."""
        if not self.is_new:
            self.token, self.is_new = secrets.token_urlsafe(32), True
            self.id = self.person_id = session_id(self.token)

    def drop_token(self) -> None:
        """After `replacing_cookie`: the browser is not told its new token, and so is a stranger."""
        self.token, self.id, self.person_id, self.renewed = "", "", "", False

    @property
    def has_pass(self) -> bool:
        return self.person_id != self.id

    @property
    def personal(self) -> dict[str, Any]:
        """The values that follow a person between browsers. Change them only inside `writing`."""
        return self.pass_values if self.has_pass else self.values

    @property
    def has_unsaved_values(self) -> bool:
        return json.dumps(self.values) != self.saved_values

    def catch_up(self, stored: dict[str, Any]) -> None:
        """Takes what other requests have saved, for each key that this one has not changed."""
        seen, self.saved_values = json.loads(self.saved_values), json.dumps(stored)
        for key in seen.keys() | stored.keys():
            if _json_of(self.values, key) == _json_of(seen, key) != _json_of(stored, key):
                if key in stored:
                    self.values[key] = stored[key]
                else:
                    del self.values[key]

    @property
    def address_key(self) -> str:
        """Stands for the network address, which is never stored."""
        address = self._address
        with suppress(ValueError):
            parsed = IPv6Address(address)
            # One network has a whole /64 to pick addresses from.
            address = str(parsed.ipv4_mapped or parsed.packed[:8].hex())
        return hashlib.blake2s(address.encode(), key=self.site.secret, digest_size=8).hexdigest()

    def solve(self, work: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
        """Runs heavy work in this player's share of the solver pool. Never in a transaction."""
        if self.is_new:
            return self.site.newcomers_solver.run(self.address_key, work, *args)
        return self.site.solvers.run(self.id, work, *args)


def _json_of(values: dict[str, Any], key: str) -> str | None:
    """Values are compared as they are stored, where a tuple is a list and True is not 1."""
    return json.dumps(values[key]) if key in values else None
