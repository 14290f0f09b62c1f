"""Puts the site together."""

import gc
from pathlib import Path
from types import TracebackType

from flask import Flask, request
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.challenges import retention as challenge_retention
from webapp.classroom.classes import retention as class_retention
from webapp.classroom.classes.service import lock_due_classes
from webapp.classroom.rounds.service import close_rounds_that_ran_out
from webapp.course import retention as course_retention
from webapp.course.trail.service import award_third_stars
from webapp.games import retention as game_retention
from webapp.games.marks import mark_games
from webapp.infra.settings import Settings
from webapp.infra.site import Site
from webapp.players import retention as player_retention
from webapp.players.names import alphabetical
from webapp.web import (
    assets,
    errors,
    guards,
    languages,
    polling,
    responses,
    retention,
    stray_endings,
    templating,
)
from webapp.web.blueprints import BLUEPRINTS
from webapp.web.sessions import PlayerSessionInterface

# What the background worker deletes or ends when its time is up, in this order.
_SWEEPS = (
    *class_retention.SWEEPS,
    challenge_retention.SWEEP,
    *game_retention.SWEEPS,
    challenge_retention.SPARE_MARKS,
    *course_retention.SWEEPS,
    *player_retention.sweeps(),
)
# What else that worker does. Each job finds its work by a query.
_JOBS = (close_rounds_that_ran_out, lock_due_classes, mark_games, award_third_stars)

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
    site = app.extensions["burrow"] = Site(settings, _SWEEPS, _JOBS)
    app.session_interface = PlayerSessionInterface(app, site)
    assets.install(app, _ROOT / "static")
    for part in (guards, stray_endings, errors, templating, polling, responses, languages):
        part.install(app)
    retention.install(app, settings)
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
    alphabetical("")  # Reads the collator's table.
    # What is loaded by now lives for good, so no later collection need pause to look through it.
    gc.collect()
    gc.freeze()
    return app
