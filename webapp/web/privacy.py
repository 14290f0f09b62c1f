"""The page that says what this site stores. Its figures are the ones that the site runs on."""

import math

from flask import Blueprint, Response, current_app

from webapp.classroom.classes.service import ADDRESS_KEPT
from webapp.classroom.seats.service import LONGEST_WAIT
from webapp.infra import clock
from webapp.players.retention import LEFTOVER_DAYS
from webapp.web import cookies
from webapp.web.responses import json_response, page, wants_json
from webapp.web.sessions import current_site

blueprint = Blueprint("privacy", __name__)
_DAY_SECONDS = clock.DAY // clock.SECOND


@blueprint.get("/privacy")
def show() -> Response:
    settings = current_site().settings
    cookie_seconds = current_app.permanent_session_lifetime.total_seconds()
    facts = {
        "contact": settings.contact or None,
        "player_days": settings.player_days,
        "class_days": settings.class_days,
        "challenge_days": settings.challenge_days,
        "cookie_days": math.ceil(cookie_seconds / _DAY_SECONDS),
        "address_days": ADDRESS_KEPT // clock.DAY,
    }
    if wants_json():
        return json_response(facts)
    return page(
        "privacy.html",
        **facts,
        leftover_days=min(LEFTOVER_DAYS, settings.player_days or LEFTOVER_DAYS),
        language_days=cookies.LIFETIME_SECONDS // _DAY_SECONDS,
        waiting_minutes=LONGEST_WAIT // clock.MINUTE,
    )
