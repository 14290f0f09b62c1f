"""Puts the site together."""

import gc
from pathlib import Path
from types import TracebackType

from flask import Flask, request
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.infra.settings import Settings
from webapp.store.sessions import SqlSessionInterface
from webapp.web import (
    assets,
    classes,
    daily,
    errors,
    filters,
    games,
    guards,
    history,
    links,
    pages,
    responses,
)
from webapp.web.coaching import analyse, assist, review
from webapp.web.site import Site

BLUEPRINTS = (
    pages.blueprint,
    games.blueprint,
    links.blueprint,
    assist.blueprint,
    review.blueprint,
    analyse.blueprint,
    daily.blueprint,
    history.blueprint,
    *classes.BLUEPRINTS,
)

_PACKAGE = Path(__file__).parent.parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


class Burrow(Flask):
    def log_exception(
        self, exc_info: tuple[type, BaseException, TracebackType] | tuple[None, None, None]
    ) -> None:
        # Flask would log the path, and a host's path is a secret.
        self.logger.error("Error in %s %s", request.method, request.endpoint, exc_info=exc_info)


def build_app(settings: Settings) -> Flask:
    app = Burrow("webapp", template_folder=_ROOT / "templates", static_folder=None)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    site = app.extensions["burrow"] = Site(settings)
    app.session_interface = SqlSessionInterface(app, site.database)
    assets.install(app, _ROOT / "static")
    for part in (guards, errors, filters, responses):
        part.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    if hops := settings.proxies:
        trusted = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = trusted  # type: ignore[method-assign]
    return app


def warm_up(app: Flask) -> Flask:
    """Does at start what would otherwise stall the first class of the day."""
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    # What is loaded by now lives for good, so no later collection need pause to look through it.
    gc.collect()
    gc.freeze()
    return app
