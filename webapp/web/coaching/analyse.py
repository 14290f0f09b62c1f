"""The odds for a pasted Gopher Hunt map."""

from flask import Blueprint, Response, make_response, render_template, request
from werkzeug.exceptions import TooManyRequests

from webapp.coach.errors import ImpossibleMap
from webapp.coach.protocol import Odds
from webapp.engine import gopher
from webapp.engine.errors import BadBoard
from webapp.engine.text import read_number
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.store.sessions import COOKIE_NAME
from webapp.web import rates
from webapp.web.board import Mark
from webapp.web.coaching.answers import odds_for
from webapp.web.coaching.marks import odds_marks, risks_by_cell
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session, site

blueprint = Blueprint("analyse", __name__)


@blueprint.get("/analyse")
def form() -> Response:
    return json_response({"fields": ["map", "gophers"]}) if wants_json() else _page(200)


@blueprint.post("/analyse")
def run() -> Response:
    view = None
    try:
        rates.spend("analyses", site().settings.analyses_per_minute, clock.MINUTE)
        view = gopher.read_map(request.form.get("map", ""), _gophers())
        odds = odds_for(gopher.NAME, view)
    except (Refusal, TooManyRequests) as error:
        if wants_json():
            raise
        return _refused(error, view)
    if request.cookies.get(COOKIE_NAME) == session.sid:
        session.renew()
    if wants_json():
        return json_response({"odds": odds})
    marks, unmarked = odds_marks(odds)
    return _page(200, view=view, marks=marks, unmarked=unmarked, **_findings(odds))


def _gophers() -> int:
    text = request.form.get("gophers", "")
    if not text.strip():
        raise BadBoard("Say how many gophers the whole board holds, flagged or not.")
    return read_number("gophers", text)


def _findings(odds: Odds) -> dict[str, object]:
    risks = risks_by_cell(odds)
    lowest = min(risks.values(), default=1.0)
    return {
        "lowest": lowest,
        "safest": [str(cell) for cell, risk in risks.items() if risk == lowest],
        "certain": [str(cell) for cell, risk in risks.items() if risk == 1],
    }


def _refused(error: Refusal | TooManyRequests, view: gopher.GopherView | None) -> Response:
    if isinstance(error, TooManyRequests):
        response = _page(429, error=error.description)
        response.headers["Retry-After"] = str(error.retry_after)
        return response
    if isinstance(error, ImpossibleMap) and error.clues:
        marks = dict.fromkeys(error.clues, Mark("clue", label="part of the contradiction"))
        return _page(422, error=str(error), view=view, marks=marks)
    return _page(422, error=str(error))


def _page(status: int, **more: object) -> Response:
    return make_response(render_template("coach/analyse.html", sent=request.form, **more), status)
