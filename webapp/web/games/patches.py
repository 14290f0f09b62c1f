"""The answer to a move, which for the page script is only what the move changed."""

from flask import request
from werkzeug.wrappers import Response

from webapp.games.moves import Moved
from webapp.web.boards.drawing import changed_cells
from webapp.web.games.presenter import game_json, moved_on_id, own_url, started, to_page
from webapp.web.responses import Json, json_response, wants_json


def moved_answer(moved: Moved) -> Response:
    if not wants_json():
        return to_page(moved.after)
    return json_response(_patch_json(moved) if "patch" in request.form else game_json(moved.after))


def first_move_answer(moved: Moved) -> Response:
    """For the move that makes a shared board the visitor's own game."""
    if "patch" not in request.form:
        return started(moved.after)
    return json_response(_patch_json(moved) | {"url": own_url(moved.after)})


def _patch_json(moved: Moved) -> Json:
    """Only what a move changed. It is private to the page script, and may change with it."""
    before, after = moved.before, moved.after
    play = after.play
    return {
        "turn": play.turn,
        "status": play.status,
        "message": play.message,
        "elapsed": after.elapsed,
        "facts": after.view.facts,
        "progress": after.row and after.row.progress,
        # The end of a game, or its new link, changes more of the page than the board.
        "refresh": play.status != "playing" or not before or before.play.board != play.board,
        "cells": changed_cells(
            after.name, before.pencilled_view if before else None, after.pencilled_view
        ),
        "moved_on": moved_on_id(play),
        "stops": moved.stops,
        "needless": moved.needless,
    }
