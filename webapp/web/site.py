"""What lives as long as the process, and how a view reaches it."""

import ipaddress
from typing import Any, cast
from urllib.parse import urlsplit

import flask
from flask import current_app, has_request_context, request, url_for

from webapp.infra.database import Database
from webapp.infra.migrate import migrate
from webapp.infra.settings import Settings
from webapp.store.sessions import BoardSession
from webapp.store.sweep import Sweeper
from webapp.web.solvers import Solvers

session = cast(BoardSession, flask.session)


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings)
        self.secret = migrate(self.database)
        self.solvers = Solvers(
            settings.solvers, lambda: session.id if has_request_context() else ""
        )
        self.sweeper = Sweeper(self.database, settings.class_days)
        self.sweeper.start()

    def close(self) -> None:
        self.sweeper.stop()
        self.solvers.close()
        self.database.close()


def site() -> Site:
    return cast(Site, current_app.extensions["burrow"])


def public_url(endpoint: str, **values: Any) -> str:
    """A whole URL that works for other people too."""
    settings = site().settings
    root = settings.public_url or (_asked_for_localhost() and settings.lan_url)
    if not root:
        return url_for(endpoint, _external=True, **values)
    return root + url_for(endpoint, **values).removeprefix(request.script_root)


def _asked_for_localhost() -> bool:
    name = urlsplit(request.host_url).hostname or ""
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
