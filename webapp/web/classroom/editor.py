"""The board editor. The drawing lives in the form, so nothing is stored until a round opens."""

from collections.abc import Mapping
from contextlib import suppress

from flask import request
from werkzeug.wrappers import Response

from webapp.classroom.classes.models import Class
from webapp.classroom.editor import service as editor_service
from webapp.classroom.rounds.service import latest_round
from webapp.classroom.teaching_aids import TEACHING_AIDS, TeachingAids
from webapp.engine.catalog import GAMES, find_game
from webapp.engine.errors import BadBoard
from webapp.engine.grid import Cell
from webapp.engine.playthrough import Playthrough
from webapp.engine.text import read_number
from webapp.errors import Refusal, TooMany, Unavailable, UserError
from webapp.games import new_games
from webapp.infra import clock
from webapp.players import sessions
from webapp.players.player import Player
from webapp.sentences import msg
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.forms import board_in
from webapp.web.responses import json_response, page, wants_json
from webapp.web.sessions import current_player

blueprint = HostBlueprint("editor", __name__, url_prefix=f"{HOST}/editor")

_SIDES = ("columns", "rows")


@blueprint.route("", methods=["GET", "POST"])
def show(player: Player, class_: Class, error: UserError | None = None) -> Response:
    posted = request.method == "POST"
    if posted:
        sessions.renew(player)
    name = find_game(request.values.get("game", next(iter(GAMES)))).NAME
    aids = TEACHING_AIDS[name]
    text, rows, finding = request.form.get("layout", aids.example), None, None
    try:
        rows, edited = _edited_rows(aids, text, request.form), True
    except Refusal as refusal:
        error, edited = error or refusal, False
        with suppress(Refusal):
            rows = editor_service.read_sketch(aids, text)
    if rows:
        text = "\n".join(rows)
        try:
            # A GET checks only the example, which is quick.
            finding = editor_service.examine(player, name, text, counted=posted)
        except (TooMany, Unavailable) as busy:
            error = busy
    if finding and wants_json() and not error:
        stuck = finding.stuck.rows if finding.stuck else None
        facts = {"solvable": finding.solvable, "message": finding.message, "stuck": stuck}
        return json_response({"game": name, "layout": text, **facts})
    response = page(
        "classroom/editor.html",
        error,
        class_=class_,
        round=latest_round(player, class_),
        now=clock.now(),
        game_name=name,
        aids=aids,
        most_cells=editor_service.MAX_SIDE,
        text=text,
        rows=rows,
        edited=edited,
        finding=finding,
    )
    if posted:
        # Without scripts this page is the drawing's only copy, so Back must be able to show it.
        response.headers["Cache-Control"] = "private, max-age=0"
    return response


def chosen_start() -> Playthrough:
    """The board that a host's form asks for, whether it is dealt or drawn."""
    fields = request.form.to_dict()
    # Answers name a board by this field, so ignoring it would quietly give another board.
    if fields.get("board"):
        raise BadBoard(msg("Choose the board with the fields game and preset, not board."))
    if "layout" in fields:
        fields["layout"] = _sized_layout(fields)
    player, board = current_player(), board_in(fields, fixed=True)
    start = new_games.deal(player, board).play
    # Only a board that the fields name comes out the same twice.
    if start.status == "playing" or board == board_in(fields, fixed=True):
        return start
    return new_games.fresh_start(player, new_games.another_like(board))


def _edited_rows(aids: TeachingAids, text: str, form: Mapping[str, str]) -> list[str]:
    """The drawing after the button that was pressed, at the size that was typed."""
    if "clear" in form and all(side in form for side in _SIDES):
        # The text is not read, so Clear is a way out of one that cannot be.
        return editor_service.resized(aids, [], *(read_number(side, form[side]) for side in _SIDES))
    rows = editor_service.read_sketch(aids, text)
    if "paint" in form:
        x, _, y = form["paint"].partition(" ")
        cell = Cell(read_number("paint", x), read_number("paint", y))
        rows = editor_service.painted(aids, rows, cell, form.get("brush", ""))
    sides = {"columns": len(rows[0]), "rows": len(rows)} | _typed_sides(form)
    return editor_service.resized(aids, [] if "clear" in form else rows, *sides.values())


def _sized_layout(form: Mapping[str, str]) -> str:
    """The form's `layout`, for a round or a worksheet."""
    if not _typed_sides(form):
        return form["layout"]
    aids = TEACHING_AIDS[find_game(form.get("game", "")).NAME]
    return "\n".join(_edited_rows(aids, form["layout"], form))


def _typed_sides(form: Mapping[str, str]) -> dict[str, int]:
    """A side that is still as the page showed it must not crop text that was pasted since."""
    return {
        side: read_number(side, form[side])
        for side in _SIDES
        if side in form and form[side] != form.get(f"shown_{side}")
    }
