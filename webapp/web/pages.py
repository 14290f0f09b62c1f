"""The home page, the rules, and the health check."""

from flask import Blueprint, Response, abort, make_response, render_template, request

from webapp.engine.catalog import GAMES
from webapp.infra.migrate import check_health
from webapp.store import games
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session, site

blueprint = Blueprint("pages", __name__)
_LISTED = ("id", "game", "label", "status", "turn")


@blueprint.get("/")
def home() -> Response:
    if not wants_json():
        return home_page()
    with session.read() as tx:
        records = games.unfinished(tx, session.id)
    return json_response({"games": [{key: getattr(r, key) for key in _LISTED} for r in records]})


@blueprint.get("/rules/<name>")
def rules(name: str) -> str:
    if name not in GAMES:
        abort(404)
    return render_template(f"games/{name}/rules.html", game=GAMES[name])


@blueprint.get("/healthz")
def health() -> Response:
    check_health(site().database)
    return json_response({"status": "ok"})


def home_page(status: int = 200, **more: object) -> Response:
    """After a refused start, the forms still hold what was sent."""
    with session.read() as tx:
        unfinished = games.unfinished(tx, session.id)
    page = render_template("home.html", unfinished=unfinished, sent=request.form, **more)
    return make_response(page, status)
