"""Routes for the odds of a pasted Gopher Hunt map."""

from typing import Any

from flask import Blueprint, Response, request

from webapp import games
from webapp.coach.errors import ImpossibleMap
from webapp.coach.protocol import Odds
from webapp.engine import gopher
from webapp.engine.errors import BadBoard
from webapp.engine.text import read_number
from webapp.errors import Refusal, TooMany
from webapp.players import sessions
from webapp.sentences import msg
from webapp.web.board import Mark
from webapp.web.errors import page
from webapp.web.marks import odds_marks, risks_by_cell
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import COOKIE_NAME, current_player

blueprint = Blueprint("analyse", __name__)

_AT_FAULT = Mark("clue", label=msg("part of the contradiction"))


@blueprint.get("/analyse")
def form() -> Response:
    return json_response({"fields": ["map", "gophers"]}) if wants_json() else page("analyse.html")


@blueprint.post("/analyse")
def run() -> Response:
    player = current_player()
    try:
        view = gopher.read_map(request.form.get("map", ""), _gophers())
        odds = games.analyse(player, view)
    except (Refusal, TooMany) as error:
        if isinstance(error, ImpossibleMap) and error.clues:
            return page(
                "analyse.html", error, view=view, marks=dict.fromkeys(error.clues, _AT_FAULT)
            )
        return page("analyse.html", error)
    if request.cookies.get(COOKIE_NAME) == player.token:
        sessions.renew(player)
    if wants_json():
        return json_response({"odds": odds})
    marks, unmarked_risk = odds_marks(odds)
    return page(
        "analyse.html", view=view, marks=marks, unmarked_risk=unmarked_risk, **_findings(odds)
    )


def _gophers() -> int:
    text = request.form.get("gophers", "")
    if not text.strip():
        raise BadBoard(msg("Say how many gophers the whole board holds, flagged or not."))
    return read_number("gophers", text)


def _findings(odds: Odds) -> dict[str, Any]:
    risks = risks_by_cell(odds)
    lowest = min(risks.values(), default=1.0)
    return {
        "lowest": lowest,
        "safest": [cell for cell, risk in risks.items() if risk == lowest],
        "certain": [cell for cell, risk in risks.items() if risk == 1],
    }
