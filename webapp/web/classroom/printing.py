"""Pages for paper.

A browser prints a page's address in the margin, so these take the host's secret as a posted field
and stand at addresses that are safe to hand out.
"""

import re

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom import access, rounds, seating
from webapp.classroom.models import Class
from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.classroom.worksheets import make_worksheet, parts_of
from webapp.coach.catalog import COACHES
from webapp.engine.board import Dealt
from webapp.engine.labels import label_of
from webapp.engine.playthrough import Playthrough
from webapp.engine.text import whole_number
from webapp.errors import Refusal
from webapp.players import sessions
from webapp.sentences import msg
from webapp.web.board import Mark
from webapp.web.classroom.board_form import chosen_start
from webapp.web.classroom.dashboard import board_form_again
from webapp.web.classroom.presenter import seat_json
from webapp.web.errors import page
from webapp.web.guards import TokenConverter
from webapp.web.languages import answer_in
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player
from webapp.web.urls import public_url

blueprint = Blueprint("printing", __name__, url_prefix="/print")

_SAFE = Mark("proved", "✓", msg("must be safe"))
_DANGEROUS = Mark("proved", "✗", msg("must be dangerous"))


@blueprint.post("/seats")
def seat_slips() -> Response:
    class_ = posted_class()
    answer_in(class_.language)
    seats = seating.all_seats(current_player(), class_)
    if wants_json():
        return json_response({"students": list(map(seat_json, seats))})
    return page(
        "classroom/seat_slips.html", class_=class_, seats=seats, address=public_url("join.form")
    )


@blueprint.post("/worksheet")
def worksheet() -> Response:
    """Of a `round`'s board, or of any board that could open one."""
    class_ = posted_class()
    try:
        start = _posted_start(class_)
    except Refusal as refusal:
        return board_form_again(class_.host_key, refusal)
    answer_in(class_.language)
    view, answer_key, proved_safe, hint = make_worksheet(current_player(), start)
    if wants_json():
        cells = [{"x": x, "y": y, "safe": safe} for (x, y), safe in proved_safe.items()]
        return json_response({"rows": view.rows, "layout": start.layout.rows, "proved": cells})
    name, parts = start.board.game, parts_of(view.width, view.height)
    return page(
        "classroom/worksheet.html",
        class_=class_,
        game_name=name,
        label=label_of(start.board),
        deal=start.board.deal if isinstance(start.board, Dealt) else None,
        view=view,
        standing=COACHES[name].describe(view),
        key=answer_key,
        proved={cell: _SAFE if safe else _DANGEROUS for cell, safe in proved_safe.items()},
        board_parts=parts,
        proved_parts=[part for part in parts if any(map(part.holds, proved_safe))],
        hint=hint,
        aids=TEACHING_AIDS[name],
        drawing="\n".join(start.layout.rows) if "layout" in request.form else None,
    )


def posted_class() -> Class:
    player, key = current_player(), request.form.get("host", "")
    class_ = access.as_host(player, key if re.fullmatch(TokenConverter.regex, key) else "")
    sessions.renew(player)
    return class_


def _posted_start(class_: Class) -> Playthrough:
    if "round" not in request.form:
        return chosen_start()
    player, number = current_player(), min(whole_number(request.form["round"]) or 0, 10**6)
    return rounds.starting_position(player, access.find_round(player, class_, number))
