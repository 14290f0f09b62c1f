"""The host's routes for seats: the list with its seat codes, a roster, renaming and removing."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from webapp.classroom.options import read_switch
from webapp.classroom.roster import read_roster
from webapp.store import classes, seats
from webapp.web.classes.access import HOST, changing, find_class, hosted_class, seating
from webapp.web.classes.describing import Json, seat_json
from webapp.web.classes.shared import REFUSALS, done, host_url, page
from webapp.web.responses import json_response, wants_json
from webapp.web.site import session, site

blueprint = Blueprint("students", __name__, url_prefix=f"{HOST}/students")


@blueprint.get("")
def show(host_key: str, error: Exception | None = None, editing: str = "") -> Response:
    if wants_json() and not error:
        return json_response(_listed(host_key))
    with session.read() as tx:
        class_ = find_class(tx, host_key)
        everyone = seats.of_class(tx, class_.id)
    added = request.args.get("added", type=int)
    return page("students", error, class_=class_, seats=everyone, editing=editing, added=added)


@blueprint.post("")
def enrol(host_key: str) -> Response:
    hosted_class(host_key)
    try:
        names = read_roster(request.form.get("roster", ""), site().settings.max_seats)
        with changing(host_key) as (tx, class_):
            added = seating(tx, class_).enrol(names)
            if read_switch(request.form, "locked"):
                classes.save(tx, class_._replace(locked=True))
    except REFUSALS as error:
        return show(host_key, error)
    return done(host_url(class_, ".show", added=added), _listed(host_key) | {"added": added}, 201)


@blueprint.post("/<token:seat_id>/rename")
def rename(host_key: str, seat_id: str) -> Response:
    fields = request.form
    try:
        with changing(host_key) as (tx, class_):
            name = None if read_switch(fields, "generate") else fields.get("name", "")
            seating(tx, class_).rename(seat_id, name)
    except REFUSALS as error:
        return show(host_key, error, editing=seat_id)
    return done(host_url(class_, ".show"), _listed(host_key))


@blueprint.post("/<token:seat_id>/remove")
def remove(host_key: str, seat_id: str) -> Response:
    try:
        with changing(host_key) as (tx, class_):
            seating(tx, class_).remove(seat_id)
    except REFUSALS as error:
        return show(host_key, error)
    return done(host_url(class_, ".show"), _listed(host_key))


def _listed(host_key: str) -> Json:
    with session.read() as tx:
        return {"students": list(map(seat_json, seats.of_class(tx, find_class(tx, host_key).id)))}
