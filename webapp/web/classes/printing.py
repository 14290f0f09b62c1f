"""Pages for paper.

A browser prints a page's address in the margin, so these take the host's secret as a posted field
and stand at addresses that are safe to hand out.
"""

import re
from contextlib import suppress

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom.kits import KITS
from webapp.classroom.rounds import starting_position
from webapp.coach.errors import PastBudget
from webapp.engine.grid import Cell, split_rows
from webapp.engine.playthrough import Playthrough
from webapp.engine.text import whole_number
from webapp.errors import Refusal
from webapp.store import seats
from webapp.store.classes import Class
from webapp.store.records import label_of
from webapp.web.board import Mark
from webapp.web.classes.access import find_class, find_round
from webapp.web.classes.boards import chosen_start, spend_a_check
from webapp.web.classes.dashboard import form_again
from webapp.web.classes.describing import seat_json
from webapp.web.classes.shared import page
from webapp.web.coaching.answers import hint_for, odds_for
from webapp.web.guards import TokenConverter
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session

blueprint = Blueprint("printing", __name__, url_prefix="/print")

_PROVED = {0: Mark("proved", "✓", "must be safe"), 1: Mark("proved", "✗", "must be dangerous")}


@blueprint.post("/seats")
def seat_slips() -> Response:
    class_ = _posted_class()
    with session.read() as tx:
        everyone = seats.of_class(tx, class_.id)
    if wants_json():
        return json_response({"students": list(map(seat_json, everyone))})
    return page("slips", class_=class_, seats=everyone)


@blueprint.post("/worksheet")
def worksheet() -> Response:
    """Of a `round`'s board, or of any board that could open one."""
    class_ = _posted_class()
    try:
        start = _posted_start(class_)
    except Refusal as refusal:
        return form_again(class_.host_key, refusal)
    spend_a_check()
    game, view = start.board.game, start.view(reveal=False)
    proved, hint, kit = {}, None, KITS[game]
    with suppress(PastBudget):
        proved = {
            Cell(x, y): _PROVED[int(risk)]
            for y, row in enumerate(odds_for(game, view))
            for x, risk in enumerate(row)
            if risk is not None and risk in _PROVED
        }
        hint = hint_for(game, view) if view.status == "playing" else None
    if wants_json():
        cells = [{"x": x, "y": y, "safe": mark is _PROVED[0]} for (x, y), mark in proved.items()]
        return json_response({"rows": view.rows, "layout": start.layout.rows, "proved": cells})
    key = split_rows(kit.answer_key(start.layout), view.width)
    shown = {"view": view, "key": key, "proved": proved, "hint": hint, "kit": kit}
    return page("worksheet", class_=class_, game_name=game, label=label_of(start.board), **shown)


def _posted_class() -> Class:
    key = request.form.get("host", "")
    with session.write() as tx:
        return find_class(tx, key if re.fullmatch(TokenConverter.regex, key) else "")


def _posted_start(class_: Class) -> Playthrough:
    if "round" not in request.form:
        return chosen_start()
    with session.read() as tx:
        number = min(whole_number(request.form["round"]) or 0, 10**6)
        return starting_position(tx, find_round(tx, class_, number))
