"""The board that a host's form asks for."""

from flask import request

from webapp import games
from webapp.engine.errors import BadBoard
from webapp.engine.playthrough import Playthrough
from webapp.sentences import msg
from webapp.web.classroom.drawing_form import sized_layout
from webapp.web.forms import board_in
from webapp.web.sessions import current_player


def chosen_start() -> Playthrough:
    fields = request.form.to_dict()
    # Answers name a board by this field, so ignoring it would quietly give another board.
    if fields.get("board"):
        raise BadBoard(msg("Choose the board with the fields game and preset, not board."))
    if "layout" in fields:
        fields["layout"] = sized_layout(fields)
    return games.deal(current_player(), board_in(fields, fixed=True)).play
