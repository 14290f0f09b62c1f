"""The board editor. The drawing lives in the form, so nothing is stored until a round opens."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom import access, drawing
from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.classroom.teaching_aids.protocol import TeachingAids
from webapp.engine.catalog import GAMES, find_game
from webapp.engine.grid import Cell
from webapp.engine.text import read_number
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.players import sessions
from webapp.web.classroom.presenter import HOST
from webapp.web.errors import page
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("editor", __name__, url_prefix=f"{HOST}/editor")


@blueprint.route("", methods=["GET", "POST"])
def show(host_key: str, error: Refusal | None = None) -> Response:
    player, posted = current_player(), request.method == "POST"
    class_ = access.as_host(player, host_key)
    if posted:
        sessions.renew(player)
    name = find_game(request.values.get("game", next(iter(GAMES)))).NAME
    aids = TEACHING_AIDS[name]
    text, rows, finding = request.form.get("layout", aids.example), None, None
    try:
        rows = drawing.read_sketch(aids, text)
        rows = _edited(aids, rows)
    except Refusal as refusal:
        error = error or refusal
    if rows:
        text = "\n".join(rows)
        # A GET checks only the example, which is quick.
        finding = drawing.examine(player, name, text, counted=posted)
    if finding and wants_json() and not error:
        stuck = finding.stuck.rows if finding.stuck else None
        facts = {"solvable": finding.solvable, "message": finding.message, "stuck": stuck}
        return json_response({"game": name, "layout": text, **facts})
    return page(
        "classroom/editor.html",
        error,
        class_=class_,
        round=access.latest_round(player, class_),
        now=clock.now(),
        game_name=name,
        aids=aids,
        text=text,
        rows=rows,
        finding=finding,
    )


def _edited(aids: TeachingAids, rows: list[str]) -> list[str]:
    fields = request.form
    if "paint" in fields:
        x, _, y = fields["paint"].partition(" ")
        cell = Cell(read_number("paint", x), read_number("paint", y))
        return drawing.painted(aids, rows, cell, fields.get("brush", ""))
    if "resize" in fields:
        sides = (read_number(side, fields.get(side, "")) for side in ("columns", "rows"))
        return drawing.resized(aids, rows, *sides)
    if "clear" in fields:
        return drawing.resized(aids, [], len(rows[0]), len(rows))
    return rows
