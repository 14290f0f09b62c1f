"""A guided board as a page. Its address holds the step, and any move that missed."""

from typing import Any

from flask import abort, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.course.guides import GUIDES, Guide, position, try_move
from webapp.course.lessons import LESSONS
from webapp.engine.catalog import GAMES
from webapp.sentences import paragraph
from webapp.web.errors import page
from webapp.web.forms import cell_in
from webapp.web.pointing import cells_in, letter_marks, lettered, letters_for


def guide_page(name: str, steps_done: int) -> Response:
    guide = GUIDES.get(name)
    if not guide or steps_done > len(guide.steps):
        abort(404)
    if steps_done == len(guide.steps):
        return _page(guide, steps_done, view=position(guide, steps_done).view())
    move = _asked_move(guide, steps_done)
    if move is None:
        return _step_page(guide, steps_done)
    if try_move(guide, steps_done, move).right:
        return redirect(_url(guide, steps_done + 1, _anchor="line"))
    return redirect(_url(guide, steps_done, missed=move, _anchor="line"))


def _asked_move(guide: Guide, steps_done: int) -> str | None:
    """From a tapped cell or a button."""
    view = position(guide, steps_done).view()
    if cell := cell_in(request.args.get("at", ""), view):
        return guide.move_at(view.tiles[cell.y][cell.x], cell)
    return request.args.get("move")


def _step_page(guide: Guide, steps_done: int) -> Response:
    step, missed = guide.steps[steps_done], request.args.get("missed")
    harmed = missed and try_move(guide, steps_done, missed).harmed
    if harmed and "again" not in request.args:
        again = _url(guide, steps_done, missed=missed, again=1, _anchor="line")
        return _page(guide, steps_done, view=harmed.view(reveal=False), again_url=again)
    tells = step.clue if step.clue and missed is not None else step.tells
    letters = letters_for(cells_in(paragraph(tells, step.asks)))
    return _page(
        guide,
        steps_done,
        view=position(guide, steps_done).view(),
        marks=letter_marks(letters),
        move=step.move,
        slipped=missed is not None and not harmed,
        tells=lettered(tells, letters),
        asks=lettered(step.asks, letters),
    )


def _page(guide: Guide, steps_done: int, **values: object) -> Response:
    return page(
        "guide.html",
        game=GAMES[guide.game],
        guide=guide,
        lesson=LESSONS[guide.lesson],
        steps_done=steps_done,
        own_url=_url(guide, steps_done),
        **values,
    )


def _url(guide: Guide, steps_done: int, **more: Any) -> str:
    return url_for("home.guide", name=guide.game, steps_done=steps_done, **more)
