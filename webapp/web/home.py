"""The home page, the rules, and the health check."""

from flask import Blueprint, Response, abort, render_template

from webapp.challenges import service as challenge_service
from webapp.classroom.classes import service as class_service
from webapp.classroom.seats import service as seat_service
from webapp.daily import service as daily_service
from webapp.engine.catalog import GAMES
from webapp.errors import UserError
from webapp.games import history
from webapp.person import service as person_service
from webapp.person.last_choice import last_choice
from webapp.web.course import trail
from webapp.web.responses import json_response, page, wants_json
from webapp.web.sessions import current_player, current_site, has_session

blueprint = Blueprint("home", __name__)
_LISTED = ("id", "game", "label", "status", "turn")
_NO_OCCASION = {"daily": None, "challenge": None}


@blueprint.get("/")
def show() -> Response:
    if not wants_json():
        return home_page()
    listed = [
        {key: getattr(row, key) for key in _LISTED} | _NO_OCCASION | dict(policy.facts)
        for row, policy in history.unfinished(current_player())
    ]
    return json_response({"games": listed})


@blueprint.get("/rules", strict_slashes=False)
@blueprint.get("/rules/<name>")
def rules(name: str = next(iter(GAMES))) -> str:
    if name not in GAMES:
        abort(404)
    return render_template(f"games/{name}/rules.html", game=GAMES[name])


@blueprint.get("/healthz")
def health() -> Response:
    current_site().check_health()
    return json_response({"status": "ok"})


def home_page(error: UserError | None = None) -> Response:
    player = current_player()
    return page(
        "home/page.html",
        error,
        newcomer=not has_session() and not error,
        last_choice=last_choice(player),
        trail=trail.home_values(),
        unfinished=history.worth_resuming(player),
        today=daily_service.today(player),
        challenges=challenge_service.latest(player),
        learned=has_session() and person_service.has_mastered_a_lesson(player),
        held=seat_service.held_seats(player),
        hosted=class_service.remembered(player),
    )
