"""A game as a page, as JSON, and as a patch for the page script."""

from contextlib import suppress
from typing import Any

from flask import Response, make_response, redirect, render_template, request, url_for
from werkzeug.wrappers import Response as BaseResponse

from webapp.engine.board import Dealt
from webapp.engine.grid import Cell
from webapp.engine.playthrough import Playthrough, read_move
from webapp.engine.protocol import Move
from webapp.engine.text import whole_number
from webapp.errors import Refusal
from webapp.store.records import label_of
from webapp.web.board import Mark, Marks, changed_cells
from webapp.web.playing import Moved
from webapp.web.responses import json_response, wants_json
from webapp.web.sitting import Sitting


def game_json(sitting: Sitting) -> dict[str, Any]:
    view, record = sitting.view, sitting.record
    return {
        "id": record.id if record else None,
        "game": sitting.play.board.game,
        "status": view.status,
        "turn": sitting.play.turn,
        "width": view.width,
        "height": view.height,
        "rows": view.rows,
        "message": sitting.play.message,
        "link": sitting.link,
        "seconds": sitting.elapsed / 1000,
        "assisted": bool(record and record.assisted),
        "layout": view.layout.rows if view.layout else None,
        **view.facts,
    }


def patch_json(moved: Moved) -> dict[str, Any]:
    """Only what a move changed. It is private to the page script, and may change with it."""
    before, after = moved
    play = after.play
    return {
        "turn": play.turn,
        "status": play.status,
        "message": play.message,
        "elapsed": after.elapsed,
        "facts": after.view.facts,
        # The end of a game, or its new link, changes more of the page than the board.
        "refresh": play.status != "playing" or not before or before.play.board != play.board,
        "cells": changed_cells(play.board.game, before.view if before else None, after.view),
    }


def started(sitting: Sitting) -> BaseResponse:
    """The answer to any post that starts or resumes a game."""
    url = _own_url(sitting)
    if not wants_json():
        return redirect(url, 303)
    response = json_response(game_json(sitting), 201)
    response.location = url
    return response


def game_page(
    sitting: Sitting, status: int = 200, marks: Marks | None = None, **more: object
) -> Response:
    """`more` goes to the template: `error` and `typed` after a refused move, for one."""
    play, selected, own_url = sitting.play, _selected_cell(sitting), _own_url(sitting)
    all_marks = dict(marks or {})
    if selected:
        under = all_marks.get(selected, Mark(""))
        all_marks[selected] = Mark(f"{under.kind} selected", under.text, f"{under.label} selected")
    page = render_template(
        "game.html",
        own_url=own_url,
        # Cell links are relative, to keep pages small, unless the address bar shows another URL.
        home="" if request.script_root + request.path == own_url else own_url,
        sitting=sitting,
        game=play.rules,
        view=sitting.view,
        record=sitting.record,
        label=label_of(play.board),
        turn=play.turn,
        message=play.message,
        marks=all_marks,
        selected=selected,
        cell_moves=_moves_at(play, selected) if selected else [],
        new_board=_new_board_fields(sitting),
        **more,
    )
    return make_response(page, status)


def _own_url(sitting: Sitting) -> str:
    if sitting.record:
        return url_for("games.show", game_id=sitting.record.id)
    return url_for("links.show", code=sitting.code)


def _selected_cell(sitting: Sitting) -> Cell | None:
    x, _, y = request.args.get("at", "").partition(",")
    column, row = whole_number(x), whole_number(y)
    if column is None or row is None or column >= sitting.view.width or row >= sitting.view.height:
        return None
    return Cell(column, row)


def _moves_at(play: Playthrough, cell: Cell) -> list[Move]:
    """The moves on this cell that the rules allow, which never depends on what is hidden."""
    allowed = []
    for verb in play.rules.VERBS:
        with suppress(Refusal):
            move = read_move(play, f"{verb} {cell}")
            play.rules.apply(play.layout, play.state, move)
            allowed.append(move)
    return allowed


def _new_board_fields(sitting: Sitting) -> dict[str, object]:
    """What to post for another board like this one."""
    board = sitting.play.board
    if not isinstance(board, Dealt):
        return {"game": board.game}
    custom = dict(zip(("width", "height", "gophers"), board.size, strict=True))
    size = {"preset": board.preset} if board.preset else custom
    return {"game": board.game, "deal": board.deal, **size}
