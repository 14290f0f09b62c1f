"""The board editor. The drawing lives in the form, so nothing is stored until a round opens."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom import drawing
from webapp.classroom.drawing import Finding
from webapp.classroom.kits import KITS
from webapp.classroom.kits.kit import Kit
from webapp.engine.board import Drawn
from webapp.engine.catalog import GAMES, find_game
from webapp.engine.errors import BadBoard
from webapp.engine.grid import Cell
from webapp.engine.text import read_number
from webapp.errors import Refusal
from webapp.infra import clock
from webapp.store import rounds
from webapp.web.classes.access import HOST, find_class, hosted_class
from webapp.web.classes.boards import spend_a_check
from webapp.web.classes.shared import page
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session, site

blueprint = Blueprint("editor", __name__, url_prefix=f"{HOST}/editor")


@blueprint.get("")
def show(host_key: str) -> Response:
    return editor_page(host_key)


@blueprint.post("")
def edit(host_key: str) -> Response:
    hosted_class(host_key)
    session.renew()
    return editor_page(host_key)


def editor_page(host_key: str, error: Refusal | None = None) -> Response:
    with session.read() as tx:
        class_ = find_class(tx, host_key)
        round_ = rounds.latest(tx, class_.id)
    name = find_game(request.values.get("game", next(iter(GAMES)))).NAME
    kit = KITS[name]
    text, rows, finding = request.form.get("layout", kit.example), None, None
    try:
        rows = drawing.read_sketch(kit, text)
        rows = _edited(kit, rows)
    except Refusal as refusal:
        error = error or refusal
    if rows:
        text = "\n".join(rows)
        finding = _examine(name, text)
    if finding and wants_json() and not error:
        stuck = finding.stuck.rows if finding.stuck else None
        facts = {"solvable": finding.solvable, "message": finding.message, "stuck": stuck}
        return json_response({"game": name, "layout": text, **facts})
    shown = {"game_name": name, "kit": kit, "text": text, "rows": rows, "finding": finding}
    return page("editor", error, class_=class_, round=round_, now=clock.now(), **shown)


def _edited(kit: Kit, rows: list[str]) -> list[str]:
    fields = request.form
    if "paint" in fields:
        x, _, y = fields["paint"].partition(" ")
        cell = Cell(read_number("the column", x), read_number("the row", y))
        return drawing.painted(kit, rows, cell, fields.get("brush", ""))
    if "resize" in fields:
        sides = (read_number(side, fields.get(side, "")) for side in ("columns", "rows"))
        return drawing.resized(kit, rows, *sides)
    if "clear" in fields:
        return drawing.resized(kit, [], len(rows[0]), len(rows))
    return rows


def _examine(game: str, text: str) -> Finding:
    try:
        board = Drawn(game, GAMES[game].read_layout(text))
    except BadBoard as problem:
        return Finding(None, f"This is not a whole board yet. {problem}")
    # A GET checks only the example, which is quick.
    if request.method == "POST":
        spend_a_check()
    return site().solvers.run(drawing.try_by_logic, board)
