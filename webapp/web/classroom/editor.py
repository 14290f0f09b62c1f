"""The board editor. The drawing lives in the form, so nothing is stored until a round opens."""

from contextlib import suppress

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom import access, drawing
from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.engine.catalog import GAMES, find_game
from webapp.errors import Refusal, TooMany, Unavailable, UserError
from webapp.infra import clock
from webapp.players import sessions
from webapp.web.classroom.drawing_form import edited_rows
from webapp.web.classroom.presenter import HOST
from webapp.web.errors import page
from webapp.web.responses import json_response, wants_json
from webapp.web.sessions import current_player

blueprint = Blueprint("editor", __name__, url_prefix=f"{HOST}/editor")


@blueprint.route("", methods=["GET", "POST"])
def show(host_key: str, error: UserError | None = None) -> Response:
    player, posted = current_player(), request.method == "POST"
    class_ = access.as_host(player, host_key)
    if posted:
        sessions.renew(player)
    name = find_game(request.values.get("game", next(iter(GAMES)))).NAME
    aids = TEACHING_AIDS[name]
    text, rows, finding = request.form.get("layout", aids.example), None, None
    try:
        rows, edited = edited_rows(aids, text, request.form), True
    except Refusal as refusal:
        error, edited = error or refusal, False
        with suppress(Refusal):
            rows = drawing.read_sketch(aids, text)
    if rows:
        text = "\n".join(rows)
        try:
            # A GET checks only the example, which is quick.
            finding = drawing.examine(player, name, text, counted=posted)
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
        round=access.latest_round(player, class_),
        now=clock.now(),
        game_name=name,
        aids=aids,
        most_cells=drawing.MAX_SIDE,
        text=text,
        rows=rows,
        edited=edited,
        finding=finding,
    )
    if posted:
        # Without scripts this page is the drawing's only copy, so Back must be able to show it.
        response.headers["Cache-Control"] = "private, max-age=0"
    return response
