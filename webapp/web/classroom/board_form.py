"""The board that a host's form asks for."""

from flask import request

from webapp import games
from webapp.engine.playthrough import Playthrough
from webapp.web.classroom.drawing_form import sized_layout
from webapp.web.forms import board_in
from webapp.web.sessions import current_player


def chosen_start() -> Playthrough:
    fields = request.form.to_dict()
    # An earlier release's form sends the game and the preset in one field.
    if "board" in fields:
        fields["game"], _, fields["preset"] = fields["board"].partition(" ")
    if "layout" in fields:
        fields["layout"] = sized_layout(fields)
    return games.deal(current_player(), board_in(fields, fixed=True)).play
