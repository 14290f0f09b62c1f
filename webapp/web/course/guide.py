"""A guided board as a page. Its address holds the step, the tool, and any move that missed."""

from typing import Any, NamedTuple

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug.wrappers import Response

from webapp.course.guides import GUIDES, Guide, position, try_move
from webapp.course.lessons import LESSONS
from webapp.engine.catalog import GAMES
from webapp.sentences import paragraph
from webapp.web.boards.pointing import cells_in, letter_marks, lettered, letters_for
from webapp.web.forms import cell_in
from webapp.web.responses import page

blueprint = Blueprint("guide", __name__)


class _Place(NamedTuple):
    guide: Guide
    steps_done: int
    tool: str

    def url(self, **more: Any) -> str:
        tool = None if self.tool == self.guide.tools[0] else self.tool
        return url_for(".show", name=self.guide.game, steps_done=self.steps_done, tool=tool, **more)


@blueprint.get("/try/<name>")
@blueprint.get("/try/<name>/<int:steps_done>")
@blueprint.get("/try/<name>/<int:steps_done>/<tool>")
def show(name: str, steps_done: int = 0, tool: str | None = None) -> Response:
    guide = GUIDES.get(name)
    if not guide or steps_done > len(guide.steps) or tool not in (None, *guide.tools):
        abort(404)
    place = _Place(guide, steps_done, tool or guide.tools[0])
    if steps_done == len(guide.steps):
        return _page(place, view=position(guide, steps_done).view())
    move = _asked_move(place)
    if move is None:
        return _step_page(place)
    if try_move(guide, steps_done, move).right:
        return redirect(place._replace(steps_done=steps_done + 1).url(_anchor="line"))
    return redirect(place.url(missed=move, _anchor="line"))


def _asked_move(place: _Place) -> str | None:
    """From a tapped cell or a button."""
    view = position(place.guide, place.steps_done).view()
    if cell := cell_in(request.args.get("at", ""), view):
        return place.guide.move_at(place.tool, view.tiles[cell.y][cell.x], cell)
    return request.args.get("move")


def _step_page(place: _Place) -> Response:
    guide, steps_done, tool = place
    step, missed = guide.steps[steps_done], request.args.get("missed")
    harmed = missed and try_move(guide, steps_done, missed).harmed
    if harmed and "again" not in request.args:
        again = place.url(missed=missed, again=1, _anchor="line")
        return _page(place, view=harmed.view(reveal=False), again_url=again)
    tells = step.clue if step.clue and missed is not None else step.tells
    letters = letters_for(cells_in(paragraph(tells, step.asks)))
    tool_urls = {one: place._replace(tool=one).url() for one in guide.tools}
    return _page(
        place,
        view=position(guide, steps_done).view(),
        marks=letter_marks(letters),
        move=step.move,
        tool=tool,
        tool_urls=tool_urls,
        slipped=missed is not None and not harmed,
        tells=lettered(tells, letters),
        asks=lettered(step.asks, letters),
    )


def _page(place: _Place, **values: object) -> Response:
    guide = place.guide
    return page(
        "course/guide.html",
        game=GAMES[guide.game],
        guide=guide,
        lesson=LESSONS[guide.lesson],
        steps_done=place.steps_done,
        own_url=place.url(),
        **values,
    )
