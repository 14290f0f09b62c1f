"""The names under which a browser keeps its session's token.

A browser shares its cookies between all ports of a host, so `burrow` may hold another site's token.
So a token can have a name of its own, such as `burrow_3fa9c2d1`, and each site tries every name.
"""

import hashlib
import re
from operator import itemgetter

from flask import Request, current_app

from webapp.infra import clock

LIFETIME_SECONDS = 400 * clock.DAY // clock.SECOND
"""The longest that browsers allow."""
# Several times quicker than parsing them all, and it takes only what could be a token.
_COOKIE = re.compile(r"(?:^|[;,]) *([^\s;,=]+)=([\w-]{43})(?= *(?:[;,]|$))", re.ASCII)
# More than a browser keeps for one host. Each costs a query.
_MOST_COOKIES = 200


def tokens(request: Request) -> dict[str, str]:
    """Each token that may be this site's, with its cookie's name. Those in `burrow` come first."""
    plain = current_app.config["SESSION_COOKIE_NAME"]
    found: dict[str, str] = {}
    sent = _COOKIE.findall(request.environ.get("HTTP_COOKIE", ""))
    for name, value in sorted(sent, key=itemgetter(0)):
        if (name == plain or name.startswith(f"{plain}_")) and len(found) < _MOST_COOKIES:
            found.setdefault(value, name)
    return found


def names_of(request: Request, token: str | None) -> set[str]:
    """Of the cookies that came with this token."""
    if token is None:
        return set()
    sent = _COOKIE.findall(request.environ.get("HTTP_COOKIE", ""))
    return {name for name, value in sent if value == token}


def to_send(request: Request, plain: str, token: str, old_token: str | None) -> dict[str, str]:
    """The cookies that keep this token in place of the old one, and lose no other site's."""
    sent = {one: name for one, name in tokens(request).items() if one != old_token}
    if token in sent:
        return {sent[token]: token}
    # It may be another site's token, or one of this site's that was swept. Nobody can tell.
    stranger = next((one for one, name in sent.items() if name == plain), None)
    if "HTTP_ORIGIN" not in request.environ:
        # A program may keep only the name that the manual gives, so the stranger makes room.
        return {plain: token} | (_named(plain, stranger) if stranger else {})
    # Never `burrow` alone: an https site may hold it unseen, and then a browser refuses ours.
    return ({} if stranger else {plain: token}) | _named(plain, token)


def suffix(secret: bytes) -> str:
    return hashlib.blake2s(secret, digest_size=4, person=b"cookie").hexdigest()


def _named(plain: str, token: str) -> dict[str, str]:
    return {f"{plain}_{suffix(token.encode())}": token}
