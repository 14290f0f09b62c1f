"""Routes for the odds of a pasted Gopher Hunt map."""

from flask import Blueprint, Response, request

from webapp.coach.errors import ImpossibleMap
from webapp.coach.protocol import Odds
from webapp.engine import gopher
from webapp.engine.errors import BadBoard
from webapp.engine.grid import Cell
from webapp.engine.text import read_number
from webapp.errors import Refusal, TooMany
from webapp.games import hints
from webapp.players import sessions
from webapp.sentences import Listed, Percent, msg, paragraph, plural
from webapp.web.boards.marks import Mark, odds_marks, risks_by_cell
from webapp.web.boards.pointing import Part, explain
from webapp.web.languages import sent_by_picker
from webapp.web.responses import json_response, page, wants_json
from webapp.web.sessions import current_player, has_session

blueprint = Blueprint("analyse", __name__)

_PAGE = "games/analyse.html"
_AT_FAULT = Mark("clue", label=msg("part of the contradiction"))
_BATCH, _MOST_BATCHES = 7, 3


@blueprint.get("/analyse")
def form() -> Response:
    return json_response({"fields": ["map", "gophers"]}) if wants_json() else page(_PAGE)


@blueprint.post("/analyse")
def run() -> Response:
    player = current_player()
    if sent_by_picker() and not (request.form.get("map") and request.form.get("gophers")):
        return page(_PAGE)
    try:
        view = gopher.read_map(request.form.get("map", ""), _gophers())
        odds = hints.analyse(player, view)
    except (Refusal, TooMany) as error:
        if isinstance(error, ImpossibleMap) and error.clues:
            at_fault = dict.fromkeys(error.clues, _AT_FAULT)
            why = explain(gopher.NAME, view, error.message, marks=at_fault)
            return page(_PAGE, error, error="", impossible=True, view=view, explanation=why)
        return page(_PAGE, error)
    if has_session():
        sessions.renew(player)
    if wants_json():
        return json_response({"odds": odds})
    marks, unmarked_risk = odds_marks(odds)
    found = explain(gopher.NAME, view, *_findings(odds), marks=marks)
    return page(_PAGE, view=view, explanation=found, unmarked_risk=unmarked_risk)


def _gophers() -> int:
    text = request.form.get("gophers", "")
    if not text.strip():
        raise BadBoard(msg("Say how many gophers the whole board holds, flagged or not."))
    return read_number("gophers", text)


def _findings(odds: Odds) -> list[Part]:
    risks = risks_by_cell(odds)
    lowest = min(risks.values(), default=1.0)
    safest = _batches([cell for cell, risk in risks.items() if risk == lowest < 1])
    certain = _batches([cell for cell, risk in risks.items() if risk == 1])
    if lowest:
        best = [
            msg("The lowest risk is {risk}, at {cells}.", risk=Percent(lowest), cells=cells)
            for cells in safest
        ]
    else:
        best = [
            plural("{cells} is safe.", "{cells} are safe.", len(cells.items), cells=cells)
            for cells in safest
        ]
    gophers = [
        plural(
            "There is a gopher at {cells}.",
            "There are gophers at {cells}.",
            len(cells.items),
            cells=cells,
        )
        for cells in certain
    ]
    return [
        Part(msg("No safe cell.") if lowest else msg("Proved safe."), paragraph(*best)),
        Part(msg("Certain gophers."), paragraph(*gophers)),
    ]


def _batches(cells: list[Cell]) -> list[Listed]:
    """A few lists of a few cells. The last says how many more there are."""
    last = _BATCH * (_MOST_BATCHES - 1)
    batches = [cells[at : at + _BATCH] for at in range(0, last, _BATCH)] + [cells[last:]]
    return [Listed(tuple(batch), most=_BATCH) for batch in batches if batch]
