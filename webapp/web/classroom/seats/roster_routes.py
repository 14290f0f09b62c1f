"""The host's routes for a class list: its preview, seating it, and the order of its names."""

from itertools import count, takewhile

from flask import redirect, request
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.wrappers import Response

from webapp.classroom.classes.models import Class
from webapp.classroom.seats import enrolment, service
from webapp.classroom.seats.roster.entries import Entry, no_names
from webapp.classroom.seats.roster.files import read_upload
from webapp.classroom.seats.roster.matching import Matches
from webapp.classroom.seats.roster.reading import Roster, read_roster
from webapp.engine.text import read_number, read_switch, whole_number
from webapp.errors import Refusal, UserError, WrongTime
from webapp.players.player import Player
from webapp.sentences import msg
from webapp.web import guards
from webapp.web.classroom.blueprint import HOST, HostBlueprint
from webapp.web.classroom.classes.presenter import host_url
from webapp.web.classroom.seats.host_routes import removal_page, seats_json, show
from webapp.web.classroom.seats.presenter import matches_json, preview_json
from webapp.web.languages import sent_by_picker
from webapp.web.responses import accepted, json_response, page, wants_json
from webapp.web.sessions import current_player

blueprint = HostBlueprint("roster", __name__, url_prefix=HOST)
guards.allow_upload("roster.enrol", "roster")

_UNTICKED = msg("This line is not ticked.")


@blueprint.post("/students")
def enrol(player: Player, class_: Class) -> Response:
    """Takes a pasted or uploaded `roster`, or the lines of its preview as the teacher left them."""
    edited = "edited" in request.form
    try:
        roster = Roster(_edited_entries()) if edited else _sent_roster(player)
        if read_switch(request.form, "preview") or sent_by_picker():
            return _preview(player, class_, roster)
        sort_by = request.form.get("sort_by")
        matches = enrolment.enrol(
            player,
            class_,
            roster.entries,
            enrolment.Confirmed(_seats_ticked("same"), _seats_ticked("rename")),
            lock_class=read_switch(request.form, "locked"),
            sort_by=enrolment.read_sort_by(sort_by) if sort_by else None,
        )
    except (Refusal, WrongTime) as error:
        if edited and not wants_json():
            return _page(class_, Roster(_edited_entries()), error=error)
        return show(class_.host_key, error)
    return _outcome(player, class_, matches)


@blueprint.post("/students/order")
def sort(player: Player, class_: Class) -> Response:
    enrolment.sort(player, class_, enrolment.read_sort_by(request.form.get("sort_by", "")))
    return accepted(host_url(class_, "seats.show") + "#students", seats_json(class_))


def _sent_roster(player: Player) -> Roster:
    # A browser sends an empty, nameless file for an input in which none was chosen.
    file = request.files.get("roster")
    if file is not None and ((data := file.read()) or file.filename):
        upload = player.solve(read_upload, data)
        # From here on it is a paste, which the column picker and the language picker send again.
        read = {"roster": [upload.text], "sheet": [upload.sheet]}
        request.form = ImmutableMultiDict(request.form.to_dict(flat=False) | read)
    form = request.form
    columns = [read_number("column", text) for text in form.getlist("column") if text.strip()]
    chosen_id = form.get("id_column", "").strip()
    id_column = read_number("id_column", chosen_id) if chosen_id else None
    most_seats = player.site.settings.max_seats
    return player.solve(read_roster, form.get("roster", ""), most_seats, columns, id_column)


def _rows() -> list[int]:
    return list(takewhile(lambda row: f"name-{row}" in request.form, count()))


def _edited_entries() -> list[Entry]:
    """Row N of the preview sends `name-N`, and may send `line-N`, `tick-N`, `id-N`, `surname-N`."""
    form = request.form
    return [
        Entry(
            whole_number(form.get(f"line-{row}", "")) or 0,
            form[f"name-{row}"],
            form[f"name-{row}"],
            None if f"tick-{row}" in form else _UNTICKED,
            school_id=form.get(f"id-{row}", ""),
            surname=form.get(f"surname-{row}", ""),
        )
        for row in _rows()
    ]


def _seats_ticked(field: str) -> dict[int, str]:
    return {row: seat for row in _rows() if (seat := request.form.get(f"{field}-{row}"))}


def _preview(player: Player, class_: Class, roster: Roster) -> Response:
    """The list lives in its forms, so nothing is stored until it is seated."""
    matches = enrolment.preview(player, class_, roster.entries)
    if wants_json():
        return json_response(preview_json(roster, matches))
    if not matches.entries:
        raise no_names([])
    # A lookalike is offered as a student who stays, unless two ids say that it is another.
    staying = {e.lookalike for e in matches.entries if e.lookalike and not e.has_other_id}
    leavers = [seat.id for seat in matches.leavers if seat not in staying]
    roster = roster._replace(entries=matches.entries)
    return _page(class_, roster, None if "edited" in request.form else leavers)


def _outcome(player: Player, class_: Class, matches: Matches) -> Response:
    added = sum(not entry.reason for entry in matches.entries)
    if wants_json():
        return json_response(seats_json(class_) | {"added": added} | matches_json(matches), 201)
    if left := [entry for entry in matches.entries if entry.needs_mending]:
        return _page(class_, Roster(left), added=added)
    ticked = request.form.getlist("student")
    if leavers := [seat for seat in matches.leavers if seat.id in ticked]:
        return removal_page(class_, leavers, confirming=True, added=added)
    # The preview has told of these already.
    skipped = 0 if "edited" in request.form else len(matches.entries) - added
    return redirect(host_url(class_, "seats.show", added=added, skipped=skipped or None), 303)


def _page(
    class_: Class,
    roster: Roster,
    leavers: list[str] | None = None,
    error: UserError | None = None,
    added: int | None = None,
) -> Response:
    """With no `leavers`, it offers again those that the posted preview offered."""
    player, form = current_player(), request.form
    offered = set(form.getlist("leaver") if leavers is None else leavers)
    return page(
        "classroom/seats/roster.html",
        error,
        class_=class_,
        roster=roster,
        leavers=[seat for seat in service.all_seats(player, class_) if seat.id in offered],
        with_work=service.with_work(player, class_),
        added=added,
        locked="locked" in form or "preview" in form,
    )
