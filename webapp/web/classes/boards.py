"""The board that a host's form asks for."""

import secrets

from flask import request

from webapp.engine.board import SEED_BYTES
from webapp.engine.fields import read_board
from webapp.engine.playthrough import Playthrough
from webapp.infra import clock
from webapp.web import rates
from webapp.web.site import site


def chosen_start() -> Playthrough:
    """It may deal, so never call it in a transaction."""
    rates.spend_a_game()
    fields = request.form.to_dict()
    # One radio button sends both, since without scripts the presets cannot follow the game.
    if "board" in fields:
        fields["game"], _, fields["preset"] = fields["board"].partition(" ")
    board = read_board(fields, secrets.token_bytes(SEED_BYTES), fixed=True)
    return site().solvers.begin(board)


def spend_a_check() -> None:
    """Before the coach is set to work on a host's board."""
    rates.spend("board checks", site().settings.analyses_per_minute, clock.MINUTE)
