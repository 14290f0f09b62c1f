"""The drawing that the editor's form holds: its text, and any width or height typed beside it."""

from collections.abc import Mapping

from webapp.classroom import drawing
from webapp.classroom.teaching_aids import TEACHING_AIDS
from webapp.classroom.teaching_aids.protocol import TeachingAids
from webapp.engine.catalog import find_game
from webapp.engine.grid import Cell
from webapp.engine.text import read_number

_SIDES = ("columns", "rows")


def edited_rows(aids: TeachingAids, text: str, form: Mapping[str, str]) -> list[str]:
    """The drawing after the button that was pressed, at the size that was typed."""
    if "clear" in form and all(side in form for side in _SIDES):
        # The text is not read, so Clear is a way out of one that cannot be.
        return drawing.resized(aids, [], *(read_number(side, form[side]) for side in _SIDES))
    rows = drawing.read_sketch(aids, text)
    if "paint" in form:
        x, _, y = form["paint"].partition(" ")
        cell = Cell(read_number("paint", x), read_number("paint", y))
        rows = drawing.painted(aids, rows, cell, form.get("brush", ""))
    sides = {"columns": len(rows[0]), "rows": len(rows)} | _typed_sides(form)
    return drawing.resized(aids, [] if "clear" in form else rows, *sides.values())


def sized_layout(form: Mapping[str, str]) -> str:
    """The form's `layout`, for a round or a worksheet."""
    if not _typed_sides(form):
        return form["layout"]
    aids = TEACHING_AIDS[find_game(form.get("game", "")).NAME]
    return "\n".join(edited_rows(aids, form["layout"], form))


def _typed_sides(form: Mapping[str, str]) -> dict[str, int]:
    """A side that is still as the page showed it must not crop text that was pasted since."""
    return {
        side: read_number(side, form[side])
        for side in _SIDES
        if side in form and form[side] != form.get(f"shown_{side}")
    }
