"""A roster's preview. The names live in its form, so nothing is stored until they are seated."""

from itertools import count, takewhile

from flask import Response, request

from webapp.classroom.models import Class
from webapp.classroom.roster import Entry, Roster, read_roster
from webapp.engine.text import read_number, whole_number
from webapp.errors import UserError
from webapp.players.player import Player
from webapp.sentences import msg
from webapp.web.errors import page

UNTICKED = msg("This line is not ticked.")


def read(player: Player) -> Roster:
    form = request.form
    if "edited" in form:
        return as_edited()
    columns = [read_number("column", text) for text in form.getlist("column") if text.strip()]
    text, most_seats = form.get("roster", ""), player.site.settings.max_seats
    return player.solve(read_roster, text, most_seats, columns)


def as_edited() -> Roster:
    """Row N of the preview sends `line-N` and `name-N`, and `tick-N` if it is ticked."""
    form, entries = request.form, []
    for row in takewhile(lambda row: f"name-{row}" in form, count()):
        line, name = whole_number(form.get(f"line-{row}", "")) or 0, form[f"name-{row}"]
        entries.append(Entry(line, name, name, None if f"tick-{row}" in form else UNTICKED))
    return Roster(entries, [], [])


def show(
    class_: Class, roster: Roster, error: UserError | None = None, added: int | None = None
) -> Response:
    return page(
        "classroom/roster.html",
        error,
        class_=class_,
        roster=roster,
        added=added,
        locked="locked" in request.form or "preview" in request.form,
    )
